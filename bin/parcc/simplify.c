/* Folding of constants and identities, and bounds on values, as nodes are made. */
#include "ir.h"

static uint32_t truth(bool holds) {
    return holds ? ALL_ONES : 0;
}

static bool fold(operation op, uint32_t a, uint32_t b, uint32_t *result) {
    const int32_t signed_a = (int32_t)a;
    const int32_t signed_b = (int32_t)b;
    const uint32_t results[] = {[OP_ADD] = a + b,
                                [OP_MULTIPLY] = a * b,
                                [OP_AND] = a & b,
                                [OP_OR] = a | b,
                                [OP_XOR] = a ^ b,
                                [OP_EQUAL] = truth(a == b),
                                [OP_MIN] = a < b ? a : b,
                                [OP_MAX] = a > b ? a : b,
                                [OP_MIN_SIGNED] = signed_a < signed_b ? a : b,
                                [OP_MAX_SIGNED] = signed_a > signed_b ? a : b,
                                [OP_SUBTRACT] = a - b,
                                [OP_DIVIDE] = b != 0 ? a / b : 0,
                                [OP_DIVIDE_SIGNED] =
                                    b != 0 ? (uint32_t)((int64_t)signed_a / signed_b) : 0,
                                [OP_SHIFT_LEFT] = a << b % 32,
                                [OP_SHIFT_RIGHT] = a >> b % 32,
                                [OP_SHIFT_RIGHT_SIGNED] = (uint32_t)(signed_a >> b % 32),
                                [OP_LESS] = truth(a < b),
                                [OP_LESS_SIGNED] = truth(signed_a < signed_b)};
    *result = (size_t)op < COUNT_OF(results) ? results[op] : 0;
    return (size_t)op < COUNT_OF(results);
}

static uint32_t ones_up_to(uint32_t value) {
    return value == 0 ? 0 : ALL_ONES >> __builtin_clz(value);
}

static uint64_t binary_bound(const node *model) {
    const uint64_t a = model->operands[0]->most;
    const uint64_t b = model->operands[1]->most;
    const bool exact = model->operands[1]->op == OP_CONSTANT;
    switch (model->op) {
    case OP_ADD:
        return a + b;
    case OP_MULTIPLY:
        return a * b;
    case OP_AND:
    case OP_MIN:
        return smaller(a, b);
    case OP_OR:
    case OP_XOR:
        return ones_up_to((uint32_t)(a | b));
    case OP_MAX:
        return larger(a, b);
    case OP_DIVIDE:
        return exact && b != 0 ? a / b : a;
    case OP_SHIFT_LEFT:
        return a << smaller(b, 31);
    case OP_SHIFT_RIGHT:
        return exact ? a >> b % 32 : a;
    case OP_MIN_SIGNED:
        return a <= INT32_MAX && b <= INT32_MAX ? smaller(a, b) : ALL_ONES;
    case OP_MAX_SIGNED:
        return a <= INT32_MAX && b <= INT32_MAX ? larger(a, b)
               : smaller(a, b) <= INT32_MAX     ? INT32_MAX
                                                : ALL_ONES;
    case OP_SELECT:
        /* A boolean from memory that was never set, as in an idle lane, mixes the two's bits. */
        return is_comparison(model->operands[0]->op)
                   ? larger(b, model->operands[2]->most)
                   : ones_up_to((uint32_t)b | model->operands[2]->most);
    default:
        return ALL_ONES;
    }
}

static uint32_t position_bound(const program *kernel, uint64_t axis) {
    if (kernel->traversal == ACROSS_GROUPS) {
        return ALL_ONES;
    }
    const uint32_t width =
        kernel->traversal == BY_ROWS ? kernel->group_size[0] : kernel->invocations;
    return (axis == 0 ? (uint32_t)round_up(width, kernel->lanes) : kernel->group_size[axis]) - 1;
}

uint32_t upper_bound(const program *kernel, const node *model) {
    if (model->type != U32) {
        return ALL_ONES;
    }
    switch (model->op) {
    case OP_CONSTANT:
        return (uint32_t)model->bits;
    case OP_POSITION:
        return position_bound(kernel, model->bits);
    case OP_LANE:
        return kernel->lanes - 1;
    case OP_LOAD:
        return ALL_ONES >> (32 - 8 * model->address.bytes);
    case OP_TO_HALF:
        return UINT16_MAX;
    case OP_COUNT_BITS:
        return 32;
    default:
        return is_pure(model) && model->operands[1] != NULL
                   ? (uint32_t)smaller(binary_bound(model), ALL_ONES)
                   : ALL_ONES;
    }
}

/* For U32s, with a constant on the right. */
static node *apply_identity(program *kernel, operation op, node *left, uint32_t right) {
    const bool shifts = op >= OP_SHIFT_LEFT && op <= OP_SHIFT_RIGHT_SIGNED;
    if (right == 0 &&
        (shifts || op == OP_ADD || op == OP_SUBTRACT || op == OP_OR || op == OP_XOR)) {
        return left;
    }
    if ((right == 1 && (op == OP_MULTIPLY || op == OP_DIVIDE || op == OP_DIVIDE_SIGNED)) ||
        (op == OP_AND && (ones_up_to(left->most) & ~right) == 0) ||
        (op == OP_MIN && left->most <= right)) {
        return left;
    }
    if (op == OP_DIVIDE && right != 0 && (right & (right - 1)) == 0) {
        return with_constant(kernel, OP_SHIFT_RIGHT, left, (uint32_t)__builtin_ctz(right));
    }
    if (op == OP_LESS && left->most < right) {
        return constant(kernel, U32, ALL_ONES);
    }
    if ((op == OP_XOR || op == OP_ADD) && left->op == op && left->operands[1]->op == OP_CONSTANT) {
        node *both = with_constant(kernel, op, left->operands[1], right);
        return binary(kernel, op, left->operands[0], both);
    }
    return NULL;
}

static node *simplify_integers(program *kernel, node *model) {
    node *left = model->operands[0];
    node *right = model->operands[1];
    uint32_t result = 0;
    if (left->op == OP_CONSTANT && right->op == OP_CONSTANT &&
        fold(model->op, (uint32_t)left->bits, (uint32_t)right->bits, &result)) {
        return constant(kernel, U32, result);
    }
    if (left->most <= INT32_MAX && right->most <= INT32_MAX) {
        model->op = model->op == OP_DIVIDE_SIGNED        ? OP_DIVIDE
                    : model->op == OP_SHIFT_RIGHT_SIGNED ? OP_SHIFT_RIGHT
                                                         : model->op;
    }
    if (upper_bound(kernel, model) == 0) {
        return constant(kernel, U32, 0);
    }
    return right->op == OP_CONSTANT ? apply_identity(kernel, model->op, left, (uint32_t)right->bits)
                                    : NULL;
}

static node *simplify_conversion(program *kernel, node *model) {
    node *operand = model->operands[0];
    if (operand->type == model->type) {
        return operand;
    }
    if (model->op == OP_BITCAST && operand->op == OP_BITCAST) {
        return operand->operands[0];
    }
    const bool keeps_bits =
        model->op == OP_BITCAST ||
        (model->op == OP_CONVERT && !is_float(model->type) && !is_float(operand->type));
    if (keeps_bits && operand->op == OP_CONSTANT) {
        return constant(kernel, model->type, operand->bits);
    }
    if (model->op == OP_CONVERT && is_float(model->type) && operand->most <= INT32_MAX) {
        model->op = OP_CONVERT_SIGNED; /* which is the one that processors have */
    }
    return NULL;
}

node *simplify(program *kernel, node *model) {
    node **operands = model->operands;
    if (model->op >= OP_BITCAST && model->op <= OP_CONVERT_SIGNED) {
        return simplify_conversion(kernel, model);
    }
    if (model->op == OP_SELECT) {
        if (operands[0]->op == OP_CONSTANT || operands[1] == operands[2]) {
            return operands[is_constant(operands[0], 0) ? 2 : 1];
        }
        return operands[0] == operands[2] ? binary(kernel, OP_AND, operands[0], operands[1]) : NULL;
    }
    if (model->op == OP_POSITION && upper_bound(kernel, model) == 0) {
        return constant(kernel, U32, 0);
    }
    if (model->op >= OP_ADD && model->op <= OP_MAX_SIGNED && operands[0]->op == OP_CONSTANT) {
        node *first = operands[0];
        operands[0] = operands[1];
        operands[1] = first;
    }
    return operands[1] != NULL && operands[0]->type == U32 ? simplify_integers(kernel, model)
                                                           : NULL;
}
