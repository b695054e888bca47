/* The files that parcc writes. */
#ifndef PARCC_OUTPUT_H
#define PARCC_OUTPUT_H

#include "interface.h"
#include "options.h"

/* The descriptor, the launch function or the loadable's entry point, and the kernel's forms. */
void write_source(FILE *out, const options *chosen, const interface *shader);

void write_header(FILE *out, const options *chosen, const interface *shader);

/* The launch function's head, and in `buffers` its names for the bindings. */
const char *launch_prototype(const options *chosen, const interface *shader, strings *buffers);

/* The comment that begins both files. */
void write_banner(FILE *out, const options *chosen);

/* A parrun_loadable for the descriptor `kernel`. */
void write_loadable(FILE *out, const interface *shader, const char *kernel);

/* Compiles a C file, against copies of the headers that this parcc was built with. */
void build_shared(const char *source, const char *output);

#endif
