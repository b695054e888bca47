/* The functions of maths.h for one width, which maths32.c and maths64.c compile. Here is what a CPU
 * has an instruction or libm for; the rest is in simd/formulas.h. */
#ifndef PARRUN_SPIRV_FUNCTIONS_H
#define PARRUN_SPIRV_FUNCTIONS_H

#include "spirv/maths.h"
#include "spirv/scalar.h"

#include "simd/formulas.h"

/* Between this and its inverse, no step of an exact product overflows or underflows. */
#define MODERATE BY_WIDTH(0x1p40, 0x1p400)

/* Starts the key under which a module remembers these functions. */
#define MATHS_KEY 0x4d415448U

static truth is_within(word bits, double least, double end) {
    return word_less(word_subtract(bits, number(least)),
                     pattern(lane_bits(end) - lane_bits(least)));
}

/* Gives the rounding of `x` the sign that it has in C, even at zero. */
static real rounded(real whole, real x) {
    const real result = flip_sign(magnitude(whole), sign_of(x));
    return pick(word_less(size_bits(x), number(FIRST_WHOLE)), result, x);
}

static real extreme(enum GLSLstd450 name, real a, real b) {
    return pick(either(is_nan(a), is_nan(b)), number(NAN), extended(name, (const real[]){a, b}, 2));
}

/* ---- Roots and quotients. Vulkan lets both be a few units out, so that 9 / 3 or sqrt(9) need not
 * be 3. One step of Newton's method on an exact residue repairs that, but for the roots of numbers
 * so extreme that the residue would not fit. ---- */

static real square_root(real x) {
    const real rough = extended(GLSLstd450Sqrt, &x, 1);
    const real high = high_half(rough), low = subtract(rough, high);
    const real missed = mul_add(low, add(rough, high), subtract(multiply(high, high), x));
    const real slope = multiply(extended(GLSLstd450InverseSqrt, &x, 1), number(-0.5));
    const truth usual =
        is_within(bits_of(x), BY_WIDTH(0x1p-78, 0x1p-916), BY_WIDTH(0x1p127, 0x1p1023));
    const real unusual = pick(word_less(pattern(SIGN_BIT), bits_of(x)), number(NAN), rough);
    return pick(usual, mul_add(missed, slope, rough), unusual);
}

static real moderate_quotient(real a, real b) {
    const real inverse = rough_quotient(number(1), b);
    const real rough = multiply(a, inverse);
    return mul_add(residue(a, rough, b), inverse, rough);
}

static real any_quotient(real a, real b) {
    const factors above = factor(magnitude(a), 1), below = factor(magnitude(b), 1);
    const real exponent = clamped(subtract(above.exponent, below.exponent), 2 * EXPONENT_BIAS - 4);
    const truth huge = either(opposite(is_finite(a)), is_zero(b));
    const truth tiny = either(opposite(is_finite(b)), is_zero(a));
    real size = scaled(moderate_quotient(above.mantissa, below.mantissa), exponent);
    size = pick(huge, number(INFINITY), pick(tiny, number(0), size));
    return pick(either(both(huge, tiny), either(is_nan(a), is_nan(b))), number(NAN),
                flip_sign(size, bit_xor(sign_of(a), sign_of(b))));
}

static real quotient(real a, real b) {
    const variable result = declare(a.module, REAL, moderate_quotient(a, b));
    parrun_spirv_branch rare =
        begin_if(opposite(both(is_within(size_bits(a), 1 / MODERATE, MODERATE),
                               is_within(size_bits(b), 1 / MODERATE, MODERATE))));
    assign(result, any_quotient(a, b));
    parrun_spirv_end_if(a.module, &rare);
    return value_of(result);
}

/* ---- fmod, by long division of the mantissas ---- */

/* As many bits as fit beside a mantissa, four times a turn: at most 9 turns in f32 and 48 in f64,
 * and one where the quotient is below 2^32. lavapipe counts them against its limit on loops. */
#define BITS_PER_STEP (WIDTH - FRACTION_BITS - 1)
#define STEPS_PER_TURN 4

static word whole_mantissa(real a) {
    return bit_or(bit_and(bits_of(a), pattern(IMPLICIT_BIT - 1)), pattern(IMPLICIT_BIT));
}

/* (dividend << shift) % divisor */
static word shifted_remainder(word dividend, word shift, word divisor) {
    parrun_spirv *module = dividend.module;
    const variable rest = declare(module, WORD, dividend), left = declare(module, WORD, shift);
    const parrun_spirv_loop loop = parrun_spirv_begin_loop(module);
    for (int step = 0; step < STEPS_PER_TURN; step++) {
        const word bits = value_of(left), most = pattern(BITS_PER_STEP);
        const word now = pick_word(word_less(bits, most), bits, most);
        assign(rest, word_remainder(shift_left_by(value_of(rest), now), divisor));
        assign(left, word_subtract(bits, now));
    }
    parrun_spirv_while(module, &loop, id_of(module, word_less(pattern(0), value_of(left)), TRUTH));
    parrun_spirv_end_loop(module, &loop);
    return value_of(rest);
}

static real float_remainder(real a, real b) {
    const factors above = factor(magnitude(a), 1), below = factor(magnitude(b), 1);
    const truth unchanged = word_less(size_bits(a), size_bits(b));
    const truth invalid = either(opposite(is_finite(a)), either(is_zero(b), is_nan(b)));
    const real gap =
        pick(either(unchanged, invalid), number(0), subtract(above.exponent, below.exponent));
    const word rest =
        shifted_remainder(whole_mantissa(above.mantissa), bit_and(low_bits(gap), pattern(LOW_HALF)),
                          whole_mantissa(below.mantissa));
    const real size =
        scaled(multiply(real_of_count(rest), number(1 / FIRST_WHOLE)), below.exponent);
    return pick(invalid, number(NAN), pick(unchanged, a, flip_sign(size, sign_of(a))));
}

/* ---- Huge angles, by Payne and Hanek's method: of 2/pi, only the bits that give the last two of
 * the quarter turns and their fraction are multiplied. ---- */

#define WINDOW_WORDS 3

static word upper_half(word a) {
    return shift_right(a, WIDTH / 2);
}

static word lower_half(word a) {
    return bit_and(a, pattern(LOW_HALF));
}

static word upper_product(word a, word b) {
    const word low = word_multiply(lower_half(a), lower_half(b));
    const word first = word_add(word_multiply(upper_half(a), lower_half(b)), upper_half(low));
    const word second = word_add(word_multiply(lower_half(a), upper_half(b)), lower_half(first));
    return word_add(word_multiply(upper_half(a), upper_half(b)),
                    word_add(upper_half(first), upper_half(second)));
}

/* A chain of selections, since an indexed array would put every invocation's data in memory. */
static void find_window(word position, word window[WINDOW_WORDS]) {
    const word first = shift_right(position, BY_WIDTH(5, 6));
    const word shift = bit_and(position, pattern(WIDTH - 1));
    word words[WINDOW_WORDS + 1] = {{0}};
    for (lane_word at = 0; at + WINDOW_WORDS < PARRUN_COUNT_OF(two_over_pi_bits); at++) {
        const truth here = same(first, pattern(at));
        for (size_t i = 0; i <= WINDOW_WORDS; i++) {
            words[i] = pick_word(here, pattern(two_over_pi_bits[at + i]), words[i]);
        }
    }
    const word other_shift = word_subtract(pattern(WIDTH - 1), shift);
    for (size_t i = 0; i < WINDOW_WORDS; i++) {
        window[i] = bit_or(shift_left_by(words[i], shift),
                           shift_right_by(shift_right(words[i + 1], 1), other_shift));
    }
}

/* The radians in a fraction of a quarter turn that is given as two words. */
static real radians_of(word high, word low) {
    const double unit = BY_WIDTH(0x1p-16, 0x1p-32);
    const real large = multiply(real_of_count(upper_half(high)), number(unit));
    const real middle = multiply(real_of_count(lower_half(high)), number(unit * unit));
    const real small = multiply(real_of_count(low), number(unit * unit * unit * unit));
    const pair start = exact_sum(large, middle);
    const pair fraction = exact_sum(start.high, add(start.low, small));
    const pair product = exact_product(fraction.high, number(half_pi[0]));
    return add(product.high, mul_add(fraction.low, number(half_pi[0]),
                                     mul_add(fraction.high, number(half_pi[1]), product.low)));
}

static angle far_angle(real size) {
    word window[WINDOW_WORDS];
    find_window(word_subtract(shift_right(bits_of(size), FRACTION_BITS),
                              pattern(EXPONENT_BIAS + FRACTION_BITS + 2 - WIDTH)),
                window);
    const word mantissa = whole_mantissa(size);
    const word spill = upper_product(mantissa, window[2]);
    const word low = word_add(word_multiply(mantissa, window[1]), spill);
    const word carry = pick_word(word_less(low, spill), pattern(1), pattern(0));
    const word high = word_add(word_multiply(mantissa, window[0]),
                               word_add(upper_product(mantissa, window[1]), carry));

    /* From half a quarter turn on, it is measured back from the next. */
    const word fraction = bit_or(shift_left(high, 2), shift_right(low, WIDTH - 2));
    const word past_half = shift_right(fraction, WIDTH - 1);
    const word back = word_subtract(pattern(0), past_half);
    const real rest = radians_of(bit_xor(fraction, back), bit_xor(shift_left(low, 2), back));
    return (angle){word_add(shift_right(high, WIDTH - 2), past_half),
                   flip_sign(rest, shift_left(past_half, WIDTH - 1))};
}

static real circular(parrun_maths_function function, real x) {
    const real size = magnitude(x);
    const angle near = near_angle(size);
    const variable quarters = declare(x.module, WORD, near.quarters);
    const variable rest = declare(x.module, REAL, near.rest);
    parrun_spirv_branch rare = begin_if(is_smaller(number(NEAR_ANGLE_LIMIT), size));
    const angle far = far_angle(size);
    assign(quarters, far.quarters);
    assign(rest, far.rest);
    parrun_spirv_end_if(x.module, &rare);

    const angle reduced = {value_of(quarters), value_of(rest)};
    const real result = function == PARRUN_MATHS_SIN   ? sin_formula(x, reduced)
                        : function == PARRUN_MATHS_COS ? cos_formula(reduced)
                                                       : tan_formula(x, reduced);
    return pick(is_finite(x), result, number(NAN));
}

/* ---- Calling them ---- */

static real body_of(parrun_maths_function function, real a, real b) {
    switch (function) {
    case PARRUN_MATHS_FLOOR:
        return rounded(round_down(a), a);
    case PARRUN_MATHS_CEIL:
        return rounded(round_up(a), a);
    case PARRUN_MATHS_ROUND:
        return rounded(nearest(a), a);
    case PARRUN_MATHS_SQRT:
        return square_root(a);
    case PARRUN_MATHS_EXP:
        return exp_formula(a);
    case PARRUN_MATHS_LOG:
        return log_formula(a);
    case PARRUN_MATHS_LOG2:
        return log2_formula(a);
    case PARRUN_MATHS_LOG10:
        return log10_formula(a);
    case PARRUN_MATHS_TANH:
        return tanh_formula(a);
    case PARRUN_MATHS_DIVIDE:
        return quotient(a, b);
    case PARRUN_MATHS_MIN:
        return extreme(GLSLstd450FMin, a, b);
    case PARRUN_MATHS_MAX:
        return extreme(GLSLstd450FMax, a, b);
    case PARRUN_MATHS_FMOD:
        return float_remainder(a, b);
    case PARRUN_MATHS_POW:
        return pow_formula(a, b);
    case PARRUN_MATHS_ATAN2:
        return atan2_formula(a, b);
    default:
        return circular(function, a);
    }
}

parrun_spirv_id BY_WIDTH(parrun_spirv_maths32,
                         parrun_spirv_maths64)(parrun_spirv *module,
                                               parrun_maths_function function) {
    const uint32_t key[] = {MATHS_KEY, function, WIDTH};
    const parrun_spirv_id known = parrun_spirv_recall(module, key, PARRUN_COUNT_OF(key));
    if (known != 0) {
        return known;
    }
    const parrun_spirv_id type = type_of(module, REAL), types[] = {type, type};
    parrun_spirv_function made;
    parrun_spirv_begin_function(module, &made, type, types, parrun_maths_operands(function));
    const real result =
        body_of(function, (real){module, made.parameters[0]}, (real){module, made.parameters[1]});
    parrun_spirv_end_function(module, id_of(module, result, REAL));
    parrun_spirv_remember(module, made.id, key, PARRUN_COUNT_OF(key));
    return made.id;
}

#endif
