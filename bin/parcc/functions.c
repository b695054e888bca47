#include "functions.h"

#include "numbers.h"

#include <math.h>

static node *add(program *kernel, node *a, node *b) {
    return binary(kernel, OP_ADD, a, b);
}

static node *multiply(program *kernel, node *a, node *b) {
    return binary(kernel, OP_MULTIPLY, a, b);
}

static node *from_float(program *kernel, operation op, double left, node *right) {
    return binary(kernel, op, float_constant(kernel, right->type, left), right);
}

static node *clamp(program *kernel, operation least, node *value, node *low, node *high) {
    const operation most = least == OP_MIN ? OP_MAX : OP_MAX_SIGNED;
    return extreme(kernel, least, extreme(kernel, most, value, low), high);
}

node *clamp_float(program *kernel, node *value, double low, double high) {
    node *least = float_constant(kernel, value->type, low);
    return clamp(kernel, OP_MIN, value, least, float_constant(kernel, value->type, high));
}

/* log(1 + x), with a correction for the rounding of that sum. */
static node *log_one_plus(program *kernel, node *x) {
    node *sum = with_float(kernel, OP_ADD, x, 1);
    node *lost = binary(kernel, OP_SUBTRACT, x, with_float(kernel, OP_SUBTRACT, sum, 1));
    node *correction = binary(kernel, OP_DIVIDE, lost, sum);
    node *logarithm = unary(kernel, OP_LOG, sum);
    node *corrected = add(kernel, logarithm, correction);
    return choose(kernel, is_nan(kernel, correction), logarithm, corrected);
}

/* The other side of a right triangle whose hypotenuse is 1. */
static node *other_side(program *kernel, node *x) {
    node *less = from_float(kernel, OP_SUBTRACT, 1, x);
    return unary(kernel, OP_SQRT, multiply(kernel, less, with_float(kernel, OP_ADD, x, 1)));
}

static node *circular(program *kernel, enum GLSLstd450 function, node *x, node *y) {
    switch (function) {
    case GLSLstd450Radians:
        return with_float(kernel, OP_MULTIPLY, x, M_PI / 180);
    case GLSLstd450Degrees:
        return with_float(kernel, OP_MULTIPLY, x, 180 / M_PI);
    case GLSLstd450Sin:
        return unary(kernel, OP_SIN, x);
    case GLSLstd450Cos:
        return unary(kernel, OP_COS, x);
    case GLSLstd450Tan: {
        node *sine = unary(kernel, OP_SIN, x);
        return binary(kernel, OP_DIVIDE, sine, unary(kernel, OP_COS, x));
    }
    case GLSLstd450Asin:
        return binary(kernel, OP_ATAN2, x, other_side(kernel, x));
    case GLSLstd450Acos:
        return binary(kernel, OP_ATAN2, other_side(kernel, x), x);
    case GLSLstd450Atan:
        return with_float(kernel, OP_ATAN2, x, 1);
    case GLSLstd450Atan2:
        return binary(kernel, OP_ATAN2, x, y);
    default:
        return NULL;
    }
}

/* These work on a positive x, in forms that neither cancel near 0 nor overflow early. */
static node *hyperbolic_cosine(program *kernel, node *x) {
    node *root = unary(kernel, OP_EXP, with_float(kernel, OP_MULTIPLY, x, 0.5));
    node *half = multiply(kernel, with_float(kernel, OP_MULTIPLY, root, 0.5), root);
    return add(kernel, half, from_float(kernel, OP_DIVIDE, 0.25, half));
}

static node *hyperbolic_tangent(program *kernel, node *x) {
    node *fall = unary(kernel, OP_EXPM1, with_float(kernel, OP_MULTIPLY, x, -2));
    return magnitude(kernel, binary(kernel, OP_DIVIDE, fall, with_float(kernel, OP_ADD, fall, 2)));
}

/* asinh or acosh, from the result's exponential less 1, which large arguments overflow. */
static node *hyperbolic_angle(program *kernel, node *x, node *rise) {
    node *large = from_float(kernel, OP_LESS, 0x1p14, x);
    node *logarithm =
        log_one_plus(kernel, choose(kernel, large, with_float(kernel, OP_SUBTRACT, x, 1), rise));
    return choose(kernel, large, with_float(kernel, OP_ADD, logarithm, M_LN2), logarithm);
}

static node *hyperbolic(program *kernel, enum GLSLstd450 function, node *x) {
    node *size = magnitude(kernel, x);
    switch (function) {
    case GLSLstd450Cosh:
        return hyperbolic_cosine(kernel, size);
    case GLSLstd450Tanh:
        return copy_sign(kernel, hyperbolic_tangent(kernel, size), x);
    case GLSLstd450Sinh: {
        node *cosine = hyperbolic_cosine(kernel, size);
        return copy_sign(kernel, multiply(kernel, cosine, hyperbolic_tangent(kernel, size)), x);
    }
    case GLSLstd450Asinh: {
        node *square = multiply(kernel, x, x);
        node *root = unary(kernel, OP_SQRT, with_float(kernel, OP_ADD, square, 1));
        node *excess = binary(kernel, OP_DIVIDE, square, with_float(kernel, OP_ADD, root, 1));
        return copy_sign(kernel, hyperbolic_angle(kernel, size, add(kernel, size, excess)), x);
    }
    case GLSLstd450Acosh: {
        node *less = with_float(kernel, OP_SUBTRACT, x, 1);
        node *root = unary(kernel, OP_SQRT, less);
        root = multiply(kernel, root, unary(kernel, OP_SQRT, with_float(kernel, OP_ADD, x, 1)));
        return hyperbolic_angle(kernel, x, add(kernel, less, root));
    }
    default: {
        node *twice = add(kernel, size, size);
        node *ratio = binary(kernel, OP_DIVIDE, twice, from_float(kernel, OP_SUBTRACT, 1, size));
        return copy_sign(kernel, with_float(kernel, OP_MULTIPLY, log_one_plus(kernel, ratio), 0.5),
                         x);
    }
    }
}

static node *power(program *kernel, node *x, node *y) {
    if (y == float_constant(kernel, y->type, 2)) {
        return multiply(kernel, x, x);
    }
    return binary(kernel, OP_POW, x, y);
}

static uint32_t fraction_bits(const node *value) {
    return value->type == F64 ? 52 : 23;
}

static uint32_t exponent_bias(const node *value) {
    return value->type == F64 ? 1023 : 127;
}

/* In three steps, each by a normal number, to reach from the least number to the greatest. */
static node *scale_by_power(program *kernel, node *x, node *exponent) {
    const uint32_t bias = exponent_bias(x);
    node *low = constant(kernel, U32, 1 - bias);
    node *high = constant(kernel, U32, bias);
    if (exponent->type == U64) {
        exponent =
            clamp(kernel, OP_MIN_SIGNED, exponent, constant(kernel, U64, (uint64_t)INT32_MIN),
                  constant(kernel, U64, INT32_MAX));
    }
    exponent = resize(kernel, exponent, U32);
    for (int turn = 0; turn < 3; turn++) {
        node *step = clamp(kernel, OP_MIN_SIGNED, exponent, low, high);
        node *field = resize(kernel, add(kernel, step, high), x->type == F64 ? U64 : U32);
        field = with_constant(kernel, OP_SHIFT_LEFT, field, fraction_bits(x));
        x = multiply(kernel, x, convert(kernel, OP_BITCAST, x->type, field));
        exponent = binary(kernel, OP_SUBTRACT, exponent, step);
    }
    return x;
}

node *split_exponent(program *kernel, node *value, node **exponent) {
    const uint32_t bias = exponent_bias(value);
    const uint32_t position = fraction_bits(value);
    node *size = magnitude(kernel, value);
    node *tiny = with_float(kernel, OP_LESS, size, 0x1p-100);
    node *finite = with_float(kernel, OP_LESS, size, INFINITY);
    node *ordinary = binary(kernel, OP_AND, finite, from_float(kernel, OP_LESS, 0, size));
    size = choose(kernel, tiny, with_float(kernel, OP_MULTIPLY, size, 0x1p64), size);
    node *bits = convert(kernel, OP_BITCAST, value->type == F64 ? U64 : U32, size);
    node *field = resize(kernel, with_constant(kernel, OP_SHIFT_RIGHT, bits, position), U32);
    field = binary(kernel, OP_SUBTRACT, field, with_constant(kernel, OP_AND, tiny, 64));
    *exponent =
        binary(kernel, OP_AND, ordinary, with_constant(kernel, OP_SUBTRACT, field, bias - 1));
    bits = with_constant(kernel, OP_AND, bits, (UINT64_C(1) << position) - 1);
    bits = with_constant(kernel, OP_OR, bits, (uint64_t)(bias - 1) << position);
    return choose(kernel, ordinary, copy_sign(kernel, bits, value), value);
}

static node *exponential(program *kernel, enum GLSLstd450 function, node *x, node *y) {
    switch (function) {
    case GLSLstd450Pow:
        return power(kernel, x, y);
    case GLSLstd450Exp:
        return unary(kernel, OP_EXP, x);
    case GLSLstd450Exp2:
        return unary(kernel, OP_EXP2, x);
    case GLSLstd450Log:
        return unary(kernel, OP_LOG, x);
    case GLSLstd450Log2:
        return unary(kernel, OP_LOG2, x);
    case GLSLstd450Sqrt:
        return unary(kernel, OP_SQRT, x);
    case GLSLstd450InverseSqrt:
        return from_float(kernel, OP_DIVIDE, 1, unary(kernel, OP_SQRT, x));
    case GLSLstd450Ldexp:
        return scale_by_power(kernel, x, y);
    default:
        return NULL;
    }
}

static node *smooth_step(program *kernel, node *low, node *high, node *x) {
    node *rise = binary(kernel, OP_SUBTRACT, x, low);
    node *t = binary(kernel, OP_DIVIDE, rise, binary(kernel, OP_SUBTRACT, high, low));
    t = clamp_float(kernel, t, 0, 1);
    node *square = multiply(kernel, t, t);
    return multiply(kernel, square, from_float(kernel, OP_SUBTRACT, 3, add(kernel, t, t)));
}

static node *common_float(program *kernel, enum GLSLstd450 function, node *x, node *y, node *z) {
    node *zero = constant(kernel, x->type, 0);
    node *one = float_constant(kernel, x->type, 1);
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven:
        return unary(kernel, OP_ROUND, x);
    case GLSLstd450Trunc:
        return round_to_zero(kernel, x);
    case GLSLstd450Floor:
        return unary(kernel, OP_FLOOR, x);
    case GLSLstd450Ceil:
        return negate(kernel, unary(kernel, OP_FLOOR, negate(kernel, x)));
    case GLSLstd450Fract:
        return binary(kernel, OP_SUBTRACT, x, unary(kernel, OP_FLOOR, x));
    case GLSLstd450FAbs:
        return magnitude(kernel, x);
    case GLSLstd450FSign: {
        node *unit = copy_sign(kernel, one, x);
        return choose(kernel, binary(kernel, OP_LESS, zero, magnitude(kernel, x)), unit, zero);
    }
    case GLSLstd450FMin:
    case GLSLstd450NMin:
        return extreme(kernel, OP_MIN, x, y);
    case GLSLstd450FMax:
    case GLSLstd450NMax:
        return extreme(kernel, OP_MAX, x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
        return clamp(kernel, OP_MIN, x, y, z);
    case GLSLstd450FMix: {
        node *kept = multiply(kernel, x, binary(kernel, OP_SUBTRACT, one, z));
        return add(kernel, kept, multiply(kernel, y, z));
    }
    case GLSLstd450Step:
        return choose(kernel, binary(kernel, OP_LESS, y, x), zero, one);
    case GLSLstd450SmoothStep:
        return smooth_step(kernel, x, y, z);
    case GLSLstd450Fma:
        return add_node(kernel, (node){.op = OP_FMA, .type = x->type, .operands = {x, y, z}});
    default:
        return NULL;
    }
}

static node *common_integer(program *kernel, enum GLSLstd450 function, node *const *operands,
                            uint32_t bits) {
    node *extended[3] = {NULL};
    for (int i = 0; i < 3 && operands[i] != NULL; i++) {
        extended[i] = sign_extend(kernel, operands[i], bits);
    }
    node *x = operands[0];
    switch (function) {
    case GLSLstd450SAbs:
        return magnitude(kernel, extended[0]);
    case GLSLstd450SSign: {
        node *one = constant(kernel, x->type, 1);
        return clamp(kernel, OP_MIN_SIGNED, extended[0], constant(kernel, x->type, UINT64_MAX),
                     one);
    }
    case GLSLstd450UMin:
    case GLSLstd450UMax:
        return extreme(kernel, function == GLSLstd450UMin ? OP_MIN : OP_MAX, x, operands[1]);
    case GLSLstd450SMin:
    case GLSLstd450SMax:
        return extreme(kernel, function == GLSLstd450SMin ? OP_MIN_SIGNED : OP_MAX_SIGNED,
                       extended[0], extended[1]);
    case GLSLstd450UClamp:
        return clamp(kernel, OP_MIN, x, operands[1], operands[2]);
    case GLSLstd450SClamp:
        return clamp(kernel, OP_MIN_SIGNED, extended[0], extended[1], extended[2]);
    case GLSLstd450FindILsb:
        return lowest_bit(kernel, x);
    case GLSLstd450FindUMsb:
        return highest_bit(kernel, x);
    case GLSLstd450FindSMsb:
        return highest_bit(
            kernel, extreme(kernel, OP_MAX_SIGNED, extended[0], invert(kernel, extended[0])));
    default:
        return NULL;
    }
}

node *scalar_function(program *kernel, enum GLSLstd450 function, node *const *operands,
                      uint32_t bits) {
    if (!is_float(operands[0]->type)) {
        return common_integer(kernel, function, operands, bits);
    }
    if (function >= GLSLstd450Sinh && function <= GLSLstd450Atanh) {
        return hyperbolic(kernel, function, operands[0]);
    }
    node *result = circular(kernel, function, operands[0], operands[1]);
    result = result != NULL ? result : exponential(kernel, function, operands[0], operands[1]);
    return result != NULL ? result
                          : common_float(kernel, function, operands[0], operands[1], operands[2]);
}
