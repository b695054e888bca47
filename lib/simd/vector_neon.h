/* The AArch64 part of vector.h. */
#ifndef PARRUN_SIMD_VECTOR_NEON_H
#define PARRUN_SIMD_VECTOR_NEON_H

#include "simd/vector_masks.h"

#include <arm_neon.h>

#define FUSES 1
#define PACKS 0
#define NEON(name) BY_WIDTH(v##name##q_f32, v##name##q_f64)

typedef BY_WIDTH(float32x4_t, float64x2_t) neon_real;
typedef BY_WIDTH(uint32x4_t, uint64x2_t) neon_word;

ALWAYS_INLINE real pick(truth condition, real a, real b) {
    return (real)NEON(bsl)((neon_word)condition, (neon_real)a, (neon_real)b);
}

ALWAYS_INLINE unsigned bits_of_truth(truth condition) {
    const word lanes = BY_WIDTH(((word){1, 2, 4, 8}), ((word){1, 2}));
    return (unsigned)BY_WIDTH(vaddvq_u32, vaddvq_u64)((neon_word)(condition & lanes));
}

ALWAYS_INLINE real lesser(real a, real b) {
    return pick(less(a, b), a, b);
}

ALWAYS_INLINE real greater(real a, real b) {
    return pick(less(b, a), a, b);
}

ALWAYS_INLINE real mul_add(real a, real b, real c) {
    return (real)NEON(fma)((neon_real)c, (neon_real)a, (neon_real)b);
}

ALWAYS_INLINE real square_root(real a) {
    return (real)NEON(sqrt)((neon_real)a);
}

ALWAYS_INLINE real nearest(real a) {
    return (real)NEON(rndn)((neon_real)a);
}

ALWAYS_INLINE real round_down(real a) {
    return (real)NEON(rndm)((neon_real)a);
}

ALWAYS_INLINE real round_up(real a) {
    return (real)NEON(rndp)((neon_real)a);
}

#endif
