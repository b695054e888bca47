#include "numbers.h"

static value_type integer_like(const node *value) {
    return is_wide(value->type) ? U64 : U32;
}

static uint32_t width_of(const node *value) {
    return is_wide(value->type) ? 64 : 32;
}

static uint64_t sign_bit(const node *value) {
    return UINT64_C(1) << (width_of(value) - 1);
}

static node *raw(program *kernel, node *value) {
    return convert(kernel, OP_BITCAST, integer_like(value), value);
}

node *narrow(program *kernel, node *value, const type_info *type) {
    if (type->bits >= 32) {
        return value;
    }
    return type->is_float ? from_bits(kernel, to_bits(kernel, value, type), type)
                          : with_constant(kernel, OP_AND, value, (1U << type->bits) - 1);
}

node *sign_extend(program *kernel, node *value, uint32_t bits) {
    const uint32_t spare = width_of(value) - bits;
    return spare == 0 ? value
                      : with_constant(kernel, OP_SHIFT_RIGHT_SIGNED,
                                      with_constant(kernel, OP_SHIFT_LEFT, value, spare), spare);
}

node *resize(program *kernel, node *value, value_type type) {
    return convert(kernel, OP_CONVERT, type, value);
}

node *to_bits(program *kernel, node *value, const type_info *type) {
    if (!type->is_float || type->bits != 16) {
        return raw(kernel, value);
    }
    return value->op == OP_FROM_HALF ? value->operands[0] : convert(kernel, OP_TO_HALF, U32, value);
}

node *from_bits(program *kernel, node *bits, const type_info *type) {
    if (!type->is_float) {
        return bits;
    }
    return convert(kernel, type->bits == 16 ? OP_FROM_HALF : OP_BITCAST,
                   type->bits == 64 ? F64 : F32, bits);
}

node *join_words(program *kernel, node *low, node *high) {
    node *raised = with_constant(kernel, OP_SHIFT_LEFT, resize(kernel, high, U64), 32);
    return binary(kernel, OP_OR, raised, resize(kernel, low, U64));
}

node *high_word(program *kernel, node *wide) {
    return resize(kernel, with_constant(kernel, OP_SHIFT_RIGHT, wide, 32), U32);
}

node *with_float(program *kernel, operation op, node *left, double right) {
    return binary(kernel, op, left, float_constant(kernel, left->type, right));
}

node *negate(program *kernel, node *value) {
    if (!is_float(value->type)) {
        return binary(kernel, OP_SUBTRACT, constant(kernel, value->type, 0), value);
    }
    return convert(kernel, OP_BITCAST, value->type,
                   with_constant(kernel, OP_XOR, raw(kernel, value), sign_bit(value)));
}

node *magnitude(program *kernel, node *value) {
    if (!is_float(value->type)) {
        return extreme(kernel, OP_MAX_SIGNED, value, negate(kernel, value));
    }
    return convert(kernel, OP_BITCAST, value->type,
                   with_constant(kernel, OP_AND, raw(kernel, value), sign_bit(value) - 1));
}

node *copy_sign(program *kernel, node *positive, node *sign) {
    node *bit = with_constant(kernel, OP_AND, raw(kernel, sign), sign_bit(sign));
    return convert(kernel, OP_BITCAST, sign->type,
                   binary(kernel, OP_OR, raw(kernel, positive), bit));
}

node *is_negative(program *kernel, node *integer) {
    return with_constant(kernel, OP_LESS_SIGNED, integer, 0);
}

node *is_nan(program *kernel, node *value) {
    return invert(kernel, binary(kernel, OP_EQUAL, value, value));
}

node *round_to_zero(program *kernel, node *value) {
    return copy_sign(kernel, unary(kernel, OP_FLOOR, magnitude(kernel, value)), value);
}

static node *extreme_by_value(program *kernel, operation op, node *a, node *b) {
    if (!is_wide(a->type)) {
        return binary(kernel, op, a, b);
    }
    const bool least = op == OP_MIN || op == OP_MIN_SIGNED;
    const operation less = op == OP_MIN || op == OP_MAX ? OP_LESS : OP_LESS_SIGNED;
    node *a_wins = binary(kernel, less, least ? a : b, least ? b : a);
    if (a->type == F64) {
        a_wins = binary(kernel, OP_OR, a_wins, is_nan(kernel, b));
    }
    return choose(kernel, a_wins, a, b);
}

node *extreme(program *kernel, operation op, node *a, node *b) {
    node *winner = extreme_by_value(kernel, op, a, b);
    if (!is_float(a->type) || !kernel->orders_zeros) {
        return winner;
    }
    /* Equal numbers differ at most in the sign of a zero. */
    node *tie = binary(kernel, op == OP_MIN ? OP_OR : OP_AND, raw(kernel, a), raw(kernel, b));
    return choose(kernel, binary(kernel, OP_EQUAL, a, b), convert(kernel, OP_BITCAST, a->type, tie),
                  winner);
}

node *nonzero(program *kernel, node *divisor) {
    if (divisor->op == OP_CONSTANT && divisor->bits != 0) {
        return divisor;
    }
    return extreme(kernel, OP_MAX, divisor, constant(kernel, divisor->type, 1));
}

node *signed_quotient(program *kernel, node *dividend, node *divisor) {
    if (dividend->type == U32 && !is_constant(divisor, ALL_ONES)) {
        return binary(kernel, OP_DIVIDE_SIGNED, dividend, divisor);
    }
    node *differ = is_negative(kernel, binary(kernel, OP_XOR, dividend, divisor));
    node *size = magnitude(kernel, dividend);
    size = binary(kernel, OP_DIVIDE, size, magnitude(kernel, divisor));
    return choose(kernel, differ, negate(kernel, size), size);
}

node *shift(program *kernel, operation op, node *value, node *count) {
    node *wrapped = with_constant(kernel, OP_AND, resize(kernel, count, U32), width_of(value) - 1);
    return binary(kernel, op, value, resize(kernel, wrapped, value->type));
}

node *count_bits(program *kernel, node *value) {
    node *low = unary(kernel, OP_COUNT_BITS, resize(kernel, value, U32));
    return value->type == U32 ? low
                              : binary(kernel, OP_ADD, low,
                                       unary(kernel, OP_COUNT_BITS, high_word(kernel, value)));
}

node *lowest_bit(program *kernel, node *value) {
    node *none = with_constant(kernel, OP_EQUAL, value, 0);
    node *bit = binary(kernel, OP_AND, value, negate(kernel, value));
    return binary(kernel, OP_OR, none,
                  count_bits(kernel, with_constant(kernel, OP_SUBTRACT, bit, 1)));
}

node *highest_bit(program *kernel, node *value) {
    for (uint32_t distance = 1; distance < width_of(value); distance *= 2) {
        value =
            binary(kernel, OP_OR, value, with_constant(kernel, OP_SHIFT_RIGHT, value, distance));
    }
    return with_constant(kernel, OP_SUBTRACT, count_bits(kernel, value), 1);
}
