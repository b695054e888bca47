/* A run on a GPU: every pass over one chunk, and then over the next, so that streamed data crosses
 * to the device once. The host merges the groups' records in order, in double precision. */
#include "query/gpu/shape.h"

#define HEADERS_WORDS (PARRUN_MAX_NUMBERINGS * PARRUN_HEADER_WORDS)

/* What comes back from the device. */
typedef struct returns {
    parrun_run_shape shape;
    parrun_numbering_header *headers; /* by chunk, and then by numbering */
    uint32_t *records[];              /* for each reduction: by chunk, and then by group */
} returns;

typedef struct planner {
    parrun_plan *plan;
    const parrun_query_run *run;
    returns *returns;
    parrun_buffer *ledger, *packed;
    size_t ledger_bytes;
    /* The chunk that is being planned. */
    uint64_t chunk;
    uint32_t rows, groups;
} planner;

static const uint32_t offsets_spirv[] = {
#include "shaders/query_offsets.spv.inc"
};

typedef struct offsets_constants {
    uint32_t header, counts, groups, is_first_chunk, first_rank_low, first_rank_high;
} offsets_constants;

static const parrun_binding one_changed_binding = {.access = PARRUN_READ_WRITE};

static const parrun_kernel_desc offsets_kernel = {.size = sizeof offsets_kernel,
                                                  .version = PARRUN_KERNEL_VERSION,
                                                  .name = "query offsets",
                                                  .binding_count = 1,
                                                  .bindings = &one_changed_binding,
                                                  .constant_bytes = sizeof(offsets_constants),
                                                  .spirv = offsets_spirv,
                                                  .spirv_words = PARRUN_COUNT_OF(offsets_spirv)};

typedef struct gaps_constants {
    const parrun_query_run *run;
    const parrun_pass *pass;
} gaps_constants;

static uint32_t kept_in_chunk(const parrun_query_run *run, uint64_t chunk, uint32_t numbering) {
    const returns *back = run->planned;
    return back->headers[chunk * run->program->numbering_count + numbering].kept;
}

/* A chunk can bind only its own part of an output, and leaves its kept rows at the start of that.
 */
static void close_gaps(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    (void)begin;
    (void)end;
    const gaps_constants *constants = call->constants;
    const parrun_run_shape *shape = &((const returns *)constants->run->planned)->shape;
    const size_t size = parrun_type_size(constants->pass->type);
    unsigned char *output = call->bindings[0].data;
    size_t filled = 0;
    for (uint64_t chunk = 0; chunk < shape->chunk_count; chunk++) {
        const size_t bytes =
            kept_in_chunk(constants->run, chunk, constants->pass->numbering) * size;
        memmove(output + filled, output + (size_t)chunk * shape->chunk_rows * size, bytes);
        filled += bytes;
    }
}

static const parrun_kernel_desc gaps_kernel = {.size = sizeof gaps_kernel,
                                               .version = PARRUN_KERNEL_VERSION,
                                               .name = "query gaps",
                                               .binding_count = 1,
                                               .bindings = &one_changed_binding,
                                               .constant_bytes = sizeof(gaps_constants),
                                               .native = close_gaps};

static uint32_t record_words(const parrun_query_run *run, uint32_t pass) {
    const bool stores = run->program->passes[pass].kind == PARRUN_PASS_STORE;
    return stores ? 0 : run->gpu->passes[pass].layout.record.start[PARRUN_GAUGES];
}

/* The chunk's part of a column. A binding is `padded` to whole vectors. */
static parrun_range chunk_of(const planner *self, parrun_buffer *buffer, parrun_type type,
                             bool padded) {
    const size_t size = parrun_type_size(type);
    return (parrun_range){
        buffer, (size_t)self->chunk * self->returns->shape.chunk_rows * size,
        (size_t)parrun_round_up(self->rows * size, padded ? PARRUN_DEVICE_PADDING : 1)};
}

static void bind_inputs(const planner *self, uint32_t pass, bool packs, parrun_range *ranges) {
    const parrun_query_run *run = self->run;
    size_t packed_bytes = 0;
    for (uint32_t i = 0; i < run->program->input_count; i++) {
        const parrun_type type = run->program->inputs[i].type;
        const parrun_range range = chunk_of(self, run->inputs[i], type, !packs);
        if ((run->gpu->passes[pass].layout.inputs >> i & 1) == 0) {
            continue;
        }
        if (packs) {
            parrun_plan_copy(self->plan, range,
                             (parrun_range){self->packed, packed_bytes, range.size});
            packed_bytes += self->returns->shape.chunk_rows * parrun_type_size(type);
            *ranges = (parrun_range){self->packed, 0, packed_bytes};
        } else {
            *ranges++ = range;
        }
    }
}

static void plan_sweep(const planner *self, uint32_t index, uint32_t records) {
    const parrun_query_run *run = self->run;
    const parrun_pass *pass = &run->program->passes[index];
    const parrun_run_shape *shape = &self->returns->shape;
    const uint32_t kind =
        parrun_shader_kind(run->gpu, index, &parrun_plan_device(self->plan)->limits);
    const uint64_t first_row = run->first_row + self->chunk * shape->chunk_rows;
    /* Memory is fastest when groups take turns through it, but ranks need tiles in one piece. */
    const bool takes_turns =
        pass->kind != PARRUN_PASS_NUMBER && run->gpu->passes[index].layout.numberings == 0;
    const uint32_t constants[PARRUN_CONSTANT_COUNT] = {
        [PARRUN_CONSTANT_ROWS] = self->rows,
        [PARRUN_CONSTANT_STEPS] = shape->steps,
        [PARRUN_CONSTANT_GROUP_STRIDE] = takes_turns ? 1 : shape->steps,
        [PARRUN_CONSTANT_STEP_STRIDE] = takes_turns ? self->groups : 1,
        [PARRUN_CONSTANT_FIRST_ROW_LOW] = (uint32_t)first_row,
        [PARRUN_CONSTANT_FIRST_ROW_HIGH] = (uint32_t)(first_row >> 32),
        [PARRUN_CONSTANT_MOST_GROUPS] = shape->most_groups,
        [PARRUN_CONSTANT_MOST_QUADS] = shape->chunk_rows / PARRUN_QUAD,
        [PARRUN_CONSTANT_RECORDS] = records};
    parrun_range ranges[PARRUN_MAX_BINDINGS] = {{self->ledger, 0, self->ledger_bytes}};
    parrun_range *next = ranges + run->gpu->passes[index].layout.uses_ledger;
    if (pass->kind == PARRUN_PASS_STORE) {
        *next++ = chunk_of(self, run->outputs[index], pass->type, true);
    }
    bind_inputs(self, index, (kind & PARRUN_SHADER_PACKED) != 0, next);
    parrun_dispatch dispatch = {.ranges = ranges,
                                .constants = constants,
                                .groups = {self->groups, 1, 1},
                                .work = (uint64_t)self->rows * pass->work};
    parrun_plan_fail(self->plan, parrun_gpu_kernel(run->gpu, index, kind, &dispatch.kernel));
    parrun_plan_dispatch(self->plan, &dispatch);
}

static void plan_offsets(const planner *self, uint32_t numbering, uint32_t counts) {
    const uint64_t first_rank = self->run->first_rank[numbering];
    const offsets_constants constants = {.header = numbering * PARRUN_HEADER_WORDS,
                                         .counts = counts,
                                         .groups = self->groups,
                                         .is_first_chunk = self->chunk == 0,
                                         .first_rank_low = (uint32_t)first_rank,
                                         .first_rank_high = (uint32_t)(first_rank >> 32)};
    parrun_plan_dispatch(
        self->plan,
        &(parrun_dispatch){.kernel = parrun_plan_kernel(self->plan, &offsets_kernel),
                           .ranges = &(parrun_range){self->ledger, 0, self->ledger_bytes},
                           .constants = &constants,
                           .groups = {1, 1, 1},
                           .work = self->groups});
}

static void plan_chunk(const planner *self) {
    const parrun_program *program = self->run->program;
    const returns *back = self->returns;
    uint32_t records = HEADERS_WORDS;
    for (uint32_t i = 0; i < program->pass_count; i++) {
        const size_t words = record_words(self->run, i);
        if (parrun_pass_runs(self->run, i)) {
            plan_sweep(self, i, records);
        }
        if (program->passes[i].kind == PARRUN_PASS_NUMBER) {
            plan_offsets(self, program->passes[i].numbering, records);
        } else if (program->passes[i].kind == PARRUN_PASS_REDUCE) {
            parrun_plan_download(
                self->plan,
                (parrun_range){self->ledger, 4 * (size_t)records, 4 * words * self->groups},
                back->records[i] + (size_t)self->chunk * back->shape.most_groups * words);
        }
        records += (uint32_t)words * back->shape.most_groups;
    }
    parrun_plan_download(
        self->plan,
        (parrun_range){self->ledger, 0, program->numbering_count * sizeof *back->headers},
        back->headers + self->chunk * program->numbering_count);
}

static void plan_gaps(const planner *self) {
    const parrun_query_run *run = self->run;
    for (uint32_t i = 0; i < run->program->pass_count; i++) {
        const parrun_pass *pass = &run->program->passes[i];
        if (run->outputs[i] == NULL || pass->mask == 0) {
            continue;
        }
        const parrun_range output = {run->outputs[i], 0,
                                     (size_t)run->rows * parrun_type_size(pass->type)};
        parrun_plan_dispatch(
            self->plan, &(parrun_dispatch){.kernel = parrun_plan_kernel(self->plan, &gaps_kernel),
                                           .ranges = &output,
                                           .constants = &(gaps_constants){run, pass},
                                           .groups = {1, 1, 1},
                                           .on_host = true});
    }
}

static returns *make_returns(parrun_plan *plan, const parrun_query_run *run) {
    const parrun_program *program = run->program;
    returns *back = parrun_plan_allocate(plan, sizeof *back + program->pass_count * sizeof(void *));
    if (back == NULL) {
        return NULL;
    }
    back->shape = parrun_run_shape_of(run, plan);
    const size_t chunks = (size_t)back->shape.chunk_count;
    for (uint32_t i = 0; i < program->pass_count; i++) {
        if (program->passes[i].kind == PARRUN_PASS_REDUCE) {
            back->records[i] = parrun_plan_allocate(plan, 4 * chunks * back->shape.most_groups *
                                                              record_words(run, i));
        }
    }
    back->headers =
        parrun_plan_allocate(plan, chunks * program->numbering_count * sizeof *back->headers);
    return back->headers != NULL ? back : NULL;
}

static uint32_t rows_in_chunk(const parrun_run_shape *shape, uint64_t rows, uint64_t chunk) {
    return (uint32_t)parrun_min(rows - chunk * shape->chunk_rows, shape->chunk_rows);
}

static uint32_t groups_for(const parrun_run_shape *shape, uint32_t rows) {
    return (uint32_t)parrun_divide_up(rows, shape->steps * PARRUN_STEP_ROWS);
}

static void plan_run(parrun_plan *plan, void *args) {
    parrun_query_run *run = args;
    planner self = {.plan = plan, .run = run, .returns = make_returns(plan, run)};
    run->planned = self.returns;
    if (self.returns == NULL) {
        return;
    }
    const parrun_run_shape *shape = &self.returns->shape;
    self.ledger_bytes =
        4 * (HEADERS_WORDS + (size_t)shape->ledger_words_per_group * shape->most_groups);
    self.ledger = parrun_plan_scratch(plan, self.ledger_bytes);
    self.packed = parrun_plan_scratch(plan, (uint64_t)shape->packed_row_bytes * shape->chunk_rows);
    if (self.ledger == NULL || self.packed == NULL) {
        return;
    }
    for (; self.chunk < shape->chunk_count; self.chunk++) {
        self.rows = rows_in_chunk(shape, run->rows, self.chunk);
        self.groups = groups_for(shape, self.rows);
        plan_chunk(&self);
    }
    if (shape->chunk_count > 1) {
        plan_gaps(&self);
    }
}

static void merge_chunk(const parrun_query_run *run, uint32_t index, uint64_t chunk) {
    const returns *back = run->planned;
    const parrun_pass *pass = &run->program->passes[index];
    const parrun_record_layout *layout = &run->gpu->passes[index].layout.record;
    if (pass->kind == PARRUN_PASS_NUMBER) {
        run->tallies[index].count += kept_in_chunk(run, chunk, pass->numbering);
    } else if (pass->kind == PARRUN_PASS_REDUCE) {
        const size_t words = record_words(run, index);
        const uint32_t *records =
            back->records[index] + (size_t)chunk * back->shape.most_groups * words;
        const uint32_t groups =
            groups_for(&back->shape, rows_in_chunk(&back->shape, run->rows, chunk));
        for (uint32_t group = 0; group < groups; group++) {
            const parrun_tally tally = parrun_record_read(layout, records + group * words);
            parrun_tally_merge(&run->tallies[index], &tally, layout->lane, pass->wants);
        }
    }
}

static void finish_run(void *args) {
    const parrun_query_run *run = args;
    const returns *back = run->planned;
    for (uint32_t i = 0; i < run->program->pass_count; i++) {
        run->tallies[i] = (parrun_tally){0};
        for (uint64_t chunk = 0; chunk < back->shape.chunk_count; chunk++) {
            merge_chunk(run, i, chunk);
        }
    }
    parrun_query_deliver(run);
}

parrun_variant parrun_gpu_variant(const parrun_gpu_code *code) {
    return (parrun_variant){.needs = {.features = PARRUN_FEATURE_SPIRV | code->features},
                            .plan = plan_run,
                            .finish = finish_run};
}
