/* The AVX-512 part of vector.h. */
#ifndef PARRUN_SIMD_VECTOR_AVX512_H
#define PARRUN_SIMD_VECTOR_AVX512_H

#include <immintrin.h>

#define FUSES 1
#define PACKS 1
#define AVX(name) BY_WIDTH(_mm512_##name##_ps, _mm512_##name##_pd)
#define AVX_COMPARE BY_WIDTH(_mm512_cmp_ps_mask, _mm512_cmp_pd_mask)

typedef BY_WIDTH(__mmask16, __mmask8) truth;

ALWAYS_INLINE truth less(real a, real b) {
    return AVX_COMPARE(a, b, _CMP_LT_OQ);
}

ALWAYS_INLINE truth less_equal(real a, real b) {
    return AVX_COMPARE(a, b, _CMP_LE_OQ);
}

ALWAYS_INLINE truth equal(real a, real b) {
    return AVX_COMPARE(a, b, _CMP_EQ_OQ);
}

ALWAYS_INLINE truth signed_less(word a, word b) {
    return BY_WIDTH(_mm512_cmplt_epi32_mask, _mm512_cmplt_epi64_mask)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE truth same(word a, word b) {
    return BY_WIDTH(_mm512_cmpeq_epi32_mask, _mm512_cmpeq_epi64_mask)((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE real pick(truth condition, real a, real b) {
    return AVX(mask_blend)(condition, b, a);
}

ALWAYS_INLINE word only(truth condition, word a) {
    return (word)AVX(maskz_mov)(condition, (real)a);
}

ALWAYS_INLINE unsigned bits_of_truth(truth condition) {
    return condition;
}

ALWAYS_INLINE truth truth_of_bits(uint64_t bits, unsigned first) {
    return (truth)(bits >> first);
}

ALWAYS_INLINE real lesser(real a, real b) {
    return AVX(min)(a, b);
}

ALWAYS_INLINE real greater(real a, real b) {
    return AVX(max)(a, b);
}

ALWAYS_INLINE real mul_add(real a, real b, real c) {
    return AVX(fmadd)(a, b, c);
}

ALWAYS_INLINE real square_root(real a) {
    return AVX(sqrt)(a);
}

/* Unoptimised, GCC's own macro for this changes a mask's sign. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
ALWAYS_INLINE real nearest(real a) {
    return AVX(roundscale)(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
#pragma GCC diagnostic pop

ALWAYS_INLINE real round_down(real a) {
    return AVX(floor)(a);
}

ALWAYS_INLINE real round_up(real a) {
    return AVX(ceil)(a);
}

ALWAYS_INLINE word pack(word a, unsigned bits) {
    return (word)AVX(mask_compress)((real)a, (truth)bits, (real)a);
}

#endif
