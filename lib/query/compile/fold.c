/* Operations on constants. Folding them lets `x * sqrt(2)` run in f32, on a GPU without f64. */
#include "query/compile/graph.h"

#include <math.h>

#define SIGN_BIT (UINT64_C(1) << 63)

static uint64_t wrap(parrun_lane lane, uint64_t value) {
    switch (lane) {
    case PARRUN_LANE_BOOL:
        return value & 1;
    case PARRUN_LANE_I32:
        return (uint64_t)(int32_t)(uint32_t)value;
    case PARRUN_LANE_U32:
        return (uint32_t)value;
    default:
        return value;
    }
}

static uint64_t integer_result(parrun_opcode opcode, bool is_signed, uint64_t a, uint64_t b) {
    const uint64_t bias = is_signed ? SIGN_BIT : 0;
    const bool is_less = (a ^ bias) < (b ^ bias);
    const bool is_negative = (a & bias) != 0;
    switch (opcode) {
    case PARRUN_OP_ADD:
        return a + b;
    case PARRUN_OP_SUBTRACT:
        return a - b;
    case PARRUN_OP_MULTIPLY:
        return a * b;
    case PARRUN_OP_NEGATE:
        return -a;
    case PARRUN_OP_ABS:
        return is_negative ? -a : a;
    case PARRUN_OP_MIN:
        return is_less ? a : b;
    case PARRUN_OP_MAX:
        return is_less ? b : a;
    case PARRUN_OP_REMAINDER:
        if (b == 0 || (is_signed && b == UINT64_MAX)) {
            return 0;
        }
        return is_signed ? (uint64_t)((int64_t)a % (int64_t)b) : a % b;
    case PARRUN_OP_AND:
        return a & b;
    case PARRUN_OP_OR:
        return a | b;
    case PARRUN_OP_XOR:
        return a ^ b;
    case PARRUN_OP_NOT:
        return ~a;
    case PARRUN_OP_SHIFT_LEFT:
        return a << (b & 63);
    case PARRUN_OP_SHIFT_RIGHT:
        return is_negative ? ~(~a >> (b & 63)) : a >> (b & 63);
    case PARRUN_OP_LESS:
        return is_less;
    case PARRUN_OP_LESS_EQUAL:
        return is_less || a == b;
    case PARRUN_OP_EQUAL:
        return a == b;
    default:
        return a != b;
    }
}

static double real_result(parrun_opcode opcode, double a, double b) {
    static double (*const functions[PARRUN_OP_TANH + 1])(double) = {
        [PARRUN_OP_ABS] = fabs,   [PARRUN_OP_FLOOR] = floor, [PARRUN_OP_CEIL] = ceil,
        [PARRUN_OP_ROUND] = rint, [PARRUN_OP_SQRT] = sqrt,   [PARRUN_OP_EXP] = exp,
        [PARRUN_OP_LOG] = log,    [PARRUN_OP_LOG2] = log2,   [PARRUN_OP_LOG10] = log10,
        [PARRUN_OP_SIN] = sin,    [PARRUN_OP_COS] = cos,     [PARRUN_OP_TAN] = tan,
        [PARRUN_OP_TANH] = tanh};
    switch (opcode) {
    case PARRUN_OP_ADD:
        return a + b;
    case PARRUN_OP_SUBTRACT:
        return a - b;
    case PARRUN_OP_MULTIPLY:
        return a * b;
    case PARRUN_OP_DIVIDE:
        return a / b;
    case PARRUN_OP_NEGATE:
        return -a;
    case PARRUN_OP_MIN:
        return a < b || isnan(a) ? a : b;
    case PARRUN_OP_MAX:
        return a > b || isnan(a) ? a : b;
    case PARRUN_OP_REMAINDER:
        return fmod(a, b);
    case PARRUN_OP_POW:
        return pow(a, b);
    case PARRUN_OP_ATAN2:
        return atan2(a, b);
    case PARRUN_OP_LESS:
        return a < b;
    case PARRUN_OP_LESS_EQUAL:
        return a <= b;
    case PARRUN_OP_EQUAL:
        return a == b;
    case PARRUN_OP_NOT_EQUAL:
        return a != b;
    default:
        return functions[opcode](a);
    }
}

static uint64_t from_real(parrun_lane lane, double value) {
    if (parrun_lane_is_float(lane)) {
        return parrun_bits_of(lane == PARRUN_LANE_F32 ? (float)value : value);
    }
    if (!(value >= -0x1p63 && value < 0x1p64)) {
        return 0;
    }
    return wrap(lane, value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value);
}

static uint64_t from_integer(parrun_lane lane, bool is_signed, uint64_t value) {
    if (lane == PARRUN_LANE_F32) {
        return parrun_bits_of(is_signed ? (float)(int64_t)value : (float)value);
    }
    if (lane == PARRUN_LANE_F64) {
        return parrun_bits_of(is_signed ? (double)(int64_t)value : (double)value);
    }
    return wrap(lane, value);
}

uint64_t parrun_fold(const parrun_node *nodes, parrun_node node) {
    const parrun_opcode opcode = (parrun_opcode)node.opcode;
    const parrun_lane from = (parrun_lane)nodes[node.a].lane;
    const parrun_lane to = (parrun_lane)node.lane;
    const uint64_t a = nodes[node.a].bits;
    const uint64_t b = nodes[node.b].bits;
    if (parrun_lane_is_float(from)) {
        const double real = parrun_real_of(a);
        return from_real(
            to, opcode == PARRUN_OP_CONVERT ? real : real_result(opcode, real, parrun_real_of(b)));
    }
    const bool is_signed = parrun_lane_is_signed(from);
    return from_integer(to, is_signed,
                        opcode == PARRUN_OP_CONVERT ? a : integer_result(opcode, is_signed, a, b));
}
