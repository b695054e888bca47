/* A reduction by key is up to three ops over the same keys, which `other` has. */
#ifndef PARRUN_OPS_BY_KEY_BY_KEY_H
#define PARRUN_OPS_BY_KEY_BY_KEY_H

#include "ops/linear/linear.h"

/* Each writes the result for each key below the op's `width`. */
void parrun_table_on_cpu(parrun_plan *plan, const parrun_linear *op);
void parrun_table_on_gpu(parrun_plan *plan, const parrun_linear *op);

/* Each writes the result for each run of equal keys, and finds their count. */
void parrun_runs_on_cpu(parrun_plan *plan, const parrun_linear *op);
void parrun_runs_on_gpu(parrun_plan *plan, const parrun_linear *op);

#endif
