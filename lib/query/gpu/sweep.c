/* The loop over a group's tile, and the reading of its rows. */
#include "port/util.h"
#include "query/gpu/shader.h"

/* Checking for the chunk's end slows a light pass, so its other steps get a loop without checks. */
#define LIGHT_WORK 64U

typedef struct sweep {
    void (*consume)(parrun_shader *shader, const parrun_quad *mask, void *user);
    void *user;
    parrun_spirv_id first_quad, stride; /* the invocation's quads */
} sweep;

/* A quad has as many words as an element has bytes. */
static uint32_t quad_words(parrun_type type) {
    return (uint32_t)parrun_type_size(type);
}

uint32_t parrun_vector_words(parrun_type type) {
    return (uint32_t)parrun_min(quad_words(type), 4);
}

parrun_spirv_id parrun_shader_row(parrun_shader *shader, uint32_t row) {
    return parrun_word_by(shader, SpvOpIAdd,
                          parrun_word_by(shader, SpvOpIMul, shader->quad, PARRUN_QUAD), row);
}

parrun_spirv_id parrun_shader_exists(parrun_shader *shader, uint32_t row) {
    return parrun_shader_test(shader, SpvOpULessThan, parrun_shader_row(shader, row),
                              shader->constants[PARRUN_CONSTANT_ROWS]);
}

static parrun_spirv_id packed_start(parrun_shader *shader, uint32_t input) {
    uint32_t words = 0;
    for (uint32_t i = 0; i < input; i++) {
        words += shader->layout->inputs >> i & 1 ? quad_words(shader->program->inputs[i].type) : 0;
    }
    return parrun_word_by(shader, SpvOpIMul, shader->constants[PARRUN_CONSTANT_MOST_QUADS], words);
}

/* A read past the chunk's end is harmless under robust buffer access, and its rows are masked. */
static void read_quad(parrun_shader *shader, uint32_t input, parrun_spirv_id *words) {
    parrun_spirv *module = &shader->module;
    const parrun_type type = shader->program->inputs[input].type;
    const bool is_packed = (shader->kind & PARRUN_SHADER_PACKED) != 0;
    const uint32_t width = is_packed ? 1 : parrun_vector_words(type);
    const parrun_spirv_id element =
        width > 1 ? parrun_spirv_vector(module, shader->word, width) : shader->word;
    parrun_spirv_id first =
        parrun_word_by(shader, SpvOpIMul, shader->quad, quad_words(type) / width);
    if (is_packed) {
        first = parrun_word_op(shader, SpvOpIAdd, first, packed_start(shader, input));
    }
    for (uint32_t at = 0; at < quad_words(type); at += width) {
        const parrun_spirv_id index = parrun_word_by(shader, SpvOpIAdd, first, at / width);
        const parrun_spirv_id vector = parrun_spirv_load(
            module, element,
            PARRUN_SPIRV_ACCESS(module, SpvStorageClassStorageBuffer, element,
                                shader->inputs[input], parrun_word(shader, 0), index));
        for (uint32_t i = 0; i < width; i++) {
            words[at + i] =
                width > 1 ? parrun_word_op(shader, SpvOpCompositeExtract, vector, i) : vector;
        }
    }
}

static void load(parrun_shader *shader, const parrun_node *node, parrun_quad *value) {
    const parrun_type type = shader->program->inputs[node->bits].type;
    const uint32_t bytes = (uint32_t)parrun_type_size(type);
    const uint32_t part = node->opcode == PARRUN_OP_LOAD_IMAGINARY ? bytes / 2 : 0;
    const bool is_signed = type == PARRUN_I8 || type == PARRUN_I16;
    parrun_spirv_id words[16] = {0};
    read_quad(shader, (uint32_t)node->bits, words);
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        const uint32_t byte = row * bytes + part;
        value->row[row] =
            bytes >= 4
                ? parrun_words_join(shader, (parrun_lane)node->lane, &words[byte / 4])
                : PARRUN_SPIRV_VALUE(
                      &shader->module, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract,
                      shader->word, words[byte / 4], parrun_word(shader, byte % 4 * 8),
                      parrun_word(shader, bytes * 8));
    }
}

/* Makes numbers within the chunk into numbers within the stream. */
static void number_rows(parrun_shader *shader, const parrun_node *node, parrun_quad *value) {
    const parrun_lane lane = (parrun_lane)node->lane;
    const bool is_rank = node->opcode == PARRUN_OP_RANK;
    const uint32_t numbering = (uint32_t)node->bits;
    parrun_spirv_id words[2];
    for (uint32_t i = 0; i < 2; i++) {
        const parrun_spirv_id index = parrun_word(shader, numbering * PARRUN_HEADER_WORDS + i);
        words[i] = is_rank ? parrun_word_load(shader, parrun_ledger_word(shader, index))
                           : shader->constants[PARRUN_CONSTANT_FIRST_ROW_LOW + i];
    }
    const parrun_spirv_id before = parrun_words_join(shader, lane, words);
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        const parrun_spirv_id within = is_rank
                                           ? parrun_ranks_of(shader, numbering, node->a)->row[row]
                                           : parrun_shader_row(shader, row);
        value->row[row] =
            PARRUN_SPIRV_VALUE(&shader->module, SpvOpIAdd, parrun_shader_type(shader, lane), before,
                               parrun_shader_convert(shader, PARRUN_LANE_U32, lane, within));
    }
}

static void evaluate(parrun_shader *shader) {
    memset(shader->ranks, 0, sizeof shader->ranks);
    for (uint32_t id = 1; id < shader->program->node_count; id++) {
        const parrun_node *node = &shader->program->nodes[id];
        if (!shader->needed[id]) {
            continue;
        }
        if (node->opcode == PARRUN_OP_LOAD || node->opcode == PARRUN_OP_LOAD_IMAGINARY) {
            load(shader, node, &shader->values[id]);
        } else if (node->opcode == PARRUN_OP_INDEX || node->opcode == PARRUN_OP_RANK) {
            number_rows(shader, node, &shader->values[id]);
        } else {
            for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
                shader->values[id].row[row] = parrun_shader_node(shader, node, row);
            }
        }
    }
}

static void write_steps(parrun_shader *shader, const sweep *self, parrun_spirv_id first,
                        parrun_spirv_id end, bool may_pass_end) {
    const parrun_spirv_loop loop =
        parrun_spirv_for(&shader->module, first, end, parrun_word(shader, 1));
    shader->step = loop.index;
    shader->may_pass_end = may_pass_end;
    shader->quad = parrun_word_op(shader, SpvOpIAdd, self->first_quad,
                                  parrun_word_op(shader, SpvOpIMul, loop.index, self->stride));
    evaluate(shader);
    parrun_quad mask = shader->values[shader->pass->mask];
    for (uint32_t row = 0; row < PARRUN_QUAD && may_pass_end; row++) {
        const parrun_spirv_id exists = parrun_shader_exists(shader, row);
        mask.row[row] = mask.row[row] != 0
                            ? parrun_shader_test(shader, SpvOpLogicalAnd, mask.row[row], exists)
                            : exists;
    }
    self->consume(shader, &mask, self->user);
    parrun_spirv_end_loop(&shader->module, &loop);
}

/* The group's steps that `rows` more rows fill. */
static parrun_spirv_id steps_in(parrun_shader *shader, parrun_spirv_id rows) {
    const parrun_spirv_id stride = shader->constants[PARRUN_CONSTANT_STEP_STRIDE];
    const parrun_spirv_id all = parrun_word_by(shader, SpvOpUDiv, rows, PARRUN_STEP_ROWS);
    const parrun_spirv_id rounded_up =
        parrun_word_by(shader, SpvOpISub, parrun_word_op(shader, SpvOpIAdd, all, stride), 1);
    return PARRUN_SPIRV_GLSL(&shader->module, shader->word, GLSLstd450UMin,
                             parrun_word_op(shader, SpvOpUDiv, rounded_up, stride),
                             shader->constants[PARRUN_CONSTANT_STEPS]);
}

void parrun_shader_sweep(parrun_shader *shader,
                         void (*consume)(parrun_shader *shader, const parrun_quad *mask,
                                         void *user),
                         void *user) {
    const parrun_spirv_id steps_before = parrun_word_op(
        shader, SpvOpIMul, shader->group, shader->constants[PARRUN_CONSTANT_GROUP_STRIDE]);
    const parrun_spirv_id rows_left =
        parrun_word_op(shader, SpvOpISub, shader->constants[PARRUN_CONSTANT_ROWS],
                       parrun_word_by(shader, SpvOpIMul, steps_before, PARRUN_STEP_ROWS));
    const sweep self = {
        consume, user,
        parrun_word_op(shader, SpvOpIAdd, shader->invocation,
                       parrun_word_by(shader, SpvOpIMul, steps_before, PARRUN_GROUP_SIZE)),
        parrun_word_by(shader, SpvOpIMul, shader->constants[PARRUN_CONSTANT_STEP_STRIDE],
                       PARRUN_GROUP_SIZE)};
    for (uint32_t i = 0; i < PARRUN_MAX_NUMBERINGS; i++) {
        if (shader->layout->numberings >> i & 1) {
            parrun_ranks_start(shader, i);
        }
    }
    parrun_spirv_id done = parrun_word(shader, 0);
    if (shader->pass->work <= LIGHT_WORK) {
        const parrun_spirv_id whole = steps_in(shader, rows_left);
        write_steps(shader, &self, done, whole, false);
        done = whole;
    }
    write_steps(
        shader, &self, done,
        steps_in(shader, parrun_word_by(shader, SpvOpIAdd, rows_left, PARRUN_STEP_ROWS - 1)), true);
}
