#ifndef PARRUN_OPS_REDUCE_REDUCE_H
#define PARRUN_OPS_REDUCE_REDUCE_H

#include "ops/linear/linear.h"

typedef struct parrun_reduction {
    parrun_linear op;
    /* A GPU's groups count themselves here, so that the last can finish without another dispatch.
     * Scratch would first have to be cleared, which takes as long. */
    parrun_range arrivals;
} parrun_reduction;

parrun_plan_fn parrun_reduce_on_cpu, parrun_reduce_on_gpu;

#endif
