/* The portable part of vector.h. */
#ifndef PARRUN_SIMD_VECTOR_PLAIN_H
#define PARRUN_SIMD_VECTOR_PLAIN_H

#include "simd/vector_masks.h"

#define FUSES 0
#define PACKS 0

ALWAYS_INLINE real pick(truth condition, real a, real b) {
    return (real)blend(condition, (word)a, (word)b);
}

ALWAYS_INLINE unsigned bits_of_truth(truth condition) {
    unsigned bits = 0;
    UNROLL(4)
    for (unsigned lane = 0; lane < LANES; lane++) {
        bits |= (unsigned)condition[lane] & 1U << lane;
    }
    return bits;
}

ALWAYS_INLINE real lesser(real a, real b) {
    return pick(less(a, b), a, b);
}

ALWAYS_INLINE real greater(real a, real b) {
    return pick(less(b, a), a, b);
}

ALWAYS_INLINE real mul_add(real a, real b, real c) {
    return a * b + c;
}

ALWAYS_INLINE real each_lane(lane_real (*function)(lane_real), real a) {
    for (unsigned lane = 0; lane < LANES; lane++) {
        a[lane] = function(a[lane]);
    }
    return a;
}

ALWAYS_INLINE real square_root(real a) {
    return each_lane(BY_WIDTH(sqrtf, sqrt), a);
}

ALWAYS_INLINE real round_down(real a) {
    return each_lane(BY_WIDTH(floorf, floor), a);
}

ALWAYS_INLINE real round_up(real a) {
    return each_lane(BY_WIDTH(ceilf, ceil), a);
}

ALWAYS_INLINE real nearest(real a) {
    return each_lane(BY_WIDTH(rintf, rint), a);
}

#endif
