/* The slots of a backend that runs host tasks. `state` is what the backend's `open` made. */
#ifndef PARRUN_SCHEDULER_H
#define PARRUN_SCHEDULER_H

#include <parrun/loop.h>

PARRUN_BEGIN_DECLS

typedef struct parrun_scheduler {
    uint32_t size;
    uint32_t reserved;
    /** The threads that compute, a waiting caller included. Any thread; cannot fail. */
    uint32_t (*threads)(const void *state);
    /** As parrun_for. Any thread; blocks; cannot fail. */
    void (*loop)(void *state, size_t count, parrun_range_fn *body, void *user);
} parrun_scheduler;

PARRUN_END_DECLS
#endif
