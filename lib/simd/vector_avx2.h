/* The AVX2 part of vector.h. */
#ifndef PARRUN_SIMD_VECTOR_AVX2_H
#define PARRUN_SIMD_VECTOR_AVX2_H

#include "simd/vector_masks.h"

#include <immintrin.h>

#define FUSES 1
#define PACKS 1
#define AVX(name) BY_WIDTH(_mm256_##name##_ps, _mm256_##name##_pd)

ALWAYS_INLINE real pick(truth condition, real a, real b) {
    return AVX(blendv)(b, a, (real)condition);
}

ALWAYS_INLINE unsigned bits_of_truth(truth condition) {
    return (unsigned)AVX(movemask)((real)condition);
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

ALWAYS_INLINE real nearest(real a) {
    return AVX(round)(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

ALWAYS_INLINE real round_down(real a) {
    return AVX(floor)(a);
}

ALWAYS_INLINE real round_up(real a) {
    return AVX(ceil)(a);
}

/* For each set of lanes, the numbers of their 32-bit pieces, four bits each and the first lowest.
 * A set's entry is that of its higher lanes, shifted past the lowest lane if it has that. */
#if WIDTH == 32
#define PACK_1(rest) rest, (rest) << 4
#define PACK_2(rest) PACK_1(rest), PACK_1((rest) << 4 | 1)
#define PACK_3(rest) PACK_2(rest), PACK_2((rest) << 4 | 2)
#define PACK_4(rest) PACK_3(rest), PACK_3((rest) << 4 | 3)
#define PACK_5(rest) PACK_4(rest), PACK_4((rest) << 4 | 4)
#define PACK_6(rest) PACK_5(rest), PACK_5((rest) << 4 | 5)
#define PACK_7(rest) PACK_6(rest), PACK_6((rest) << 4 | 6)
#define PACK_ORDERS PACK_7(0U), PACK_7(7U)
#else
#define PACK_1(rest) rest, (rest) << 8 | 0x10
#define PACK_2(rest) PACK_1(rest), PACK_1((rest) << 8 | 0x32)
#define PACK_3(rest) PACK_2(rest), PACK_2((rest) << 8 | 0x54)
#define PACK_ORDERS PACK_3(0U), PACK_3(0x76U)
#endif

ALWAYS_INLINE word pack(word a, unsigned bits) {
    static const uint32_t orders[1 << LANES] = {PACK_ORDERS};
    const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)orders[bits]),
                                            _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    return (word)_mm256_permutevar8x32_epi32((__m256i)a, order);
}

#endif
