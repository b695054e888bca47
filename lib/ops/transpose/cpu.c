/* Transposition on the CPU, a tile at a time. */
#include "ops/transpose/transpose.h"
#include "ops/transpose/turn.h"

/* A tile's rows are a few cache lines long, and it fits the first cache with its transpose. */
#define TILE_ROW_BYTES 256U
#define TILE_ROWS 64U

typedef struct constants {
    parrun_transposition work;
    uint64_t tile_rows, tile_columns;
    parrun_turn_fn *turn; /* NULL for cells of an unusual size */
} constants;

static void turn24(const parrun_turn *block) {
    parrun_turn_cells(*block, 3);
}

static void turn96(const parrun_turn *block) {
    parrun_turn_cells(*block, 12);
}

static void turn128(const parrun_turn *block) {
    parrun_turn_cells(*block, 16);
}

static parrun_turn_fn *turn_for(uint64_t cell_bytes, parrun_isa isa) {
    static parrun_turn_fn *const narrow[] = PARRUN_BY_ISA(parrun_turn32);
    static parrun_turn_fn *const wide[] = PARRUN_BY_ISA(parrun_turn64);
    parrun_turn_fn *const by_size[] = {
        [1] = parrun_turn8, [2] = parrun_turn16, [3] = turn24,  [4] = narrow[isa],
        [8] = wide[isa],    [12] = turn96,       [16] = turn128};
    return cell_bytes < PARRUN_COUNT_OF(by_size) ? by_size[cell_bytes] : NULL;
}

static void run_tiles(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    const constants *given = call->constants;
    const parrun_transposition *work = &given->work;
    const uint64_t *extents = work->extents.along;
    const uint64_t across = parrun_divide_up(extents[TRANSPOSE_COLUMN], given->tile_columns);
    const uint64_t down = parrun_divide_up(extents[TRANSPOSE_ROW], given->tile_rows);
    for (uint64_t tile = begin; tile < parrun_min(end, across * down * extents[TRANSPOSE_BATCH]);
         tile++) {
        const uint64_t top = tile / across % down * given->tile_rows;
        const uint64_t left = tile % across * given->tile_columns;
        const parrun_axes origin = {{top, left, tile / across / down}};
        const parrun_turn block = {
            .from =
                (unsigned char *)call->bindings[0].data + parrun_index_of(work->from.steps, origin),
            .to = (unsigned char *)call->bindings[1].data + parrun_index_of(work->to.steps, origin),
            .from_stride = (size_t)work->from.steps.along[TRANSPOSE_ROW],
            .to_stride = (size_t)work->to.steps.along[TRANSPOSE_COLUMN],
            .rows = (size_t)parrun_min(given->tile_rows, extents[TRANSPOSE_ROW] - top),
            .columns = (size_t)parrun_min(given->tile_columns, extents[TRANSPOSE_COLUMN] - left)};
        if (given->turn != NULL) {
            given->turn(&block);
        } else {
            parrun_turn_cells(block, (size_t)extents[TRANSPOSE_BYTE]);
        }
    }
}

static const parrun_binding bindings[] = {{.access = PARRUN_READ}, {.access = PARRUN_WRITE}};

static const parrun_kernel_desc kernel =
    PARRUN_OP_KERNEL("transpose", bindings, constants, .native = run_tiles);

void parrun_plan_transpose_cpu(parrun_plan *plan, const parrun_transposition *work) {
    const uint64_t *extents = work->extents.along, cell = extents[TRANSPOSE_BYTE];
    const uint64_t rows = extents[TRANSPOSE_ROW], columns = extents[TRANSPOSE_COLUMN];
    const uint64_t width = parrun_max(TILE_ROW_BYTES / cell, 1), area = width * TILE_ROWS;
    /* The tiles of a thin matrix are longer instead. */
    const constants given = {.work = *work,
                             .tile_rows = columns < width ? area / parrun_max(columns, 1) / 16 * 16
                                                          : TILE_ROWS,
                             .tile_columns = rows < TILE_ROWS ? area / parrun_max(rows, 1) : width,
                             .turn = turn_for(cell, parrun_context_isa(parrun_plan_context(plan)))};
    const parrun_range ranges[] = {work->from.range, work->to.range};
    const uint64_t tiles = parrun_divide_up(rows, given.tile_rows) *
                           parrun_divide_up(columns, given.tile_columns) * extents[TRANSPOSE_BATCH];
    parrun_plan_dispatch(plan,
                         &(parrun_dispatch){.kernel = parrun_plan_kernel(plan, &kernel),
                                            .ranges = ranges,
                                            .constants = &given,
                                            .groups = parrun_native_groups(tiles),
                                            .work = rows * columns * extents[TRANSPOSE_BATCH] *
                                                    parrun_divide_up(cell, sizeof(uint32_t))});
}
