/* Native code whose scratch depends on its arguments. */
#ifndef PARRUN_OPS_ROOMY_H
#define PARRUN_OPS_ROOMY_H

#include "core/step.h"

/* As parrun_plan_kernel, with at least `scratch_bytes` for each running call. */
parrun_kernel *parrun_plan_roomy(parrun_plan *plan, const parrun_kernel_desc *desc,
                                 uint64_t scratch_bytes);

#endif
