/* The command line. */
#ifndef PARCC_OPTIONS_H
#define PARCC_OPTIONS_H

#include "util.h"

typedef struct options {
    const char *input;
    const char *output;
    const char *header;   /* NULL with `shared` */
    const char *depfile;  /* or NULL */
    const char *name;     /* a C identifier */
    strings preprocessor; /* -D, -U and -I, as glslang takes them */
    strings constants;    /* NAME=VALUE */
    bool cpu;
    bool gpu;
    bool shared;
} options;

/* Exits after --help or --version, and with status 2 after wrong usage. */
options parse_options(int count, char **arguments);

#endif
