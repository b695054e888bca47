/* Gather and scatter. `other` has the indices, and `width` is the extent. */
#ifndef PARRUN_OPS_MOVE_MOVE_H
#define PARRUN_OPS_MOVE_MOVE_H

#include "ops/linear/linear.h"

enum {
    PARRUN_GATHERS,
    PARRUN_SCATTERS
}; /* its `mode` */

parrun_plan_fn parrun_move_on_cpu, parrun_move_on_gpu;

#endif
