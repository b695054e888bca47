/* Small pieces of code on words and lanes. */
#include "query/gpu/shader.h"

parrun_spirv_id parrun_shader_type(parrun_shader *shader, parrun_lane lane) {
    const uint32_t bits = parrun_lane_is_wide(lane) ? 64 : 32;
    if (lane == PARRUN_LANE_BOOL) {
        return parrun_spirv_bool(&shader->module);
    }
    return parrun_lane_is_float(lane) ? parrun_spirv_float(&shader->module, bits)
                                      : parrun_spirv_uint(&shader->module, bits);
}

parrun_spirv_id parrun_word(parrun_shader *shader, uint32_t value) {
    return parrun_spirv_u32(&shader->module, value);
}

parrun_spirv_id parrun_word_op(parrun_shader *shader, SpvOp op, parrun_spirv_id a,
                               parrun_spirv_id b) {
    return PARRUN_SPIRV_VALUE(&shader->module, op, shader->word, a, b);
}

parrun_spirv_id parrun_word_by(parrun_shader *shader, SpvOp op, parrun_spirv_id a, uint32_t b) {
    return parrun_word_op(shader, op, a, parrun_word(shader, b));
}

parrun_spirv_id parrun_shader_test(parrun_shader *shader, SpvOp op, parrun_spirv_id a,
                                   parrun_spirv_id b) {
    return PARRUN_SPIRV_VALUE(&shader->module, op, parrun_spirv_bool(&shader->module), a, b);
}

parrun_spirv_id parrun_shader_select(parrun_shader *shader, parrun_lane lane,
                                     parrun_spirv_id condition, parrun_spirv_id then,
                                     parrun_spirv_id otherwise) {
    if (condition == 0) {
        return then;
    }
    return PARRUN_SPIRV_VALUE(&shader->module, SpvOpSelect, parrun_shader_type(shader, lane),
                              condition, then, otherwise);
}

parrun_spirv_id parrun_shader_constant(parrun_shader *shader, parrun_lane lane, uint64_t bits) {
    switch (lane) {
    case PARRUN_LANE_BOOL:
        return parrun_spirv_truth(&shader->module, bits != 0);
    case PARRUN_LANE_F32:
        return parrun_spirv_f32(&shader->module, (float)parrun_real_of(bits));
    case PARRUN_LANE_F64:
        return parrun_spirv_f64(&shader->module, parrun_real_of(bits));
    default:
        return parrun_lane_is_wide(lane) ? parrun_spirv_u64(&shader->module, bits)
                                         : parrun_word(shader, (uint32_t)bits);
    }
}

parrun_spirv_id parrun_words_join(parrun_shader *shader, parrun_lane lane,
                                  const parrun_spirv_id *words) {
    parrun_spirv *module = &shader->module;
    parrun_spirv_id bits = words[0];
    if (parrun_lane_is_wide(lane)) {
        bits = parrun_spirv_value(module, SpvOpCompositeConstruct,
                                  parrun_spirv_vector(module, shader->word, 2), words, 2);
    } else if (lane != PARRUN_LANE_F32) {
        return bits;
    }
    return PARRUN_SPIRV_VALUE(module, SpvOpBitcast, parrun_shader_type(shader, lane), bits);
}

void parrun_words_split(parrun_shader *shader, parrun_lane lane, parrun_spirv_id value,
                        parrun_spirv_id *words, uint32_t count) {
    parrun_spirv *module = &shader->module;
    parrun_spirv_id own[2] = {value, 0};
    const uint32_t own_count = parrun_lane_is_wide(lane) ? 2 : 1;
    if (own_count == 2) {
        const parrun_spirv_id pair = PARRUN_SPIRV_VALUE(
            module, SpvOpBitcast, parrun_spirv_vector(module, shader->word, 2), value);
        own[0] = parrun_word_op(shader, SpvOpCompositeExtract, pair, 0);
        own[1] = parrun_word_op(shader, SpvOpCompositeExtract, pair, 1);
    } else if (lane == PARRUN_LANE_F32) {
        own[0] = PARRUN_SPIRV_VALUE(module, SpvOpBitcast, shader->word, value);
    } else if (lane == PARRUN_LANE_BOOL) {
        own[0] = parrun_shader_convert(shader, lane, PARRUN_LANE_U32, value);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i < own_count) {
            words[i] = own[i];
        } else if (parrun_lane_is_signed(lane)) {
            words[i] = parrun_word_by(shader, SpvOpShiftRightArithmetic, words[i - 1], 31);
        } else {
            words[i] = parrun_word(shader, 0);
        }
    }
}

parrun_spirv_id parrun_ledger_word(parrun_shader *shader, parrun_spirv_id index) {
    return PARRUN_SPIRV_ACCESS(&shader->module, SpvStorageClassStorageBuffer, shader->word,
                               shader->ledger, parrun_word(shader, 0), index);
}

parrun_spirv_id parrun_shared_array(parrun_shader *shader, uint32_t words) {
    return parrun_spirv_global(&shader->module, SpvStorageClassWorkgroup,
                               parrun_spirv_array(&shader->module, shader->word, words));
}

parrun_spirv_id parrun_shared_word(parrun_shader *shader, parrun_spirv_id array,
                                   parrun_spirv_id index) {
    return PARRUN_SPIRV_ACCESS(&shader->module, SpvStorageClassWorkgroup, shader->word, array,
                               index);
}

parrun_spirv_id parrun_word_load(parrun_shader *shader, parrun_spirv_id pointer) {
    return parrun_spirv_load(&shader->module, shader->word, pointer);
}
