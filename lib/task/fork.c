#include "core/object.h"

#include <parrun/fork.h>

parrun_status parrun_spawn(parrun_context *context, parrun_fork *fork, parrun_fork_fn *run,
                           void *user) {
    if (fork == NULL) {
        return PARRUN_INVALID;
    }
    const parrun_status status = run == NULL ? PARRUN_INVALID : parrun_context_check(context);
    if (status != PARRUN_OK) {
        fork->scheduler = NULL;
        return status;
    }
    void *state;
    fork->run = run;
    fork->user = user;
    fork->scheduler = parrun_context_scheduler(context, &state);
    fork->scheduler->fork(state, fork);
    return PARRUN_OK;
}

parrun_status parrun_join(parrun_fork *fork) {
    if (fork == NULL || fork->scheduler == NULL) {
        return PARRUN_INVALID;
    }
    fork->scheduler->join(fork);
    fork->scheduler = NULL;
    return PARRUN_OK;
}
