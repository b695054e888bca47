/* Estimates about the loops of a SPIR-V module. */
#ifndef PARCC_LOOPS_H
#define PARCC_LOOPS_H

#include "module.h"

/* Marks the short loops with a fixed count, and only those, for spirv-opt to unroll. That turns
 * their addresses into ones that are known in advance, and small arrays into registers. Returns
 * whether there is any. */
bool choose_loops_to_unroll(module *spirv);

/* Roughly the operations of one invocation. */
uint64_t estimate_work(const module *spirv);

#endif
