/* Each operation of a program, as SPIR-V for one row. */
#include "query/gpu/shader.h"
#include "spirv/maths.h"

/* One instruction, for each class of operand. SpvOpNop where it takes more. */
static const struct {
    uint16_t on_bools, on_unsigned, on_signed, on_floats;
} instructions[PARRUN_OP_SELECT + 1] = {
    [PARRUN_OP_ADD] = {SpvOpNop, SpvOpIAdd, SpvOpIAdd, SpvOpFAdd},
    [PARRUN_OP_SUBTRACT] = {SpvOpNop, SpvOpISub, SpvOpISub, SpvOpFSub},
    [PARRUN_OP_MULTIPLY] = {SpvOpNop, SpvOpIMul, SpvOpIMul, SpvOpFMul},
    [PARRUN_OP_NEGATE] = {SpvOpNop, SpvOpSNegate, SpvOpSNegate, SpvOpNop},
    [PARRUN_OP_AND] = {SpvOpLogicalAnd, SpvOpBitwiseAnd, SpvOpBitwiseAnd, SpvOpNop},
    [PARRUN_OP_OR] = {SpvOpLogicalOr, SpvOpBitwiseOr, SpvOpBitwiseOr, SpvOpNop},
    [PARRUN_OP_XOR] = {SpvOpLogicalNotEqual, SpvOpBitwiseXor, SpvOpBitwiseXor, SpvOpNop},
    [PARRUN_OP_NOT] = {SpvOpLogicalNot, SpvOpNot, SpvOpNot, SpvOpNop},
    [PARRUN_OP_SHIFT_LEFT] = {SpvOpNop, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical, SpvOpNop},
    [PARRUN_OP_SHIFT_RIGHT] = {SpvOpNop, SpvOpShiftRightLogical, SpvOpShiftRightArithmetic,
                               SpvOpNop},
    [PARRUN_OP_LESS] = {SpvOpNop, SpvOpULessThan, SpvOpSLessThan, SpvOpFOrdLessThan},
    [PARRUN_OP_LESS_EQUAL] = {SpvOpNop, SpvOpULessThanEqual, SpvOpSLessThanEqual,
                              SpvOpFOrdLessThanEqual},
    [PARRUN_OP_EQUAL] = {SpvOpNop, SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual},
    [PARRUN_OP_NOT_EQUAL] = {SpvOpNop, SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual}};

static const uint8_t maths_functions[PARRUN_OP_ATAN2 + 1] = {
    [PARRUN_OP_MIN] = PARRUN_MATHS_MIN,        [PARRUN_OP_MAX] = PARRUN_MATHS_MAX,
    [PARRUN_OP_REMAINDER] = PARRUN_MATHS_FMOD, [PARRUN_OP_DIVIDE] = PARRUN_MATHS_DIVIDE,
    [PARRUN_OP_FLOOR] = PARRUN_MATHS_FLOOR,    [PARRUN_OP_CEIL] = PARRUN_MATHS_CEIL,
    [PARRUN_OP_ROUND] = PARRUN_MATHS_ROUND,    [PARRUN_OP_SQRT] = PARRUN_MATHS_SQRT,
    [PARRUN_OP_EXP] = PARRUN_MATHS_EXP,        [PARRUN_OP_LOG] = PARRUN_MATHS_LOG,
    [PARRUN_OP_LOG2] = PARRUN_MATHS_LOG2,      [PARRUN_OP_LOG10] = PARRUN_MATHS_LOG10,
    [PARRUN_OP_SIN] = PARRUN_MATHS_SIN,        [PARRUN_OP_COS] = PARRUN_MATHS_COS,
    [PARRUN_OP_TAN] = PARRUN_MATHS_TAN,        [PARRUN_OP_TANH] = PARRUN_MATHS_TANH,
    [PARRUN_OP_POW] = PARRUN_MATHS_POW,        [PARRUN_OP_ATAN2] = PARRUN_MATHS_ATAN2};

static parrun_spirv_id unary(parrun_shader *shader, SpvOp op, parrun_lane lane, parrun_spirv_id a) {
    return PARRUN_SPIRV_VALUE(&shader->module, op, parrun_shader_type(shader, lane), a);
}

parrun_spirv_id parrun_shader_convert(parrun_shader *shader, parrun_lane from, parrun_lane to,
                                      parrun_spirv_id value) {
    const bool to_float = parrun_lane_is_float(to);
    if (from == PARRUN_LANE_BOOL) {
        const parrun_spirv_id one =
            parrun_shader_constant(shader, to, to_float ? parrun_bits_of(1) : 1);
        return parrun_shader_select(shader, to, value, one, parrun_shader_constant(shader, to, 0));
    }
    if (parrun_lane_is_float(from) != to_float) {
        const bool is_signed = parrun_lane_is_signed(to_float ? from : to);
        const SpvOp op = to_float ? (is_signed ? SpvOpConvertSToF : SpvOpConvertUToF)
                                  : (is_signed ? SpvOpConvertFToS : SpvOpConvertFToU);
        return unary(shader, op, to, value);
    }
    if (parrun_lane_is_wide(from) == parrun_lane_is_wide(to)) {
        return value;
    }
    if (from == PARRUN_LANE_I32) {
        /* By words, because Mesa 22.3 loses the sign in a remainder of what OpSConvert widens. */
        parrun_spirv_id words[2];
        parrun_words_split(shader, from, value, words, 2);
        return parrun_words_join(shader, to, words);
    }
    return unary(shader, to_float ? SpvOpFConvert : SpvOpUConvert, to, value);
}

/* By its bits, since a compiler may assume that no float is NaN. */
parrun_spirv_id parrun_shader_is_nan(parrun_shader *shader, parrun_lane lane,
                                     parrun_spirv_id value) {
    const bool is_wide = lane == PARRUN_LANE_F64;
    const parrun_lane bits_lane = is_wide ? PARRUN_LANE_U64 : PARRUN_LANE_U32;
    const parrun_spirv_id bits = unary(shader, SpvOpBitcast, bits_lane, value);
    const parrun_spirv_id magnitude = PARRUN_SPIRV_VALUE(
        &shader->module, SpvOpBitwiseAnd, parrun_shader_type(shader, bits_lane), bits,
        parrun_shader_constant(shader, bits_lane, is_wide ? INT64_MAX : INT32_MAX));
    const uint64_t infinity = is_wide ? UINT64_C(0x7FF) << 52 : UINT64_C(0xFF) << 23;
    return parrun_shader_test(shader, SpvOpUGreaterThan, magnitude,
                              parrun_shader_constant(shader, bits_lane, infinity));
}

/* On the bits too, so that a zero's sign changes without float controls. */
static parrun_spirv_id change_sign(parrun_shader *shader, parrun_opcode opcode, parrun_lane lane,
                                   parrun_spirv_id value) {
    parrun_spirv_id words[2];
    parrun_words_split(shader, lane, value, words, 2);
    parrun_spirv_id *top = &words[lane == PARRUN_LANE_F64];
    *top = opcode == PARRUN_OP_ABS ? parrun_word_by(shader, SpvOpBitwiseAnd, *top, INT32_MAX)
                                   : parrun_word_by(shader, SpvOpBitwiseXor, *top, 1U << 31);
    return parrun_words_join(shader, lane, words);
}

static parrun_spirv_id magnitude(parrun_shader *shader, parrun_lane lane, parrun_spirv_id value) {
    if (!parrun_lane_is_signed(lane)) {
        return value;
    }
    return PARRUN_SPIRV_GLSL(&shader->module, parrun_shader_type(shader, lane), GLSLstd450SAbs,
                             value);
}

/* Vulkan leaves a remainder undefined where an operand is negative or the divisor is 0. */
static parrun_spirv_id remainder_of(parrun_shader *shader, parrun_lane lane, parrun_spirv_id a,
                                    parrun_spirv_id b) {
    const parrun_spirv_id type = parrun_shader_type(shader, lane);
    const parrun_spirv_id one = parrun_shader_constant(shader, lane, 1);
    const parrun_spirv_id divisor =
        PARRUN_SPIRV_GLSL(&shader->module, type, GLSLstd450UMax, magnitude(shader, lane, b), one);
    const parrun_spirv_id rest =
        PARRUN_SPIRV_VALUE(&shader->module, SpvOpUMod, type, magnitude(shader, lane, a), divisor);
    if (!parrun_lane_is_signed(lane)) {
        return rest;
    }
    const parrun_spirv_id is_negative =
        parrun_shader_test(shader, SpvOpSLessThan, a, parrun_shader_constant(shader, lane, 0));
    return parrun_shader_select(shader, lane, is_negative, unary(shader, SpvOpSNegate, lane, rest),
                                rest);
}

static parrun_spirv_id integer_function(parrun_shader *shader, parrun_opcode opcode,
                                        parrun_lane lane, parrun_spirv_id a, parrun_spirv_id b) {
    const bool is_signed = parrun_lane_is_signed(lane);
    if (opcode == PARRUN_OP_ABS) {
        return magnitude(shader, lane, a);
    }
    if (opcode == PARRUN_OP_REMAINDER) {
        return remainder_of(shader, lane, a, b);
    }
    const uint32_t function = opcode == PARRUN_OP_MIN
                                  ? (is_signed ? GLSLstd450SMin : GLSLstd450UMin)
                                  : (is_signed ? GLSLstd450SMax : GLSLstd450UMax);
    return PARRUN_SPIRV_GLSL(&shader->module, parrun_shader_type(shader, lane), function, a, b);
}

static SpvOp instruction_for(parrun_opcode opcode, parrun_lane lane) {
    if (parrun_lane_is_float(lane)) {
        return (SpvOp)instructions[opcode].on_floats;
    }
    if (lane == PARRUN_LANE_BOOL) {
        return (SpvOp)instructions[opcode].on_bools;
    }
    return (SpvOp)(parrun_lane_is_signed(lane) ? instructions[opcode].on_signed
                                               : instructions[opcode].on_unsigned);
}

parrun_spirv_id parrun_shader_node(parrun_shader *shader, const parrun_node *node, uint32_t row) {
    const parrun_opcode opcode = (parrun_opcode)node->opcode;
    const parrun_lane lane = (parrun_lane)node->lane;
    const parrun_lane from = (parrun_lane)shader->program->nodes[node->a].lane;
    const parrun_spirv_id a = shader->values[node->a].row[row];
    const parrun_spirv_id b = shader->values[node->b].row[row];
    if (opcode == PARRUN_OP_CONSTANT) {
        return parrun_shader_constant(shader, lane, node->bits);
    }
    if (opcode == PARRUN_OP_CONVERT) {
        return parrun_shader_convert(shader, from, lane, a);
    }
    if (opcode == PARRUN_OP_SELECT) {
        return parrun_shader_select(shader, lane, a, b, shader->values[node->c].row[row]);
    }
    if (parrun_lane_is_float(from) && node->a == node->b &&
        (opcode == PARRUN_OP_EQUAL || opcode == PARRUN_OP_NOT_EQUAL)) {
        const parrun_spirv_id is_nan = parrun_shader_is_nan(shader, from, a);
        return opcode == PARRUN_OP_EQUAL ? unary(shader, SpvOpLogicalNot, lane, is_nan) : is_nan;
    }
    const SpvOp instruction = instruction_for(opcode, from);
    if (instruction != SpvOpNop) {
        return parrun_spirv_value(&shader->module, instruction, parrun_shader_type(shader, lane),
                                  (const uint32_t[]){a, b}, node->b != 0 ? 2 : 1);
    }
    if (!parrun_lane_is_float(lane)) {
        return integer_function(shader, opcode, lane, a, b);
    }
    if (opcode == PARRUN_OP_ABS || opcode == PARRUN_OP_NEGATE) {
        return change_sign(shader, opcode, lane, a);
    }
    return parrun_spirv_maths(&shader->module, (parrun_maths_function)maths_functions[opcode],
                              lane == PARRUN_LANE_F64 ? 64 : 32, a, b);
}
