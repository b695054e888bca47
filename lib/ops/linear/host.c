#include "ops/linear/host.h"

#include <string.h>

enum {
    STATE,
    INPUT,
    OTHER,
    COUNT_IN,
    OUTPUT,
    FOUND,
    BINDINGS
};

typedef struct host_call {
    parrun_host_fn *function;
    const parrun_linear *op;
    const void *user;
} host_call;

static void run_groups(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    const host_call *host = call->constants;
    const parrun_span *spans = call->bindings;
    parrun_view view = {.op = host->op,
                        .user = host->user,
                        .count = host->op->count,
                        .groups = call->groups[0],
                        .input = spans[INPUT].data,
                        .other = spans[OTHER].data,
                        .output = spans[OUTPUT].data,
                        .found = spans[FOUND].size != 0 ? spans[FOUND].data : NULL,
                        .state = spans[STATE].data};
    if (spans[COUNT_IN].size != 0) {
        view.count = parrun_min(view.count, *(const uint64_t *)spans[COUNT_IN].data);
    }
    for (uint64_t group = begin; group < end; group++) {
        host->function(&view, (uint32_t)group);
    }
}

static const parrun_binding bindings[BINDINGS] = {
    [STATE] = {.access = PARRUN_READ_WRITE},  [INPUT] = {.access = PARRUN_READ},
    [OTHER] = {.access = PARRUN_READ},        [COUNT_IN] = {.access = PARRUN_READ},
    [OUTPUT] = {.access = PARRUN_READ_WRITE}, [FOUND] = {.access = PARRUN_WRITE}};

static const parrun_kernel_desc kernel = {.size = sizeof kernel,
                                          .version = PARRUN_KERNEL_VERSION,
                                          .binding_count = BINDINGS,
                                          .constant_bytes = sizeof(host_call),
                                          .bindings = bindings,
                                          .native = run_groups};

parrun_host parrun_host_begin(parrun_plan *plan, const parrun_linear *op, uint64_t state_bytes) {
    return (parrun_host){.plan = plan,
                         .op = op,
                         .state = {parrun_plan_scratch(plan, state_bytes), 0, (size_t)state_bytes}};
}

void parrun_host_run(const parrun_host *host, parrun_host_fn *function, uint64_t groups,
                     uint64_t work) {
    const parrun_linear *op = host->op;
    parrun_range ranges[BINDINGS] = {
        [STATE] = host->state,     [INPUT] = op->input,   [OTHER] = op->other,
        [COUNT_IN] = op->count_in, [OUTPUT] = op->output, [FOUND] = op->found};
    for (size_t i = 0; i < BINDINGS; i++) {
        ranges[i] = ranges[i].buffer != NULL ? ranges[i] : (parrun_range){host->state.buffer, 0, 0};
    }
    parrun_plan_dispatch(host->plan,
                         &(parrun_dispatch){.kernel = parrun_plan_kernel(host->plan, &kernel),
                                            .ranges = ranges,
                                            .constants = &(host_call){function, op, host->user},
                                            .groups = {(uint32_t)groups, 1, 1},
                                            .work = parrun_max(work, 1)});
}
