/* Ranking a step's kept rows without subgroup operations: each sets a bit in shared memory, and
 * counts the bits before its own. Rows past the chunk's end come last, so they disturb no rank. */
#include "query/gpu/shader.h"

#define STEP_WORDS (PARRUN_STEP_ROWS / 32U)

/* With three sets in turn, one can be cleared while others are in use, and a step needs only one
 * barrier. */
#define SETS 3U

parrun_spirv_id parrun_numbering_word(parrun_shader *shader, uint32_t numbering) {
    const parrun_spirv_id start = parrun_word_by(
        shader, SpvOpIMul, shader->constants[PARRUN_CONSTANT_MOST_GROUPS], numbering);
    return parrun_word_by(shader, SpvOpIAdd,
                          parrun_word_op(shader, SpvOpIAdd, start, shader->group),
                          PARRUN_MAX_NUMBERINGS * PARRUN_HEADER_WORDS);
}

static void clear(parrun_shader *shader, parrun_spirv_id bits, parrun_spirv_id first,
                  uint32_t count) {
    parrun_spirv_branch has_word = parrun_spirv_if(
        &shader->module,
        parrun_shader_test(shader, SpvOpULessThan, shader->invocation, parrun_word(shader, count)));
    const parrun_spirv_id index = parrun_word_op(shader, SpvOpIAdd, first, shader->invocation);
    parrun_spirv_store(&shader->module, parrun_shared_word(shader, bits, index),
                       parrun_word(shader, 0));
    parrun_spirv_end_if(&shader->module, &has_word);
}

void parrun_ranks_start(parrun_shader *shader, uint32_t numbering) {
    const parrun_spirv_id before = parrun_word_load(
        shader, parrun_ledger_word(shader, parrun_numbering_word(shader, numbering)));
    shader->kept_before[numbering] = parrun_spirv_local(&shader->module, shader->word, before);
    shader->kept_bits[numbering] = parrun_shared_array(shader, SETS * STEP_WORDS);
    clear(shader, shader->kept_bits[numbering], parrun_word(shader, 0), SETS * STEP_WORDS);
    parrun_spirv_barrier(&shader->module);
}

static parrun_spirv_id set_start(parrun_shader *shader, uint32_t steps_ahead) {
    const parrun_spirv_id step = parrun_word_by(shader, SpvOpIAdd, shader->step, steps_ahead);
    return parrun_word_by(shader, SpvOpIMul, parrun_word_by(shader, SpvOpUMod, step, SETS),
                          STEP_WORDS);
}

static parrun_spirv_id add_bits(parrun_shader *shader, parrun_spirv_id sum, parrun_spirv_id bits) {
    return parrun_word_op(shader, SpvOpIAdd, sum,
                          PARRUN_SPIRV_VALUE(&shader->module, SpvOpBitCount, shader->word, bits));
}

const parrun_quad *parrun_ranks_of(parrun_shader *shader, uint32_t numbering, parrun_node_id kept) {
    parrun_spirv *module = &shader->module;
    parrun_quad *ranks = &shader->ranks[numbering];
    if (ranks->row[0] != 0) {
        return ranks;
    }
    const parrun_spirv_id zero = parrun_word(shader, 0);
    parrun_spirv_id own = zero;
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        own = parrun_word_op(shader, SpvOpBitwiseOr, own,
                             parrun_shader_select(shader, PARRUN_LANE_U32,
                                                  shader->values[kept].row[row],
                                                  parrun_word(shader, 1U << row), zero));
    }
    const parrun_spirv_id bits = shader->kept_bits[numbering];
    const parrun_spirv_id start = set_start(shader, 0);
    const parrun_spirv_id first_bit =
        parrun_word_by(shader, SpvOpIMul, shader->invocation, PARRUN_QUAD);
    const parrun_spirv_id own_word = parrun_word_by(shader, SpvOpShiftRightLogical, first_bit, 5);
    const parrun_spirv_id own_bit = parrun_word_by(shader, SpvOpBitwiseAnd, first_bit, 31);
    const parrun_spirv_id pointer =
        parrun_shared_word(shader, bits, parrun_word_op(shader, SpvOpIAdd, start, own_word));
    PARRUN_SPIRV_VALUE(module, SpvOpAtomicOr, shader->word, pointer,
                       parrun_word(shader, SpvScopeWorkgroup), zero,
                       parrun_word_op(shader, SpvOpShiftLeftLogical, own, own_bit));
    parrun_spirv_barrier(module);
    clear(shader, bits, set_start(shader, SETS - 1), STEP_WORDS);

    parrun_spirv_id total = parrun_word_load(shader, shader->kept_before[numbering]);
    parrun_spirv_id before = total;
    for (uint32_t i = 0; i < STEP_WORDS; i++) {
        const parrun_spirv_id index = parrun_word_by(shader, SpvOpIAdd, start, i);
        const parrun_spirv_id is_own =
            parrun_shader_test(shader, SpvOpIEqual, own_word, parrun_word(shader, i));
        before = parrun_shader_select(shader, PARRUN_LANE_U32, is_own, total, before);
        total = add_bits(shader, total,
                         parrun_word_load(shader, parrun_shared_word(shader, bits, index)));
    }
    parrun_spirv_store(module, shader->kept_before[numbering], total);
    before = add_bits(shader, before,
                      PARRUN_SPIRV_VALUE(module, SpvOpBitFieldUExtract, shader->word,
                                         parrun_word_load(shader, pointer), zero, own_bit));
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        ranks->row[row] =
            add_bits(shader, before, parrun_word_by(shader, SpvOpBitwiseAnd, own, (1U << row) - 1));
    }
    return ranks;
}
