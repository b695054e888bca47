/* The front end, which is glslang and SPIRV-Tools. */
#ifndef PARCC_FRONT_H
#define PARCC_FRONT_H

#include "module.h"
#include "options.h"

/* The shader as valid SPIR-V with its specialisation constants fixed. `sources` gains every file
 * that was read. */
module *read_shader(const options *chosen, strings *sources);

/* The same without debugging information, and with its entry point called "main". */
module *module_for_gpu(const module *shader);

/* The same as one function in SSA form, with its short loops unrolled. */
module *module_for_cpu(const module *shader);

#endif
