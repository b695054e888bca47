/* Offering a call to other threads, and taking it back or waiting for it. */
#include "pool.h"
#include "port/float_mode.h"

typedef struct POOL_OVERLAY fork_state {
    pool_member *owner;   /* NULL if it ran at once */
    const void *scope;    /* in which a thief runs it: the fork itself, unless nobody joins it */
    uint32_t scope_count; /* the owner's, round the fork */
    uint32_t float_mode;
    uint32_t done;
} fork_state;

typedef char state_fits[sizeof(fork_state) <= sizeof(((parrun_fork *)0)->backend_space) ? 1 : -1];

static fork_state *state_of(parrun_fork *fork) {
    return (fork_state *)fork->backend_space;
}

static inline bool offer(pool_member *self, parrun_fork *fork, const void *scope) {
    *state_of(fork) = (fork_state){.owner = self,
                                   .scope = scope,
                                   .scope_count = PARRUN_LOAD(&self->scope_count, PARRUN_RELAXED),
                                   .float_mode = parrun_float_mode()};
    if (!deque_push(&self->deque, fork)) {
        return false;
    }
    pool_announce(self->pool);
    if (PARRUN_LOAD(&self->watched, PARRUN_SEQ_CST)) {
        parrun_pool_alert_watchers(self);
    }
    return true;
}

bool parrun_pool_offer(pool_member *self, parrun_fork *fork, const void *scope) {
    return offer(self, fork, scope);
}

static int is_done(void *fork) {
    return latch_is_set(&state_of(fork)->done);
}

/* Thieves take the oldest first, so what pops while `fork` is not done is `fork` or a newer one,
 * which the caller is joining out of order. */
static inline bool reclaim(pool_member *self, parrun_fork *fork) {
    while (!is_done(fork)) {
        parrun_fork *newest = deque_pop(&self->deque);
        if (newest == fork) {
            return true;
        }
        if (newest == NULL) {
            parrun_pool_wait(self->pool, fork, is_done, fork, PARRUN_FOREVER);
            break;
        }
        parrun_pool_run_stolen(self, newest);
    }
    return false;
}

bool parrun_pool_reclaim(pool_member *self, parrun_fork *fork) {
    return reclaim(self, fork);
}

void parrun_pool_release(pool_state *pool, parrun_fork *fork) {
    latch_set(&state_of(fork)->done);
    parrun_pool_notify(pool, fork);
}

void parrun_pool_run_stolen(pool_member *self, parrun_fork *fork) {
    const fork_state *offered = state_of(fork);
    const bool is_joined = offered->scope == fork;
    const uint32_t own_mode = parrun_swap_float_mode(offered->float_mode);
    const uint32_t own_scopes = PARRUN_LOAD(&self->scope_count, PARRUN_RELAXED);
    if (is_joined && offered->owner != self) {
        parrun_pool_inherit_scopes(self, offered->owner, offered->scope_count);
    }
    parrun_pool_open_scope(self, offered->scope);
    const uint64_t began_ns = pool_trace_begin(self->pool);
    fork->run(fork->user);
    pool_trace(self->pool, began_ns, "stolen work");
    PARRUN_STORE(&self->scope_count, own_scopes, PARRUN_RELEASE);
    parrun_swap_float_mode(own_mode);
    if (is_joined) {
        parrun_pool_release(self->pool, fork);
    }
}

parrun_status parrun_pool_fork(void *state, parrun_fork *fork) {
    pool_state *pool = state;
    pool_member *self = pool->workers == 0 ? NULL : pool_enter(pool);
    if (self != NULL) {
        if (offer(self, fork, fork)) {
            return PARRUN_OK;
        }
        pool_leave(self);
    }
    state_of(fork)->owner = NULL;
    fork->run(fork->user);
    return PARRUN_OK;
}

parrun_status parrun_pool_join(parrun_fork *fork) {
    pool_member *self = state_of(fork)->owner;
    if (self != NULL) {
        const bool is_back = reclaim(self, fork);
        if (is_back && state_of(fork)->float_mode == parrun_float_mode()) {
            fork->run(fork->user);
        } else if (is_back) {
            parrun_pool_run_stolen(self, fork); /* which runs it in the mode of its spawning */
        }
        pool_leave(self);
    }
    return PARRUN_OK;
}

int parrun_pool_share(void *state, parrun_fork *fork, const void *scope) {
    const pool_state *pool = state;
    pool_member *self = pool->workers == 0 ? NULL : pool_self(pool);
    return self != NULL && offer(self, fork, scope);
}

parrun_fork *parrun_pool_take_back(void *state) {
    return deque_pop(&pool_self(state)->deque);
}
