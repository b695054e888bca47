/* The elementary functions, without branches, for CPUs and GPUs alike.
 *
 * They are written in a small vocabulary that the including file defines first: simd/maths.h
 * computes it on vectors, and spirv/scalar.h emits it as instructions. So that any GPU will do,
 * mul_add need not fuse unless FUSES, rough_quotient may be a few units out, and special values are
 * only ever tested with the is_ functions. */
#ifndef PARRUN_SIMD_FORMULAS_H
#define PARRUN_SIMD_FORMULAS_H

#include "port/util.h"
#include "simd/coefficients.h"

#include <math.h>

/* ---- Signs, exponents and series ---- */

FORMULA real negated(real a) {
    return real_of(bit_xor(bits_of(a), pattern(SIGN_BIT)));
}

FORMULA word sign_of(real a) {
    return bit_and(bits_of(a), pattern(SIGN_BIT));
}

FORMULA real flip_sign(real a, word sign) {
    return real_of(bit_xor(bits_of(a), sign));
}

FORMULA real clamped(real a, double limit) {
    return greater(lesser(a, number(limit)), number(-limit));
}

/* The value of a word below IMPLICIT_BIT. */
FORMULA real real_of_small(word a) {
    return subtract(real_of(bit_or(a, bits_of(number(FIRST_WHOLE)))), number(FIRST_WHOLE));
}

/* A word whose low bits are those of the small whole number `a`. */
FORMULA word low_bits(real a) {
    return bits_of(add(a, number(1.5 * FIRST_WHOLE)));
}

FORMULA real two_to_the(real exponent) {
    return real_of(shift_left(word_add(low_bits(exponent), pattern(EXPONENT_BIAS)), FRACTION_BITS));
}

/* a * 2^exponent, in two steps so that it can reach infinity and the subnormals. */
FORMULA real scaled(real a, real exponent) {
    const real half = nearest(multiply(exponent, number(0.5)));
    return multiply(multiply(a, two_to_the(half)), two_to_the(subtract(exponent, half)));
}

typedef struct factors {
    real mantissa, exponent;
} factors;

/* Splits a positive number so that the mantissa is from `least`, at most 1, up to twice that. */
FORMULA factors factor(real a, double least) {
    const truth subnormal = is_subnormal(a);
    const word normal = bits_of(pick(subnormal, real_of_small(bits_of(a)), a));
    const word moved = word_add(normal, pattern(lane_bits(1) - lane_bits(least)));
    const word fraction = bit_and(moved, pattern(IMPLICIT_BIT - 1));
    const real bias =
        pick(subnormal, number(2 * EXPONENT_BIAS + FRACTION_BITS - 1), number(EXPONENT_BIAS));
    return (factors){real_of(word_add(fraction, pattern(lane_bits(least)))),
                     subtract(real_of_small(shift_right(moved, FRACTION_BITS)), bias)};
}

FORMULA real polynomial(real x, const double *terms, size_t count) {
    real sum = number(terms[0]);
    FORMULA_UNROLL
    for (size_t term = 1; term < count; term++) {
        sum = mul_add(sum, x, number(terms[term]));
    }
    return sum;
}

#define SERIES(x, terms) polynomial(x, terms, PARRUN_COUNT_OF(terms))

/* x + x^3 P(x^2) */
#define ODD_SERIES(x, square, terms) mul_add(multiply(x, square), SERIES(square, terms), x)

/* ---- Twice the precision: a number as a sum of two ---- */

typedef struct pair {
    real high, low;
} pair;

/* Exact if `a` is the larger, or a multiple of the last place of `b`. */
FORMULA pair exact_sum(real a, real b) {
    const real sum = add(a, b);
    return (pair){sum, add(subtract(a, sum), b)};
}

/* `a` rounded to half of its digits, so that the product of two such is exact. */
FORMULA real high_half(real a) {
    const lane_word unit = (lane_word)1 << (FRACTION_BITS / 2 + 1);
    return real_of(bit_and(word_add(bits_of(a), pattern(unit / 2)), pattern(~(unit - 1))));
}

FORMULA pair exact_product(real a, real b) {
    const real product = multiply(a, b);
#if FUSES
    return (pair){product, mul_add(a, b, -product)};
#else
    const real a_high = high_half(a), a_low = subtract(a, a_high);
    const real b_high = high_half(b), b_low = subtract(b, b_high);
    const real rest = mul_add(a_high, b_low, subtract(multiply(a_high, b_high), product));
    return (pair){product, mul_add(a_low, b_low, mul_add(a_low, b_high, rest))};
#endif
}

/* c - a * b with one rounding, where the product is close to `c`. */
FORMULA real residue(real c, real a, real b) {
#if FUSES
    return mul_add(-a, b, c);
#else
    const pair product = exact_product(a, b);
    return subtract(subtract(c, product.high), product.low);
#endif
}

/* ---- Exponentials ---- */

/* Beyond this e^x is 0 or infinite. */
#define EXP_LIMIT BY_WIDTH(110, 760)

/* e^x = 2^n e^r, where r is at most ln(2) / 2. */
FORMULA real doublings_in(real x) {
    return nearest(multiply(x, number(M_LOG2E)));
}

FORMULA real exp_of_small(real x, real doublings) {
    const real r = mul_add(doublings, number(-ln_2[1]), mul_add(doublings, number(-ln_2[0]), x));
    return add(mul_add(multiply(r, r), SERIES(r, exp_series), r), number(1));
}

FORMULA real exp_formula(real x) {
    const real limited = clamped(x, EXP_LIMIT);
    const real doublings = doublings_in(limited);
    return pick(is_nan(x), x, scaled(exp_of_small(limited, doublings), doublings));
}

/* Close enough before its last rounding that a power which can be exact is. */
FORMULA real exp_of_pair(pair x) {
    const real high = clamped(x.high, EXP_LIMIT);
    const real doublings = doublings_in(high);
    const pair r = exact_sum(mul_add(doublings, number(-ln_2[0]), high),
                             mul_add(doublings, number(-ln_2[1]), clamped(x.low, 0x1p-10)));
    const pair start = exact_sum(number(1), r.high);
    const real rest = mul_add(multiply(r.high, r.high), SERIES(r.high, exp_series),
                              mul_add(r.low, start.high, start.low));
    return scaled(add(start.high, rest), doublings);
}

FORMULA real tanh_formula(real x) {
    const real size = magnitude(x);
    const real twice = multiply(lesser(size, number(20)), number(2));
    const real doublings = doublings_in(twice);
    const real above = mul_add(exp_of_small(twice, doublings), two_to_the(doublings), number(1));
    const real far = subtract(number(1), rough_quotient(number(2), above));
    const real square = multiply(size, size);
    const real near = ODD_SERIES(size, square, tanh_series);
    return pick(is_nan(x), x, flip_sign(pick(less(size, number(0.625)), near, far), sign_of(x)));
}

/* ---- Logarithms. ln(1 + f) = 2 atanh(s), where s = f / (2 + f). ---- */

/* ln(1 + f) - f */
FORMULA real log_excess(real f) {
    const real s = rough_quotient(f, add(f, number(2)));
    const real square = multiply(s, s);
    const real half_square = multiply(multiply(f, f), number(0.5));
    const real rest = mul_add(square, SERIES(square, log_series), half_square);
    return mul_add(s, rest, negated(half_square));
}

FORMULA real with_log_specials(real x, real result) {
    const real positive = pick(is_finite(x), result, x);
    return pick(is_zero(x), number(-INFINITY), pick(is_negative(x), number(NAN), positive));
}

FORMULA real log_formula(real x) {
    const factors parts = factor(x, M_SQRT1_2);
    const real f = subtract(parts.mantissa, number(1));
    const real rest = add(f, mul_add(parts.exponent, number(ln_2[1]), log_excess(f)));
    return with_log_specials(x, mul_add(parts.exponent, number(ln_2[0]), rest));
}

/* The logarithm in the base in which those of e and of 2 are as given. The large terms are exact,
 * so a power of the base gives a whole number. */
FORMULA real log_in_base(real x, const double of_e[2], const double of_2[2]) {
    const factors parts = factor(x, M_SQRT1_2);
    const real f = subtract(parts.mantissa, number(1));
    const real excess = log_excess(f);
    const real natural = add(f, excess);
    const real high = high_half(natural);
    const real low = add(subtract(f, high), excess);
    const pair large =
        exact_sum(multiply(parts.exponent, number(of_2[0])), multiply(high, number(of_e[0])));
    real small = mul_add(parts.exponent, number(of_2[1]), large.low);
    small = mul_add(low, number(of_e[0]), mul_add(natural, number(of_e[1]), small));
    return with_log_specials(x, add(large.high, small));
}

FORMULA real log2_formula(real x) {
    static const double log2_2[] = {1, 0};
    return log_in_base(x, log2_e, log2_2);
}

FORMULA real log10_formula(real x) {
    return log_in_base(x, log10_e, log10_2);
}

/* ---- Powers ---- */

/* 2/3 s^3 + 2/5 s^5 + ... */
FORMULA pair fine_log_tail(pair s) {
    const pair square = exact_product(s.high, s.high);
    const pair cube = exact_product(square.high, s.high);
    const real cube_low = mul_add(square.low, s.high, cube.low);
    const pair series =
        exact_sum(number(two_thirds[0]), mul_add(square.high, SERIES(square.high, fine_log_series),
                                                 number(two_thirds[1])));
    const pair tail = exact_product(cube.high, series.high);
    const real low = mul_add(cube.high, series.low, mul_add(cube_low, series.high, tail.low));
    const real slope = mul_add(square.high, square.high, square.high);
    return (pair){tail.high, mul_add(slope, add(s.low, s.low), low)};
}

/* ln(x) with a dozen more bits, which a large power needs. */
FORMULA pair fine_log(real x) {
    const factors parts = factor(x, M_SQRT1_2);
    const real f = subtract(parts.mantissa, number(1));
    const pair divisor = exact_sum(number(2), f);
    const real inverse = rough_quotient(number(1), divisor.high);
    const real rough = multiply(f, inverse);
    const real missed = subtract(residue(f, rough, divisor.high), multiply(rough, divisor.low));
    const pair s = {rough, multiply(missed, inverse)};
    const pair tail = fine_log_tail(s);
    const pair start = exact_sum(multiply(parts.exponent, number(ln_2[0])), add(s.high, s.high));
    const pair whole = exact_sum(start.high, tail.high);
    const real low = add(add(start.low, whole.low), mul_add(s.low, number(2), tail.low));
    return exact_sum(whole.high, mul_add(parts.exponent, number(ln_2[1]), low));
}

FORMULA real pow_formula(real x, real y) {
    /* At this size every power is 0, 1 or infinite, and `y` is even. */
    const real power = clamped(y, 0x1p70);
    const real size = magnitude(x);
    const pair logarithm = fine_log(size);
    pair product = exact_product(logarithm.high, power);
    product.low = mul_add(logarithm.low, power, product.low);

    const truth extreme = either(is_zero(x), opposite(is_finite(x)));
    const real limit = pick(differ(is_zero(x), is_negative(y)), number(0), number(INFINITY));
    real result = pick(extreme, limit, exp_of_pair(product));

    const real half = multiply(power, number(0.5));
    const truth whole = both(equal(nearest(power), power), opposite(is_subnormal(y)));
    const truth odd = both(whole, opposite(equal(nearest(half), half)));
    result = pick(odd, flip_sign(result, sign_of(x)), result);
    const truth complex_root = both(is_negative(x), opposite(either(whole, extreme)));
    result = pick(either(complex_root, either(is_nan(x), is_nan(y))), number(NAN), result);
    return pick(either(is_zero(y), is_one(x)), number(1), result);
}

/* ---- Angles ---- */

/* A positive angle as quarter turns, of which only the low two bits count, and about pi/4 or less
 * to either side. */
typedef struct angle {
    word quarters;
    real rest;
} angle;

/* The largest angle for which near_angle has enough digits of pi. */
#define NEAR_ANGLE_LIMIT BY_WIDTH(0x1p20, 0x1p40)

FORMULA angle near_angle(real size) {
    const real quarters = nearest(multiply(size, number(M_2_PI)));
    const pair second = exact_product(quarters, number(-half_pi[1]));
    const pair rest = exact_sum(residue(size, quarters, number(half_pi[0])), second.high);
    const real low = mul_add(quarters, number(-half_pi[2]), rest.low);
    return (angle){low_bits(quarters), add(rest.high, add(second.low, low))};
}

FORMULA real small_sin(real x) {
    const real square = multiply(x, x);
    return ODD_SERIES(x, square, sin_series);
}

FORMULA real small_cos(real x) {
    const real square = multiply(x, x);
    return mul_add(square, mul_add(square, SERIES(square, cos_series), number(-0.5)), number(1));
}

FORMULA truth is_odd_quarter(angle a) {
    return is_negative(real_of(shift_left(a.quarters, WIDTH - 1)));
}

FORMULA real sin_of_angle(angle a) {
    const real value = pick(is_odd_quarter(a), small_cos(a.rest), small_sin(a.rest));
    return flip_sign(value, sign_of(real_of(shift_left(a.quarters, WIDTH - 2))));
}

/* In these three, `a` is the magnitude of `x`. */

FORMULA real sin_formula(real x, angle a) {
    return flip_sign(sin_of_angle(a), sign_of(x));
}

FORMULA real cos_formula(angle a) {
    return sin_of_angle((angle){word_add(a.quarters, pattern(1)), a.rest});
}

FORMULA real tan_formula(real x, angle a) {
    const truth odd = is_odd_quarter(a);
    const real sine = small_sin(a.rest), cosine = small_cos(a.rest);
    return flip_sign(quotient(pick(odd, negated(cosine), sine), pick(odd, sine, cosine)),
                     sign_of(x));
}

FORMULA real atan2_formula(real y, real x) {
    const real rise = magnitude(y), run = magnitude(x);
    const truth steep = is_smaller(run, rise);
    const real shorter = pick(steep, run, rise), longer = pick(steep, rise, run);
    real slope = quotient(shorter, longer);
    slope = pick(is_zero(longer), number(0), pick(is_finite(shorter), slope, number(1)));
    const real square = multiply(slope, slope);
    const real small = ODD_SERIES(slope, square, atan_series);

    const real quarters = pick(steep, number(1), pick(is_negative(x), number(2), number(0)));
    const real turn = pick(differ(steep, is_negative(x)), negated(small), small);
    const real size =
        mul_add(quarters, number(half_pi[0]), mul_add(quarters, number(half_pi[1]), turn));
    return pick(either(is_nan(x), is_nan(y)), number(NAN), flip_sign(size, sign_of(y)));
}

#endif
