/* The number formats of one lane width. A source file defines WIDTH as 32 or 64 before it includes
 * anything, so that the same code serves both widths under the same short names. */
#ifndef PARRUN_SIMD_WIDTH_H
#define PARRUN_SIMD_WIDTH_H

#include <stdint.h>
#include <string.h>

#ifndef WIDTH
#define WIDTH 32
#endif

#if WIDTH == 32
typedef float lane_real;
typedef uint32_t lane_word;
typedef int32_t lane_signed;
#define BY_WIDTH(narrow, wide) narrow
#else
typedef double lane_real;
typedef uint64_t lane_word;
typedef int64_t lane_signed;
#define BY_WIDTH(narrow, wide) wide
#endif

#define FRACTION_BITS BY_WIDTH(23, 52)
#define EXPONENT_BIAS BY_WIDTH(127, 1023)
#define SIGN_BIT ((lane_word)1 << (WIDTH - 1))
#define IMPLICIT_BIT ((lane_word)1 << FRACTION_BITS)
#define INFINITY_BITS (SIGN_BIT - IMPLICIT_BIT)
#define LOW_HALF (((lane_word)1 << WIDTH / 2) - 1)

/* From here up every float is whole, and up to twice this its fraction bits count units. */
#define FIRST_WHOLE BY_WIDTH(0x1p23, 0x1p52)

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define PRAGMA(text) _Pragma(#text)
#define UNROLL(times) PRAGMA(GCC unroll times)

static inline lane_word lane_bits(double value) {
    const lane_real narrowed = (lane_real)value;
    lane_word bits;
    memcpy(&bits, &narrowed, sizeof bits);
    return bits;
}

#endif
