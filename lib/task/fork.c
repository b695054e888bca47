#include "core/object.h"

#include <parrun/fork.h>

parrun_status parrun_spawn(parrun_context *context, parrun_fork *fork, parrun_fork_fn *run,
                           void *user) {
    if (fork == NULL) {
        return PARRUN_INVALID;
    }
    const parrun_status status = run == NULL ? PARRUN_INVALID : parrun_context_check(context);
    if (status != PARRUN_OK) {
        fork->context = NULL;
        return status;
    }
    void *state;
    const parrun_scheduler *scheduler = parrun_context_scheduler(context, &state);
    fork->run = run;
    fork->user = user;
    fork->context = context;
    return scheduler->fork(state, fork);
}

parrun_status parrun_join(parrun_fork *fork) {
    parrun_context *context = fork != NULL ? fork->context : NULL;
    const parrun_status status = parrun_context_check(context);
    if (status != PARRUN_OK) {
        return status;
    }
    fork->context = NULL;
    return parrun_head(context)->scheduler->join(fork);
}
