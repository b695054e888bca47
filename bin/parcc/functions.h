/* The functions of GLSL.std.450 that work component by component. */
#ifndef PARCC_FUNCTIONS_H
#define PARCC_FUNCTIONS_H

#include "ir.h"

#include <spirv/unified1/GLSL.std.450.h>

/* The function of up to three scalars, of which the first has `bits` bits; NULL if it is not of
 * this kind. */
node *scalar_function(program *kernel, enum GLSLstd450 function, node *const *operands,
                      uint32_t bits);

node *clamp_float(program *kernel, node *value, double low, double high);

/* The fraction of frexp, and its exponent. */
node *split_exponent(program *kernel, node *value, node **exponent);

#endif
