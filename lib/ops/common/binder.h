/* Dispatching a shader over ranges that start and end at any byte. */
#ifndef PARRUN_OPS_COMMON_BINDER_H
#define PARRUN_OPS_COMMON_BINDER_H

#include "core/step.h"

#define PARRUN_BINDER_BINDINGS 8

/* Starts as zeros but for the plan, and serves all its dispatches. */
typedef struct parrun_binder {
    parrun_plan *plan;
    parrun_range spares[PARRUN_BINDER_BINDINGS]; /* scratch that stands in for each binding */
} parrun_binder;

/* As parrun_plan_dispatch on a GPU. Each binding starts at its range's first byte and is rounded up
 * to 16 bytes, all of which the shader may read. It may write the 32-bit words that hold any of the
 * range. A range that cannot be bound so is copied through scratch, as much of it as is given:
 * give no more than the dispatch uses. A range without a buffer is empty. */
void parrun_binder_dispatch(parrun_binder *binder, const parrun_dispatch *dispatch);

#endif
