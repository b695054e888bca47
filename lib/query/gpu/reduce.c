/* Reductions: each invocation gathers its rows, and the group joins those in a fixed order. */
#include "query/gpu/shader.h"

#define MAX_GAUGE_WORDS 4U

typedef struct reduction {
    const parrun_record_layout *layout;
    parrun_lane real_lane;
    parrun_gauge first, end; /* the gauges of this sweep */
    parrun_spirv_id centre;
    parrun_spirv_id scale; /* of f32 distances */
    parrun_spirv_id shared;
    parrun_spirv_id variables[PARRUN_MAX_RECORD_WORDS];
} reduction;

static parrun_spirv_id real_op(parrun_shader *shader, const reduction *self, SpvOp op,
                               parrun_spirv_id a, parrun_spirv_id b) {
    return PARRUN_SPIRV_VALUE(&shader->module, op, parrun_shader_type(shader, self->real_lane), a,
                              b);
}

static uint32_t real_words(const reduction *self) {
    return self->real_lane == PARRUN_LANE_F64 ? 2 : 1;
}

static parrun_spirv_id as_word(parrun_shader *shader, parrun_spirv_id truth) {
    return truth != 0 ? parrun_shader_convert(shader, PARRUN_LANE_BOOL, PARRUN_LANE_U32, truth)
                      : parrun_word(shader, 1);
}

static void add_integers(parrun_shader *shader, parrun_spirv_id *total, const parrun_spirv_id *more,
                         uint32_t count) {
    parrun_spirv_id carry = 0;
    for (uint32_t i = 0; i < count; i++) {
        const parrun_spirv_id sum = parrun_word_op(shader, SpvOpIAdd, total[i], more[i]);
        parrun_spirv_id wraps = parrun_shader_test(shader, SpvOpULessThan, sum, more[i]);
        total[i] = sum;
        if (carry != 0) {
            total[i] = parrun_word_op(shader, SpvOpIAdd, sum, as_word(shader, carry));
            wraps = parrun_shader_test(shader, SpvOpLogicalOr, wraps,
                                       parrun_shader_test(shader, SpvOpULessThan, total[i], sum));
        }
        carry = wraps;
    }
}

/* Knuth's two-sum. `more` need not have an error of its own. */
static void add_reals(parrun_shader *shader, const reduction *self, parrun_spirv_id *total,
                      const parrun_spirv_id *more) {
    const uint32_t words = real_words(self);
    const parrun_spirv_id a = parrun_words_join(shader, self->real_lane, total);
    const parrun_spirv_id b = parrun_words_join(shader, self->real_lane, more);
    const parrun_spirv_id sum = real_op(shader, self, SpvOpFAdd, a, b);
    const parrun_spirv_id added = real_op(shader, self, SpvOpFSub, sum, a);
    const parrun_spirv_id from_a =
        real_op(shader, self, SpvOpFSub, a, real_op(shader, self, SpvOpFSub, sum, added));
    parrun_spirv_id error =
        real_op(shader, self, SpvOpFAdd, from_a, real_op(shader, self, SpvOpFSub, b, added));
    error = real_op(shader, self, SpvOpFAdd, error,
                    parrun_words_join(shader, self->real_lane, total + words));
    if (more[words] != 0) {
        error = real_op(shader, self, SpvOpFAdd, error,
                        parrun_words_join(shader, self->real_lane, more + words));
    }
    parrun_words_split(shader, self->real_lane, sum, total, words);
    parrun_words_split(shader, self->real_lane, error, total + words, words);
}

static void keep_greater(parrun_shader *shader, parrun_spirv_id *total, const parrun_spirv_id *more,
                         uint32_t count) {
    const parrun_lane lane = count == 2 ? PARRUN_LANE_U64 : PARRUN_LANE_U32;
    const parrun_spirv_id a = parrun_words_join(shader, lane, total);
    const parrun_spirv_id greater =
        PARRUN_SPIRV_GLSL(&shader->module, parrun_shader_type(shader, lane), GLSLstd450UMax, a,
                          parrun_words_join(shader, lane, more));
    parrun_words_split(shader, lane, greater, total, count);
}

static bool is_real(parrun_gauge gauge) {
    return gauge == PARRUN_GAUGE_REAL_SUM || gauge >= PARRUN_GAUGE_DISTANCES;
}

/* `total` and `more` are one gauge's words. */
static void join(parrun_shader *shader, const reduction *self, parrun_gauge gauge,
                 parrun_spirv_id *total, const parrun_spirv_id *more) {
    const uint32_t count = parrun_gauge_words(self->layout, gauge);
    if (is_real(gauge)) {
        add_reals(shader, self, total, more);
    } else if (gauge == PARRUN_GAUGE_LEAST || gauge == PARRUN_GAUGE_GREATEST) {
        keep_greater(shader, total, more, count);
    } else {
        add_integers(shader, total, more, count);
    }
}

static void key_of(parrun_shader *shader, parrun_lane lane, parrun_spirv_id value, bool is_reversed,
                   parrun_spirv_id *words) {
    const uint32_t count = parrun_lane_is_wide(lane) ? 2 : 1;
    const bool is_float = parrun_lane_is_float(lane);
    parrun_words_split(shader, lane, value, words, count);
    parrun_spirv_id flip = parrun_word(shader, 0);
    if (is_float) {
        flip = parrun_word_by(shader, SpvOpShiftRightArithmetic, words[count - 1], 31);
    }
    for (uint32_t i = 0; i < count; i++) {
        const bool has_sign = i == count - 1 && (is_float || parrun_lane_is_signed(lane));
        words[i] =
            parrun_word_op(shader, SpvOpBitwiseXor, words[i],
                           parrun_word_by(shader, SpvOpBitwiseOr, flip, has_sign ? 1U << 31 : 0));
        words[i] = parrun_word_by(shader, SpvOpBitwiseXor, words[i], is_reversed ? UINT32_MAX : 0);
        if (is_float) {
            words[i] = parrun_shader_select(shader, PARRUN_LANE_U32,
                                            parrun_shader_is_nan(shader, lane, value),
                                            parrun_word(shader, UINT32_MAX), words[i]);
        }
    }
}

static void square_of(parrun_shader *shader, parrun_lane lane, parrun_spirv_id value,
                      parrun_spirv_id *words) {
    parrun_spirv *module = &shader->module;
    if (parrun_lane_is_signed(lane)) {
        value = PARRUN_SPIRV_GLSL(module, shader->word, GLSLstd450SAbs, value);
    }
    const parrun_spirv_id pair =
        parrun_spirv_type(module, SpvOpTypeStruct, PARRUN_SPIRV_LIST(shader->word, shader->word));
    const parrun_spirv_id square =
        PARRUN_SPIRV_VALUE(module, SpvOpUMulExtended, pair, value, value);
    words[0] = parrun_word_op(shader, SpvOpCompositeExtract, square, 0);
    words[1] = parrun_word_op(shader, SpvOpCompositeExtract, square, 1);
    words[2] = parrun_word(shader, 0);
}

static void gather_integer_row(parrun_shader *shader, const reduction *self, parrun_gauge gauge,
                               uint32_t row, parrun_spirv_id is_in, parrun_spirv_id *total) {
    const parrun_lane lane = self->layout->lane;
    const parrun_spirv_id value = shader->values[shader->pass->value].row[row];
    const uint32_t count = parrun_gauge_words(self->layout, gauge);
    parrun_spirv_id words[MAX_GAUGE_WORDS] = {parrun_word(shader, 1)};
    if (gauge == PARRUN_GAUGE_INTEGER_SUM) {
        parrun_words_split(shader, lane, value, words, count);
    } else if (gauge == PARRUN_GAUGE_INTEGER_SQUARES) {
        square_of(shader, lane, value, words);
    } else if (gauge != PARRUN_GAUGE_COUNT) {
        key_of(shader, lane, value, gauge == PARRUN_GAUGE_LEAST, words);
    }
    for (uint32_t i = 0; i < count; i++) {
        words[i] =
            parrun_shader_select(shader, PARRUN_LANE_U32, is_in, words[i], parrun_word(shader, 0));
    }
    join(shader, self, gauge, total, words);
}

static parrun_spirv_id distance_of(parrun_shader *shader, const reduction *self,
                                   parrun_spirv_id value) {
    const parrun_lane lane = self->layout->lane;
    if (parrun_lane_is_float(lane)) {
        const parrun_spirv_id distance = real_op(shader, self, SpvOpFSub, value, self->centre);
        return self->scale != 0 ? real_op(shader, self, SpvOpFMul, distance, self->scale)
                                : distance;
    }
    /* A 64-bit integer does not fit an f64, but each of its words does. */
    parrun_spirv_id words[2];
    parrun_words_split(shader, lane, value, words, 2);
    const parrun_spirv_id low =
        parrun_shader_convert(shader, PARRUN_LANE_U32, self->real_lane, words[0]);
    words[0] = parrun_word(shader, 0);
    const parrun_spirv_id high = parrun_shader_convert(shader, lane, self->real_lane,
                                                       parrun_words_join(shader, lane, words));
    return real_op(shader, self, SpvOpFAdd, real_op(shader, self, SpvOpFSub, high, self->centre),
                   low);
}

/* Adding the quad plainly costs two roundings, and saves three compensated additions. */
static void gather_reals(parrun_shader *shader, const reduction *self, parrun_gauge gauge,
                         const parrun_quad *mask, parrun_spirv_id *total) {
    parrun_quad terms = shader->values[shader->pass->value];
    for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
        parrun_spirv_id term =
            gauge == PARRUN_GAUGE_REAL_SUM
                ? parrun_shader_convert(shader, self->layout->lane, self->real_lane, terms.row[row])
                : distance_of(shader, self, terms.row[row]);
        if (gauge == PARRUN_GAUGE_SQUARES) {
            term = real_op(shader, self, SpvOpFMul, term, term);
        }
        terms.row[row] = parrun_shader_select(shader, self->real_lane, mask->row[row], term,
                                              parrun_shader_constant(shader, self->real_lane, 0));
    }
    const parrun_spirv_id front = real_op(shader, self, SpvOpFAdd, terms.row[0], terms.row[1]);
    const parrun_spirv_id back = real_op(shader, self, SpvOpFAdd, terms.row[2], terms.row[3]);
    parrun_spirv_id words[MAX_GAUGE_WORDS] = {0};
    parrun_words_split(shader, self->real_lane, real_op(shader, self, SpvOpFAdd, front, back),
                       words, real_words(self));
    join(shader, self, gauge, total, words);
}

static void load_words(parrun_shader *shader, const reduction *self,
                       const parrun_spirv_id *pointers, parrun_spirv_id *words) {
    for (uint32_t i = self->layout->start[self->first]; i < self->layout->start[self->end]; i++) {
        words[i] = parrun_word_load(shader, pointers[i]);
    }
}

static void store_words(parrun_shader *shader, const reduction *self,
                        const parrun_spirv_id *pointers, const parrun_spirv_id *words) {
    for (uint32_t i = self->layout->start[self->first]; i < self->layout->start[self->end]; i++) {
        parrun_spirv_store(&shader->module, pointers[i], words[i]);
    }
}

static void gather(parrun_shader *shader, const parrun_quad *mask, void *user) {
    const reduction *self = user;
    parrun_spirv_id record[PARRUN_MAX_RECORD_WORDS] = {0};
    load_words(shader, self, self->variables, record);
    for (parrun_gauge gauge = self->first; gauge < self->end; gauge++) {
        parrun_spirv_id *total = record + self->layout->start[gauge];
        if (parrun_gauge_words(self->layout, gauge) == 0) {
            continue;
        }
        if (is_real(gauge)) {
            gather_reals(shader, self, gauge, mask, total);
            continue;
        }
        for (uint32_t row = 0; row < PARRUN_QUAD; row++) {
            gather_integer_row(shader, self, gauge, row, mask->row[row], total);
        }
    }
    store_words(shader, self, self->variables, record);
}

/* Where shared memory has an invocation's record. */
static void point_at(parrun_shader *shader, const reduction *self, parrun_spirv_id invocation,
                     parrun_spirv_id *pointers) {
    for (uint32_t i = self->layout->start[self->first]; i < self->layout->start[self->end]; i++) {
        pointers[i] = parrun_shared_word(
            shader, self->shared,
            parrun_word_by(shader, SpvOpIAdd, invocation, i * PARRUN_GROUP_SIZE));
    }
}

/* Joins each record in the lower half of those left with its partner in the upper half. */
static void halve(parrun_shader *shader, const reduction *self, parrun_spirv_id half,
                  const parrun_spirv_id *own) {
    parrun_spirv_id partner[PARRUN_MAX_RECORD_WORDS] = {0};
    parrun_spirv_id total[PARRUN_MAX_RECORD_WORDS] = {0};
    parrun_spirv_id more[PARRUN_MAX_RECORD_WORDS] = {0};
    parrun_spirv_branch is_lower = parrun_spirv_if(
        &shader->module, parrun_shader_test(shader, SpvOpULessThan, shader->invocation, half));
    point_at(shader, self, parrun_word_op(shader, SpvOpIAdd, shader->invocation, half), partner);
    load_words(shader, self, own, total);
    load_words(shader, self, partner, more);
    for (parrun_gauge gauge = self->first; gauge < self->end; gauge++) {
        const uint32_t start = self->layout->start[gauge];
        if (parrun_gauge_words(self->layout, gauge) > 0) {
            join(shader, self, gauge, total + start, more + start);
        }
    }
    store_words(shader, self, own, total);
    parrun_spirv_end_if(&shader->module, &is_lower);
    parrun_spirv_barrier(&shader->module);
}

/* Gives every invocation the group's totals for the gauges from `first` up to `end`. */
static void reduce_tile(parrun_shader *shader, reduction *self, parrun_gauge first,
                        parrun_gauge end, parrun_spirv_id *record) {
    parrun_spirv *module = &shader->module;
    parrun_spirv_id pointers[PARRUN_MAX_RECORD_WORDS] = {0};
    const parrun_spirv_id zero = parrun_word(shader, 0);
    self->first = first;
    self->end = end;
    for (uint32_t i = self->layout->start[first]; i < self->layout->start[end]; i++) {
        self->variables[i] = parrun_spirv_local(module, shader->word, zero);
    }
    parrun_shader_sweep(shader, gather, self);
    load_words(shader, self, self->variables, record);
    point_at(shader, self, shader->invocation, pointers);
    store_words(shader, self, pointers, record);
    parrun_spirv_barrier(module);
    for (uint32_t half = PARRUN_GROUP_SIZE / 2; half > 0; half /= 2) {
        halve(shader, self, parrun_word(shader, half), pointers);
    }
    point_at(shader, self, zero, pointers);
    load_words(shader, self, pointers, record);
}

/* See PARRUN_SCALE_PIVOT. */
static parrun_spirv_id scale_for(parrun_shader *shader, parrun_spirv_id least_key,
                                 parrun_spirv_id greatest_key) {
    parrun_spirv *module = &shader->module;
    const parrun_spirv_id key =
        PARRUN_SPIRV_GLSL(module, shader->word, GLSLstd450UMax, least_key, greatest_key);
    const parrun_spirv_id field =
        parrun_word_by(shader, SpvOpBitwiseAnd, key, PARRUN_EXPONENT_FIELD);
    const parrun_spirv_id most = parrun_word(shader, PARRUN_MOST_SCALED_FIELD);
    const parrun_spirv_id capped =
        PARRUN_SPIRV_GLSL(module, shader->word, GLSLstd450UMin, field, most);
    const parrun_spirv_id bits =
        parrun_word_op(shader, SpvOpISub, parrun_word(shader, PARRUN_SCALE_PIVOT), capped);
    return parrun_words_join(shader, PARRUN_LANE_F32, &bits);
}

static void find_spread(parrun_shader *shader, reduction *self, parrun_spirv_id *record) {
    const uint8_t *start = self->layout->start;
    const parrun_spirv_id count =
        parrun_shader_convert(shader, PARRUN_LANE_U32, self->real_lane, record[0]);
    const parrun_spirv_id sum =
        parrun_words_join(shader, self->real_lane, record + start[PARRUN_GAUGE_REAL_SUM]);
    self->centre = real_op(shader, self, SpvOpFDiv, sum, count);
    parrun_words_split(shader, self->real_lane, self->centre, record + start[PARRUN_GAUGE_CENTRE],
                       real_words(self));
    if (self->layout->lane == PARRUN_LANE_F32) {
        self->scale = scale_for(shader, record[start[PARRUN_GAUGE_LEAST]],
                                record[start[PARRUN_GAUGE_GREATEST]]);
    }
    reduce_tile(shader, self, PARRUN_GAUGE_DISTANCES, PARRUN_GAUGES, record);
}

void parrun_shader_reduce(parrun_shader *shader) {
    const parrun_record_layout *layout = &shader->layout->record;
    const uint32_t length = layout->start[PARRUN_GAUGES];
    reduction self = {.layout = layout,
                      .real_lane =
                          parrun_lane_is_wide(layout->lane) ? PARRUN_LANE_F64 : PARRUN_LANE_F32,
                      .shared = parrun_shared_array(shader, length * PARRUN_GROUP_SIZE)};
    parrun_spirv_id record[PARRUN_MAX_RECORD_WORDS] = {0};
    reduce_tile(shader, &self, PARRUN_GAUGE_COUNT, PARRUN_GAUGE_CENTRE, record);
    if (parrun_gauge_words(layout, PARRUN_GAUGE_CENTRE) > 0) {
        find_spread(shader, &self, record);
    }
    parrun_spirv_branch is_first =
        parrun_spirv_if(&shader->module, parrun_shader_test(shader, SpvOpIEqual, shader->invocation,
                                                            parrun_word(shader, 0)));
    const parrun_spirv_id first =
        parrun_word_op(shader, SpvOpIAdd, shader->constants[PARRUN_CONSTANT_RECORDS],
                       parrun_word_by(shader, SpvOpIMul, shader->group, length));
    for (uint32_t i = 0; i < length; i++) {
        parrun_spirv_store(&shader->module,
                           parrun_ledger_word(shader, parrun_word_by(shader, SpvOpIAdd, first, i)),
                           record[i]);
    }
    parrun_spirv_end_if(&shader->module, &is_first);
}
