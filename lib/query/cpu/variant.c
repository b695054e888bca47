/* A query's step on the CPU: a dispatch over tiles for each pass. */
#include "query/cpu/script.h"
#include "query/run.h"

/* A smaller tile would be mostly set-up. */
#define LEAST_TILE_ROWS (UINT64_C(16) * BLOCK_ROWS)

/* One thread merges the tiles' tallies from the others' caches, so short work has few tiles. Long
 * work has more, of this size or larger, so that its threads end together. */
#define FEW_TILES 128U
#define MOST_TILES 512U
#define LARGE_TILE_ROWS (UINT64_C(128) * BLOCK_ROWS)

typedef struct pass_code {
    parrun_script script;
    parrun_binding bindings[PARRUN_MAX_BINDINGS];
    parrun_kernel *kernel;
} pass_code;

struct parrun_cpu_code {
    uint32_t pass_count;
    pass_code passes[];
};

/* ---- Code ---- */

static parrun_status create_pass(parrun_context *context, const parrun_program *program,
                                 const parrun_pass *pass, pass_code *code) {
    const parrun_script *script = &code->script;
    const parrun_status status = parrun_script_compile(context, program, pass, &code->script);
    if (status != PARRUN_OK) {
        return status;
    }
    for (uint32_t i = 0; i < script->binding_count; i++) {
        code->bindings[i].access = i < script->input_count ? PARRUN_READ : PARRUN_WRITE;
    }
    const parrun_kernel_desc desc =
        PARRUN_KERNEL(.name = "query", .native = parrun_script_run, .user = script,
                      .bindings = code->bindings, .binding_count = script->binding_count,
                      .constant_bytes = sizeof(parrun_tiling),
                      .scratch_bytes = parrun_script_scratch_bytes(script));
    return parrun_kernel_create_held(context, &desc, &code->kernel);
}

parrun_status parrun_cpu_code_create(parrun_context *context, const parrun_program *program,
                                     parrun_cpu_code **code) {
    parrun_cpu_code *made =
        parrun_allocate(context, sizeof *made + program->pass_count * sizeof(pass_code));
    parrun_status status = made != NULL ? PARRUN_OK : PARRUN_NO_MEMORY;
    while (status == PARRUN_OK && made->pass_count < program->pass_count) {
        const uint32_t pass = made->pass_count++;
        status = create_pass(context, program, &program->passes[pass], &made->passes[pass]);
    }
    if (status != PARRUN_OK) {
        parrun_cpu_code_destroy(context, made);
        made = NULL;
    }
    *code = made;
    return status;
}

void parrun_cpu_code_destroy(parrun_context *context, parrun_cpu_code *code) {
    for (uint32_t pass = 0; code != NULL && pass < code->pass_count; pass++) {
        parrun_kernel_drop(code->passes[pass].kernel);
        parrun_script_release(context, &code->passes[pass].script);
    }
    parrun_free(context, code);
}

/* ---- Planning ---- */

typedef struct offsets_args {
    uint64_t *counts;
    uint64_t *total;
    size_t tile_count;
} offsets_args;

/* Replaces each tile's count by the sum of those before it. */
static void find_offsets(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    (void)begin, (void)end;
    const offsets_args *args = call->constants;
    uint64_t total = 0;
    for (size_t tile = 0; tile < args->tile_count; tile++) {
        const uint64_t count = args->counts[tile];
        args->counts[tile] = total;
        total += count;
    }
    *args->total = total;
}

static void plan_offsets(parrun_plan *plan, const parrun_tiling *tiling, uint32_t numbering,
                         uint64_t *total) {
    static const parrun_kernel_desc desc = {.size = sizeof desc,
                                            .version = PARRUN_KERNEL_VERSION,
                                            .name = "query offsets",
                                            .native = find_offsets,
                                            .constant_bytes = sizeof(offsets_args)};
    const offsets_args args = {tiling->numbered + (size_t)numbering * tiling->tile_count, total,
                               tiling->tile_count};
    parrun_plan_dispatch(plan, &(parrun_dispatch){.kernel = parrun_plan_kernel(plan, &desc),
                                                  .constants = &args,
                                                  .groups = {1, 1, 1},
                                                  .work = tiling->tile_count});
}

static void plan_pass(parrun_plan *plan, const parrun_query_run *run, uint32_t index,
                      const parrun_tiling *tiling) {
    const pass_code *code = &run->cpu->passes[index];
    const parrun_script *script = &code->script;
    parrun_range ranges[PARRUN_MAX_BINDINGS];
    for (uint32_t i = 0; i < script->binding_count; i++) {
        parrun_buffer *buffer =
            i < script->input_count ? run->inputs[script->inputs[i]] : run->outputs[index];
        ranges[i] = (parrun_range){buffer, 0, (size_t)run->rows * script->element_bytes[i]};
    }
    parrun_plan_dispatch(plan,
                         &(parrun_dispatch){.kernel = code->kernel,
                                            .ranges = ranges,
                                            .constants = tiling,
                                            .groups = {tiling->tile_count, 1, 1},
                                            .work = run->rows * parrun_max(script->pass->work, 1)});
    if (script->pass->kind == PARRUN_PASS_NUMBER) {
        plan_offsets(plan, tiling, script->pass->numbering, &run->tallies[index].count);
    }
}

static parrun_tiling tiling_of(const parrun_query_run *run) {
    uint64_t tile_rows = parrun_min(parrun_divide_up(run->rows, FEW_TILES), LARGE_TILE_ROWS);
    tile_rows = parrun_max(tile_rows, parrun_divide_up(run->rows, MOST_TILES));
    tile_rows = parrun_round_up(parrun_max(tile_rows, LEAST_TILE_ROWS), BLOCK_ROWS);
    return (parrun_tiling){.rows = run->rows,
                           .tile_rows = tile_rows,
                           .first_row = run->first_row,
                           .first_ranks = run->first_rank,
                           .tile_count = (uint32_t)parrun_divide_up(run->rows, tile_rows),
                           .numbering_count = run->program->numbering_count};
}

/* `planned` is the tiles' tallies, one reduction after another. */
static void plan_query(parrun_plan *plan, void *args) {
    parrun_query_run *run = args;
    const parrun_program *program = run->program;
    parrun_tiling tiling = tiling_of(run);
    size_t reductions = 0;
    for (uint32_t index = 0; index < program->pass_count; index++) {
        reductions += program->passes[index].kind == PARRUN_PASS_REDUCE;
    }
    const size_t tiles = tiling.tile_count;
    tiling.numbered = parrun_plan_allocate(plan, tiles * tiling.numbering_count * sizeof(uint64_t));
    tiling.tallies = parrun_plan_allocate(plan, tiles * reductions * sizeof(parrun_tally));
    run->planned = tiling.tallies;
    if (tiling.numbered == NULL || tiling.tallies == NULL) {
        return;
    }
    for (uint32_t index = 0; index < program->pass_count; index++) {
        const parrun_pass_kind kind = program->passes[index].kind;
        run->tallies[index] = (parrun_tally){0};
        if (tiles != 0 && (kind != PARRUN_PASS_STORE || run->outputs[index] != NULL)) {
            plan_pass(plan, run, index, &tiling);
        }
        tiling.tallies += kind == PARRUN_PASS_REDUCE ? tiles : 0;
    }
}

static void finish_query(void *args) {
    const parrun_query_run *run = args;
    const parrun_tally *piece = run->planned;
    const uint32_t tiles = tiling_of(run).tile_count;
    for (uint32_t index = 0; index < run->program->pass_count; index++) {
        const parrun_script *script = &run->cpu->passes[index].script;
        if (script->pass->kind == PARRUN_PASS_REDUCE) {
            run->tallies[index] = (parrun_tally){0};
            for (uint32_t tile = 0; tile < tiles; tile++) {
                parrun_tally_merge(&run->tallies[index], piece++, script->lane,
                                   script->pass->wants);
            }
        }
    }
    parrun_query_deliver(run);
}

parrun_variant parrun_cpu_variant(void) {
    return (parrun_variant){
        .needs = {.features = PARRUN_FEATURE_NATIVE}, .plan = plan_query, .finish = finish_query};
}
