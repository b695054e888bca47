/* Finishing on the host a sort that is too large for a device, which has sorted it in runs. */
#ifndef PARRUN_OPS_SORT_MERGE_H
#define PARRUN_OPS_SORT_MERGE_H

#include "ops/sort/radix.h"
#include "ops/sort/sort.h"

/* Host memory of the plan. */
typedef struct parrun_merge {
    parrun_sorting how;
    uint64_t most, count; /* the count is `most`, unless a download replaces it */
    parrun_rows sides[2]; /* the runs go into the first */
} parrun_merge;

/* NULL if the plan has failed. */
parrun_merge *parrun_merge_begin(parrun_plan *plan, const parrun_sort_args *args);

/* Merges runs of `run_rows` into the outputs. */
void parrun_merge_end(parrun_plan *plan, const parrun_merge *merge, const parrun_sort_args *args,
                      size_t run_rows);

#endif
