/* Running an op's C functions over its arrays. */
#ifndef PARRUN_OPS_LINEAR_HOST_H
#define PARRUN_OPS_LINEAR_HOST_H

#include "ops/linear/linear.h"

/* An op's arrays in one run. */
typedef struct parrun_view {
    const parrun_linear *op;
    const void *user;
    uint64_t count; /* after `count_in` */
    uint32_t groups;
    const unsigned char *input, *other;
    unsigned char *output;
    uint64_t *found; /* or NULL */
    void *state;
} parrun_view;

typedef void parrun_host_fn(const parrun_view *view, uint32_t group);

/* The dispatches of one op on the CPU. */
typedef struct parrun_host {
    parrun_plan *plan;
    const parrun_linear *op; /* lives as long as the plan's commands, as `user` does */
    const void *user;
    parrun_range state;
} parrun_host;

/* Takes scratch, which all the dispatches share. */
parrun_host parrun_host_begin(parrun_plan *plan, const parrun_linear *op, uint64_t state_bytes);

/* Plans a call for each group. */
void parrun_host_run(const parrun_host *host, parrun_host_fn *function, uint64_t groups,
                     uint64_t work);

/* The elements of a group, when each has `each` of them. */
typedef struct parrun_stretch {
    size_t first, count;
} parrun_stretch;

static inline parrun_stretch parrun_stretch_of(uint64_t total, uint64_t each, uint64_t group) {
    const uint64_t first = parrun_min(total, each * group);
    return (parrun_stretch){(size_t)first, (size_t)parrun_min(each, total - first)};
}

#endif
