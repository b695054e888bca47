/* Stores: every row in its place, or the kept rows side by side. */
#include "query/gpu/shader.h"

#define MAX_ELEMENT_WORDS 4U

uint32_t parrun_output_words(const parrun_pass *pass) {
    return pass->mask != 0 ? 1 : parrun_vector_words(pass->type);
}

/* A row's element. One of less than a word has zeros above it. */
static void element_words(parrun_shader *shader, uint32_t row, parrun_spirv_id *words) {
    const parrun_pass *pass = shader->pass;
    const parrun_lane lane = (parrun_lane)shader->program->nodes[pass->value].lane;
    const uint32_t bytes = (uint32_t)parrun_type_size(pass->type);
    const uint32_t part_words = pass->imaginary != 0 ? bytes / 8 : (bytes + 3) / 4;
    parrun_words_split(shader, lane, shader->values[pass->value].row[row], words, part_words);
    if (pass->imaginary != 0) {
        parrun_words_split(shader, lane, shader->values[pass->imaginary].row[row],
                           words + part_words, part_words);
    }
    if (bytes < 4) {
        words[0] = parrun_word_by(shader, SpvOpBitwiseAnd, words[0], (1U << 8 * bytes) - 1);
    }
}

static parrun_spirv_id output_word(parrun_shader *shader, parrun_spirv_id index) {
    const uint32_t width = parrun_output_words(shader->pass);
    const parrun_spirv_id chain[] = {shader->output, parrun_word(shader, 0),
                                     parrun_word_by(shader, SpvOpUDiv, index, width),
                                     parrun_word_by(shader, SpvOpUMod, index, width)};
    return parrun_spirv_value(
        &shader->module, SpvOpAccessChain,
        parrun_spirv_pointer(&shader->module, SpvStorageClassStorageBuffer, shader->word), chain,
        width > 1 ? 4 : 3);
}

/* Other invocations may be writing the rest of the word. */
static void store_part_of_word(parrun_shader *shader, parrun_spirv_id position, uint32_t bytes,
                               parrun_spirv_id value) {
    const parrun_spirv_id pointer =
        output_word(shader, parrun_word_by(shader, SpvOpUDiv, position, 4 / bytes));
    const parrun_spirv_id shift = parrun_word_by(
        shader, SpvOpIMul, parrun_word_by(shader, SpvOpUMod, position, 4 / bytes), 8 * bytes);
    const parrun_spirv_id field = parrun_word_op(shader, SpvOpShiftLeftLogical,
                                                 parrun_word(shader, (1U << 8 * bytes) - 1), shift);
    const parrun_spirv_id scope = parrun_word(shader, SpvScopeDevice);
    const parrun_spirv_id relaxed = parrun_word(shader, 0);
    PARRUN_SPIRV_VALUE(&shader->module, SpvOpAtomicAnd, shader->word, pointer, scope, relaxed,
                       parrun_word_by(shader, SpvOpBitwiseXor, field, UINT32_MAX));
    PARRUN_SPIRV_VALUE(&shader->module, SpvOpAtomicOr, shader->word, pointer, scope, relaxed,
                       parrun_word_op(shader, SpvOpShiftLeftLogical, value, shift));
}

static void store_row(parrun_shader *shader, uint32_t row, parrun_spirv_id is_wanted,
                      parrun_spirv_id position) {
    const uint32_t bytes = (uint32_t)parrun_type_size(shader->pass->type);
    parrun_spirv_id words[MAX_ELEMENT_WORDS] = {0};
    element_words(shader, row, words);
    parrun_spirv_branch branch = parrun_spirv_if(&shader->module, is_wanted);
    if (bytes < 4) {
        store_part_of_word(shader, position, bytes, words[0]);
    }
    for (uint32_t i = 0; i < bytes / 4; i++) {
        const parrun_spirv_id index = parrun_word_by(
            shader, SpvOpIAdd, parrun_word_by(shader, SpvOpIMul, position, bytes / 4), i);
        parrun_spirv_store(&shader->module, output_word(shader, index), words[i]);
    }
    parrun_spirv_end_if(&shader->module, &branch);
}

static void store_quad(parrun_shader *shader) {
    parrun_spirv *module = &shader->module;
    const uint32_t bytes = (uint32_t)parrun_type_size(shader->pass->type);
    const uint32_t width = parrun_output_words(shader->pass);
    parrun_spirv_id words[PARRUN_QUAD * MAX_ELEMENT_WORDS] = {0};
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        parrun_spirv_id *word = &words[row * bytes / 4];
        const parrun_spirv_id earlier = *word;
        element_words(shader, row, word);
        if (earlier != 0) {
            *word = parrun_word_op(
                shader, SpvOpBitwiseOr, earlier,
                parrun_word_by(shader, SpvOpShiftLeftLogical, *word, row * bytes % 4 * 8));
        }
    }
    const parrun_spirv_id element =
        width > 1 ? parrun_spirv_vector(module, shader->word, width) : shader->word;
    const parrun_spirv_id first = parrun_word_by(shader, SpvOpIMul, shader->quad, bytes / width);
    for (uint32_t at = 0; at < bytes; at += width) {
        const parrun_spirv_id vector =
            width > 1
                ? parrun_spirv_value(module, SpvOpCompositeConstruct, element, words + at, width)
                : words[at];
        const parrun_spirv_id index = parrun_word_by(shader, SpvOpIAdd, first, at / width);
        parrun_spirv_store(module,
                           PARRUN_SPIRV_ACCESS(module, SpvStorageClassStorageBuffer, element,
                                               shader->output, parrun_word(shader, 0), index),
                           vector);
    }
}

static void store_in_place(parrun_shader *shader, const parrun_quad *mask, void *user) {
    (void)user;
    if (!shader->may_pass_end) {
        store_quad(shader);
        return;
    }
    parrun_spirv_branch is_whole = parrun_spirv_if(&shader->module, mask->row[PARRUN_QUAD - 1]);
    store_quad(shader);
    parrun_spirv_else(&shader->module, &is_whole);
    for (uint32_t row = 0; row < PARRUN_QUAD - 1; row++) {
        store_row(shader, row, mask->row[row], parrun_shader_row(shader, row));
    }
    parrun_spirv_end_if(&shader->module, &is_whole);
}

static void store_kept(parrun_shader *shader, const parrun_quad *mask, void *user) {
    (void)user;
    const parrun_quad *ranks = parrun_ranks_of(shader, shader->pass->numbering, shader->pass->mask);
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        store_row(shader, row, mask->row[row], ranks->row[row]);
    }
}

void parrun_shader_store(parrun_shader *shader) {
    parrun_shader_sweep(shader, shader->pass->mask != 0 ? store_kept : store_in_place, NULL);
}
