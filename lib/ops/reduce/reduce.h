#ifndef PARRUN_OPS_REDUCE_REDUCE_H
#define PARRUN_OPS_REDUCE_REDUCE_H

#include "ops/linear/linear.h"

parrun_plan_fn parrun_reduce_on_cpu, parrun_reduce_on_gpu;

#endif
