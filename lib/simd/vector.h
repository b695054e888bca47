/* Vectors of WIDTH-bit lanes, for the instruction set that the build names with PARRUN_FOR_SSE2,
 * PARRUN_FOR_AVX2, PARRUN_FOR_AVX512 or PARRUN_FOR_NEON. With none of them it is portable code.
 *
 * A `real` holds floats, a `word` unsigned integers, and a `truth` a condition for each lane. C's
 * arithmetic operators work on the first two. */
#ifndef PARRUN_SIMD_VECTOR_H
#define PARRUN_SIMD_VECTOR_H

#include "simd/width.h"

#include <math.h>
#include <stdbool.h>

#if defined(PARRUN_FOR_AVX512)
#define VECTOR_BYTES 64
#define FOR_ISA(name) name##_avx512
#elif defined(PARRUN_FOR_AVX2)
#define VECTOR_BYTES 32
#define FOR_ISA(name) name##_avx2
#elif defined(PARRUN_FOR_SSE2)
#define VECTOR_BYTES 16
#define FOR_ISA(name) name##_sse2
#elif defined(PARRUN_FOR_NEON)
#define VECTOR_BYTES 16
#define FOR_ISA(name) name##_neon
#else
#define VECTOR_BYTES 16
#define FOR_ISA(name) name##_plain
#define PARRUN_FOR_PLAIN
#endif

#define LANES (VECTOR_BYTES * 8 / WIDTH)
#define ALL_LANES ((1U << LANES) - 1)

typedef lane_real real __attribute__((vector_size(VECTOR_BYTES)));
typedef lane_word word __attribute__((vector_size(VECTOR_BYTES)));
typedef lane_signed signed_word __attribute__((vector_size(VECTOR_BYTES)));

ALWAYS_INLINE word pattern(lane_word bits) {
    return (word){0} + bits;
}

ALWAYS_INLINE real number(double value) {
    return (real)pattern(lane_bits(value));
}

/* Memory need not be aligned. */
ALWAYS_INLINE word load(const unsigned char *from) {
    word value;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE void store(unsigned char *to, word value) {
    memcpy(to, &value, sizeof value);
}

/* Each of these defines `truth`, FUSES, and:
 *
 *   less, less_equal, equal     of reals, false for NaN
 *   signed_less, same           of words
 *   pick(c, a, b)               c ? a : b
 *   only(c, a)                  c ? a : 0, of words
 *   bits_of_truth(c)            a bit for each lane, the first lowest
 *   truth_of_bits(bits, first)  the reverse, from bit `first`, at most 3 * LANES
 *   lesser(a, b), greater(a, b) a or b; b if either is NaN
 *   mul_add(a, b, c)            a * b + c, rounded once if FUSES
 *   square_root, nearest, round_down, round_up
 *
 * With PACKS they also define pack(a, bits), which moves the lanes of `bits` to the front. */
#if defined(PARRUN_FOR_AVX512)
#include "simd/vector_avx512.h"
#elif defined(PARRUN_FOR_AVX2)
#include "simd/vector_avx2.h"
#elif defined(PARRUN_FOR_SSE2)
#include "simd/vector_sse2.h"
#elif defined(PARRUN_FOR_NEON)
#include "simd/vector_neon.h"
#else
#include "simd/vector_plain.h"
#endif

ALWAYS_INLINE truth both(truth a, truth b) {
    return a & b;
}

ALWAYS_INLINE truth either(truth a, truth b) {
    return a | b;
}

ALWAYS_INLINE truth differ(truth a, truth b) {
    return a ^ b;
}

ALWAYS_INLINE truth opposite(truth a) {
    return (truth)~a;
}

ALWAYS_INLINE word pick_word(truth condition, word a, word b) {
    return (word)pick(condition, (real)a, (real)b);
}

ALWAYS_INLINE truth unsigned_less(word a, word b) {
    return signed_less(a ^ SIGN_BIT, b ^ SIGN_BIT);
}

ALWAYS_INLINE real magnitude(real a) {
    return (real)((word)a & ~SIGN_BIT);
}

ALWAYS_INLINE truth is_nan(real a) {
    return opposite(equal(a, a));
}

#endif
