/* Conditions as lanes of all ones or all zeros, for instruction sets without mask registers. */
#ifndef PARRUN_SIMD_VECTOR_MASKS_H
#define PARRUN_SIMD_VECTOR_MASKS_H

typedef word truth;

ALWAYS_INLINE truth less(real a, real b) {
    return (truth)(a < b);
}

ALWAYS_INLINE truth less_equal(real a, real b) {
    return (truth)(a <= b);
}

ALWAYS_INLINE truth equal(real a, real b) {
    return (truth)(a == b);
}

ALWAYS_INLINE truth signed_less(word a, word b) {
    return (truth)((signed_word)a < (signed_word)b);
}

ALWAYS_INLINE truth same(word a, word b) {
    return (truth)(a == b);
}

ALWAYS_INLINE word only(truth condition, word a) {
    return condition & a;
}

ALWAYS_INLINE word blend(truth condition, word a, word b) {
    return (condition & a) | (~condition & b);
}

/* It compares 32 bits at a time, since SSE2 can compare no more. In an unrolled loop the broadcast
 * is shared and `tested` is a constant. */
ALWAYS_INLINE truth truth_of_bits(uint64_t bits, unsigned first) {
    typedef uint32_t halves __attribute__((vector_size(VECTOR_BYTES)));
#if VECTOR_BYTES == 32
    const halves lanes =
        BY_WIDTH(((halves){1, 2, 4, 8, 16, 32, 64, 128}), ((halves){1, 1, 2, 2, 4, 4, 8, 8}));
#else
    const halves lanes = BY_WIDTH(((halves){1, 2, 4, 8}), ((halves){1, 1, 2, 2}));
#endif
    const halves tested = lanes << first;
    return (truth)((tested & (uint32_t)bits) == tested);
}

#endif
