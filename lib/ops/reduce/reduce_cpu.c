/* Tiles that depend only on the count are totalled in parallel, and appended in order. */
#include "ops/linear/blocks.h"
#include "ops/linear/host.h"
#include "ops/linear/total.h"
#include "ops/linear/tuning.h"
#include "ops/reduce/reduce.h"

/* Bounds the scratch, and the work that is left to one thread. */
#define MOST_TILES 512U

static uint64_t tile_size(const parrun_linear *op) {
    return parrun_round_up(parrun_max(parrun_divide_up(op->count, MOST_TILES), 1), PARRUN_TILE);
}

static uint64_t tile_count(const parrun_linear *op) {
    return parrun_divide_up(op->count, tile_size(op));
}

static void total_tile(const parrun_view *view, uint32_t index) {
    const parrun_linear *op = view->op;
    const parrun_stretch tile = parrun_stretch_of(view->count, tile_size(op), index);
    ((parrun_total *)view->state)[index] =
        parrun_total_of(op, view->input + tile.first * parrun_size_of(op->type), tile.count);
}

/* Only one tile is read again: the first with the best value. */
static uint64_t index_of(const parrun_view *view, uint64_t best) {
    const parrun_linear *op = view->op;
    const parrun_coding coding = parrun_coding_for(op->type, op->operation);
    const parrun_key_window like = parrun_keys_like(&coding, best);
    const parrun_total *totals = view->state;
    uint64_t tile = 0;
    while (tile + 1 < tile_count(op) && totals[tile].word < like.low) {
        tile++;
    }
    parrun_block block;
    for (size_t first = (size_t)(tile * tile_size(op)); first < view->count;
         first += PARRUN_BLOCK) {
        const size_t count = (size_t)parrun_min(PARRUN_BLOCK, view->count - first);
        const uint64_t *keys =
            parrun_as_words(op, view->input + first * parrun_size_of(op->type), count, &block);
        for (size_t i = 0; i < count; i++) {
            if (keys[i] >= like.low) {
                return first + i;
            }
        }
    }
    return PARRUN_NO_INDEX;
}

static void deliver(const parrun_view *view, const parrun_total *total) {
    if (view->op->output.buffer != NULL) {
        parrun_total_store(view->op, total, view->output);
    }
    if (view->found != NULL) {
        *view->found = index_of(view, total->word);
    }
}

static void conclude(const parrun_view *view, uint32_t group) {
    (void)group;
    const parrun_total *totals = view->state;
    const uint64_t tiles = tile_count(view->op);
    parrun_total total = {0};
    for (size_t i = 0; i < tiles; i++) {
        parrun_total_append(view->op, &total, &totals[i]);
    }
    deliver(view, &total);
}

static void reduce_only_tile(const parrun_view *view, uint32_t group) {
    (void)group;
    const parrun_total total = parrun_total_of(view->op, view->input, (size_t)view->count);
    deliver(view, &total);
}

void parrun_reduce_on_cpu(parrun_plan *plan, void *args) {
    const parrun_linear *op = args;
    const uint64_t tiles = tile_count(op);
    const parrun_host host = parrun_host_begin(plan, op, tiles * sizeof(parrun_total));
    if (tiles == 1) {
        parrun_host_run(&host, reduce_only_tile, 1, op->input.size / 4);
        return;
    }
    parrun_host_run(&host, total_tile, tiles, op->input.size / 4);
    parrun_host_run(&host, conclude, 1, tiles);
}
