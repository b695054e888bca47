/* C's float functions on vectors. Their tolerances are in docs/numbers.md. */
#ifndef PARRUN_SIMD_MATHS_H
#define PARRUN_SIMD_MATHS_H

#include "simd/vector.h"

#define LIBM(name) BY_WIDTH(name##f, name)

/* Replaces the lanes of `result` that have a bit in `lanes` by what libm gives. */
static __attribute__((noinline, unused)) real redo(real result, unsigned lanes,
                                                   lane_real (*function)(lane_real), real a) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        result[lane] = function(a[lane]);
    }
    return result;
}

static __attribute__((noinline, unused)) real
redo_binary(real result, unsigned lanes, lane_real (*function)(lane_real, lane_real), real a,
            real b) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        result[lane] = function(a[lane], b[lane]);
    }
    return result;
}

ALWAYS_INLINE real vector_min(real a, real b) {
    return pick(is_nan(a), a, lesser(a, b));
}

ALWAYS_INLINE real vector_max(real a, real b) {
    return pick(is_nan(a), a, greater(a, b));
}

#ifdef PARRUN_FOR_PLAIN

/* Without vector units libm is faster than a formula that works out every case. */
#define FROM_LIBM(name)                                                                            \
    ALWAYS_INLINE real vector_##name(real a) {                                                     \
        return redo(a, ALL_LANES, LIBM(name), a);                                                  \
    }
#define BINARY_FROM_LIBM(name)                                                                     \
    ALWAYS_INLINE real vector_##name(real a, real b) {                                             \
        return redo_binary(a, ALL_LANES, LIBM(name), a, b);                                        \
    }

FROM_LIBM(exp)
FROM_LIBM(log)
FROM_LIBM(log2)
FROM_LIBM(log10)
FROM_LIBM(sin)
FROM_LIBM(cos)
FROM_LIBM(tan)
FROM_LIBM(tanh)
BINARY_FROM_LIBM(pow)
BINARY_FROM_LIBM(atan2)
BINARY_FROM_LIBM(fmod)

#else

/* ---- The rest of the vocabulary of formulas.h ---- */

#define FORMULA ALWAYS_INLINE
#define FORMULA_UNROLL UNROLL(32)

#define add(a, b) ((a) + (b))
#define subtract(a, b) ((a) - (b))
#define multiply(a, b) ((a) * (b))
#define quotient(a, b) ((a) / (b))
#define rough_quotient(a, b) ((a) / (b))
#define word_add(a, b) ((a) + (b))
#define bit_and(a, b) ((a) & (b))
#define bit_or(a, b) ((a) | (b))
#define bit_xor(a, b) ((a) ^ (b))
#define shift_left(a, count) ((a) << (count))
#define shift_right(a, count) ((a) >> (count))
#define bits_of(a) ((word)(a))
#define real_of(a) ((real)(a))

ALWAYS_INLINE truth is_zero(real a) {
    return equal(a, number(0));
}

ALWAYS_INLINE truth is_one(real a) {
    return equal(a, number(1));
}

/* Zero counts too. */
ALWAYS_INLINE truth is_subnormal(real a) {
    return less(magnitude(a), (real)pattern(IMPLICIT_BIT));
}

ALWAYS_INLINE truth is_finite(real a) {
    return less(magnitude(a), number(INFINITY));
}

/* Whether the sign bit is set. SSE2 cannot compare 64-bit integers. */
ALWAYS_INLINE truth is_negative(real a) {
#ifdef PARRUN_FOR_SSE2
    return (truth)((signed_word)a >> (WIDTH - 1));
#else
    return signed_less((word)a, pattern(0));
#endif
}

/* Of two magnitudes. */
ALWAYS_INLINE truth is_smaller(real a, real b) {
    return less(a, b);
}

#include "simd/formulas.h"

#define vector_exp exp_formula
#define vector_log log_formula
#define vector_log2 log2_formula
#define vector_log10 log10_formula
#define vector_tanh tanh_formula
#define vector_pow pow_formula
#define vector_atan2 atan2_formula

/* Huge angles are rare, and need a thousand digits of pi. */
ALWAYS_INLINE real with_far_angles(real result, lane_real (*function)(lane_real), real a) {
    const unsigned far = bits_of_truth(less(number(NEAR_ANGLE_LIMIT), magnitude(a)));
    return __builtin_expect(far != 0, 0) ? redo(result, far, function, a) : result;
}

ALWAYS_INLINE real vector_sin(real a) {
    return with_far_angles(sin_formula(a, near_angle(magnitude(a))), LIBM(sin), a);
}

ALWAYS_INLINE real vector_cos(real a) {
    return with_far_angles(cos_formula(near_angle(magnitude(a))), LIBM(cos), a);
}

ALWAYS_INLINE real vector_tan(real a) {
    return with_far_angles(tan_formula(a, near_angle(magnitude(a))), LIBM(tan), a);
}

/* Exact. The rounded quotient is right or one too large, and either way the residue fits. */
ALWAYS_INLINE real vector_fmod(real a, real b) {
    const real dividend = magnitude(a), divisor = magnitude(b);
    const real times = round_down(dividend / divisor);
    const real rest = residue(dividend, times, divisor);
    const real result = flip_sign(pick(less(rest, number(0)), rest + divisor, rest), sign_of(a));
    const truth moderate = both(less(number(BY_WIDTH(0x1p-60, 0x1p-900)), divisor),
                                less(divisor, number(BY_WIDTH(0x1p60, 0x1p900))));
    const truth done = either(both(moderate, less(times, number(FIRST_WHOLE))), is_nan(a));
    const unsigned left = bits_of_truth(done) ^ ALL_LANES;
    return __builtin_expect(left != 0, 0) ? redo_binary(result, left, LIBM(fmod), a, b) : result;
}

#endif

#endif
