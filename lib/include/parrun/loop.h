/* Parallel loops on the CPU. */
#ifndef PARRUN_LOOP_H
#define PARRUN_LOOP_H

#include <parrun/base.h>

PARRUN_BEGIN_DECLS

/** Does the items from `begin` up to `end`. */
typedef void parrun_range_fn(void *user, size_t begin, size_t end);

/** Calls `body` on ranges that together cover the items below `count` once, on the context's
 * threads and the caller's, and returns when all are done. `body` may start loops and run jobs. */
PARRUN_API parrun_status parrun_for(parrun_context *context, size_t count, parrun_range_fn *body,
                                    void *user);

PARRUN_END_DECLS
#endif
