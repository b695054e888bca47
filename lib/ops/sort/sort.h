/* Sorting, as part of any step's plan. */
#ifndef PARRUN_OPS_SORT_SORT_H
#define PARRUN_OPS_SORT_SORT_H

#include "ops/sort/order.h"

/* Each range is exact, or has no buffer. An output may be its own input, or scratch. */
typedef struct parrun_sort_args {
    uint64_t count;
    parrun_range keys, values, count_in;
    parrun_range keys_out;
    parrun_range values_out; /* without `values`, it gets the keys' indices */
    uint32_t key_type;
    uint32_t value_bytes; /* 0, 1, 2, 4, 8 or 16 */
    bool is_descending;
} parrun_sort_args;

/* Plans it on the plan's device. The arguments are copied. */
void parrun_plan_sort(parrun_plan *plan, const parrun_sort_args *args);

void parrun_sort_on_cpu(parrun_plan *plan, const parrun_sort_args *args);
void parrun_sort_on_gpu(parrun_plan *plan, const parrun_sort_args *args);

#endif
