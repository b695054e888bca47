/* How a run's rows are cut into chunks and tiles that a device's limits allow. */
#ifndef PARRUN_QUERY_GPU_SHAPE_H
#define PARRUN_QUERY_GPU_SHAPE_H

#include "query/gpu/code.h"

typedef struct parrun_run_shape {
    uint64_t chunk_count;
    uint32_t chunk_rows;  /* in each but the last */
    uint32_t steps;       /* in a tile */
    uint32_t most_groups; /* in a chunk */
    /* The numberings' words and then the reductions', for one group. */
    uint32_t ledger_words_per_group;
    uint32_t packed_row_bytes; /* of the pass that packs most; 0 if none must */
} parrun_run_shape;

static inline bool parrun_pass_runs(const parrun_query_run *run, uint32_t pass) {
    return run->program->passes[pass].kind != PARRUN_PASS_STORE || run->outputs[pass] != NULL;
}

parrun_run_shape parrun_run_shape_of(const parrun_query_run *run, const parrun_plan *plan);

#endif
