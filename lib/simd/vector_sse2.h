/* The SSE2 part of vector.h. */
#ifndef PARRUN_SIMD_VECTOR_SSE2_H
#define PARRUN_SIMD_VECTOR_SSE2_H

#include "simd/vector_masks.h"

#include <emmintrin.h>

#define FUSES 0
#define PACKS 0
#define SSE(name) BY_WIDTH(_mm_##name##_ps, _mm_##name##_pd)

ALWAYS_INLINE real pick(truth condition, real a, real b) {
    return (real)blend(condition, (word)a, (word)b);
}

ALWAYS_INLINE unsigned bits_of_truth(truth condition) {
    return (unsigned)SSE(movemask)((real)condition);
}

ALWAYS_INLINE real lesser(real a, real b) {
    return SSE(min)(a, b);
}

ALWAYS_INLINE real greater(real a, real b) {
    return SSE(max)(a, b);
}

ALWAYS_INLINE real mul_add(real a, real b, real c) {
    return a * b + c;
}

ALWAYS_INLINE real square_root(real a) {
    return SSE(sqrt)(a);
}

/* A sum that reaches FIRST_WHOLE has no room for a fraction. */
ALWAYS_INLINE real nearest(real a) {
    const real size = (real)((word)a & ~SIGN_BIT);
    const real shift = (real)only(less(size, number(FIRST_WHOLE)), (word)number(FIRST_WHOLE));
    return (real)((word)(size + shift - shift) | ((word)a & SIGN_BIT));
}

ALWAYS_INLINE real round_down(real a) {
    const real near = nearest(a);
    return near - (real)only(less(a, near), (word)number(1));
}

ALWAYS_INLINE real round_up(real a) {
    return -round_down(-a);
}

#endif
