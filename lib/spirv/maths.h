/* C's float functions in SPIR-V, with the special cases that Vulkan leaves undefined. Their
 * tolerances are in docs/numbers.md. */
#ifndef PARRUN_SPIRV_MATHS_H
#define PARRUN_SPIRV_MATHS_H

#include "spirv/builder.h"

typedef enum parrun_maths_function {
    PARRUN_MATHS_FLOOR,
    PARRUN_MATHS_CEIL,
    PARRUN_MATHS_ROUND, /* half to even */
    PARRUN_MATHS_SQRT,
    PARRUN_MATHS_EXP,
    PARRUN_MATHS_LOG,
    PARRUN_MATHS_LOG2,
    PARRUN_MATHS_LOG10,
    PARRUN_MATHS_SIN,
    PARRUN_MATHS_COS,
    PARRUN_MATHS_TAN,
    PARRUN_MATHS_TANH,
    /* From here on they take two operands. */
    PARRUN_MATHS_DIVIDE,
    PARRUN_MATHS_MIN, /* NaN if either is NaN */
    PARRUN_MATHS_MAX, /* likewise */
    PARRUN_MATHS_FMOD,
    PARRUN_MATHS_POW,
    PARRUN_MATHS_ATAN2,
    PARRUN_MATHS_COUNT
} parrun_maths_function;

static inline size_t parrun_maths_operands(parrun_maths_function function) {
    return function < PARRUN_MATHS_DIVIDE ? 1 : 2;
}

/* Emits `function` of the scalar floats `a` and `b`, which is 0 for a function of one operand, and
 * returns the result. `bits` is 32, which uses no 64-bit type, or 64, which needs f64 and int64.
 * It stays in the current block: the code is written once, as a function of the module. */
parrun_spirv_id parrun_spirv_maths(parrun_spirv *module, parrun_maths_function function,
                                   uint32_t bits, parrun_spirv_id a, parrun_spirv_id b);

/* The id of the module's function for one width, which is written when it is first asked for. */
parrun_spirv_id parrun_spirv_maths32(parrun_spirv *module, parrun_maths_function function);
parrun_spirv_id parrun_spirv_maths64(parrun_spirv *module, parrun_maths_function function);

#endif
