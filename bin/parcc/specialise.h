/* Setting specialisation constants. spirv-opt could, but it ignores a value that it cannot read. */
#ifndef PARCC_SPECIALISE_H
#define PARCC_SPECIALISE_H

#include "module.h"

/* Changes a constant's default in the module's words, from NAME=VALUE or NUMBER=VALUE. */
void specialise(module *spirv, const char *setting);

#endif
