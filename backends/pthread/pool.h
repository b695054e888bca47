/* The pool's state, and what its files share. <parrun/scheduler.h> describes the slots. */
#ifndef PARRUN_PTHREAD_POOL_H
#define PARRUN_PTHREAD_POOL_H

#include "deque.h"
#include "history.h"
#include "port/trace.h"
#include "rest.h"

#include <parrun/backend.h>
#include <pthread.h>

/* For the pool's view of the space that a public struct leaves to the backend. */
#define POOL_OVERLAY __attribute__((may_alias))

typedef struct pool_state pool_state;
typedef struct pool_dozer pool_dozer;
typedef struct pool_flight pool_flight;

/* The forks from position `base` on belong to the scope `name`. */
typedef struct pool_scope {
    const void *name;
    size_t base;
} pool_scope;

/* A thread's place in the pool. A worker keeps its own; an application thread borrows one, as a
 * guest, while it has work to share. */
typedef struct pool_member pool_member;
struct pool_member {
    size_t last_stolen POOL_OWN_LINE; /* a position in the deque; atomic, and only a hint */
    pool_deque deque;
    uint32_t scope_count POOL_OWN_LINE;
    pool_scope scopes[POOL_SCOPE_DEPTH];

    pool_state *pool POOL_OWN_LINE;
    pool_member *outer; /* the same thread's member in another pool */
    size_t uses;        /* a guest leaves when this falls to 0 */
    uint32_t taken;
    uint32_t watched; /* a dozing waiter may want to hear of the next fork */
    uint32_t seat;    /* a worker's number plus 1, and 0 for a guest */
    uint32_t next_victim;
    pthread_t thread;
};

struct pool_state {
    const parrun_services *services;
    pool_member *members; /* the workers, then the guests */
    uint64_t spin_ns;
    uint32_t workers;
    uint32_t member_count; /* up to the last guest's place that was ever used */
    uint32_t stopping;

    pool_rest rest;

    pool_history history POOL_OWN_LINE;
    uint32_t quiet_ns POOL_OWN_LINE; /* when a loop last let the workers sleep: the low bits */

    pthread_mutex_t dozer_lock POOL_OWN_LINE;
    pool_dozer *dozers;

    pthread_mutex_t post_lock POOL_OWN_LINE;
    parrun_post *last_post;
    parrun_post *first_post POOL_OWN_LINE;
    parrun_post *inbox POOL_OWN_LINE; /* the newest post that has yet to join them; atomic */

    pthread_mutex_t flight_lock POOL_OWN_LINE;
    pool_flight *flights;
    uint64_t last_ticket;
    size_t landings;
};

static inline uint64_t pool_trace_begin(const pool_state *pool) {
    return parrun_trace_begin(pool->services->config);
}

void parrun_pool_report(const pool_state *pool, uint64_t began_ns, const char *name);

static inline void pool_trace(const pool_state *pool, uint64_t began_ns, const char *name) {
    if (began_ns != 0) {
        parrun_pool_report(pool, began_ns, name);
    }
}

/* ---- member.c ---- */

/* The calling thread's member in the pool that it entered last. */
extern PARRUN_THREAD_LOCAL pool_member *parrun_pool_current;

/* The calling thread's member if it has entered the pool, or NULL. */
static inline pool_member *pool_self(const pool_state *pool) {
    pool_member *self = parrun_pool_current;
    while (self != NULL && self->pool != pool) {
        self = self->outer;
    }
    return self;
}

pool_member *parrun_pool_seat_guest(pool_state *pool);
void parrun_pool_vacate(pool_member *self);

/* The calling thread's member until pool_leave, or NULL if there are too many guests. */
static inline pool_member *pool_enter(pool_state *pool) {
    pool_member *self = pool_self(pool);
    if (self == NULL) {
        return parrun_pool_seat_guest(pool);
    }
    self->uses++;
    return self;
}

static inline void pool_leave(pool_member *self) {
    if (--self->uses == 0) {
        parrun_pool_vacate(self);
    }
}

void parrun_pool_open_scope(pool_member *self, const void *scope);
void parrun_pool_close_scope(pool_member *self);

/* Opens the innermost of another member's first `count` scopes, which stay open there meanwhile. So
 * their waiters can help with what a thief's thief has on offer. */
void parrun_pool_inherit_scopes(pool_member *self, const pool_member *owner, uint32_t count);

/* The member's outermost entry for a scope, or NULL. */
const pool_scope *parrun_pool_find_scope(const pool_member *member, const void *scope);

/* Whether the member's fork at `position` is in the scope. The answer holds if that fork is still
 * there afterwards. */
bool parrun_pool_in_scope(const pool_member *member, size_t position, const void *scope);

void parrun_pool_run_in(void *state, const void *scope, parrun_fork_fn *run, void *user);

/* ---- fork.c ---- */

/* False if the deque is full. Unless `scope` is the fork itself, a thief does not release it. */
bool parrun_pool_offer(pool_member *self, parrun_fork *fork, const void *scope);

/* Lets the owner of a stolen fork go on. */
void parrun_pool_release(pool_state *pool, parrun_fork *fork);

/* True if the offer came back and has not run; otherwise it waits for the release. */
bool parrun_pool_reclaim(pool_member *self, parrun_fork *fork);

void parrun_pool_run_stolen(pool_member *self, parrun_fork *fork);
parrun_status parrun_pool_fork(void *state, parrun_fork *fork);
parrun_status parrun_pool_join(parrun_fork *fork);
int parrun_pool_share(void *state, parrun_fork *fork, const void *scope);
parrun_fork *parrun_pool_take_back(void *state);

/* ---- search.c ---- */

/* One spell of looking for work. */
typedef struct pool_search {
    const void *scope; /* NULL for any */
    uint64_t began_ns;
    uint64_t hope_ns; /* when work was last seen */
    uint32_t patience_ns;
} pool_search;

pool_search parrun_pool_begin_search(const void *scope);

/* Whether any fork of the scope, or with NULL any at all, is on offer. */
bool parrun_pool_has_forks(pool_member *self, const void *scope);

/* Looks at each deque once; NULL if that gave nothing. */
parrun_fork *parrun_pool_steal(pool_member *self, pool_search *search);

/* Lets a moment pass. False if it is time to sleep, or past the deadline. */
bool parrun_pool_spin(const pool_state *pool, const pool_search *search, uint64_t deadline_ns);

/* ---- worker.c ---- */

/* Works until the pool stops. */
void parrun_pool_work(pool_member *self);

/* Wakes one worker, if any sleeps. */
void parrun_pool_wake(pool_state *pool);

/* Follows the sequentially consistent store that offers work, so that some worker will see it. */
static inline void pool_announce(pool_state *pool) {
    if (rest_needs_wake(&pool->rest)) {
        parrun_pool_wake(pool);
    }
}

/* ---- wait.c ---- */

parrun_status parrun_pool_wait(void *state, const void *scope, int (*ready)(void *user), void *user,
                               uint64_t deadline_ns);
void parrun_pool_notify(void *state, const void *scope);

/* Wakes the waiters that may help with the member's newest fork. */
void parrun_pool_alert_watchers(pool_member *self);

/* ---- post.c ---- */

void parrun_pool_post(void *state, parrun_post *post);
int parrun_pool_retract(void *state, parrun_post *post);

static inline bool pool_has_posts(const pool_state *pool) {
    return PARRUN_LOAD(&pool->first_post, PARRUN_SEQ_CST) != NULL ||
           PARRUN_LOAD(&pool->inbox, PARRUN_SEQ_CST) != NULL;
}

/* The oldest post, or NULL. */
parrun_post *parrun_pool_take_post(pool_state *pool);
void parrun_pool_run_post(pool_member *self, parrun_post *post);

/* ---- sweep.c ---- */

void parrun_pool_sweep(void *state, const parrun_sweep *sweep);

/* ---- batch.c and command.c ---- */

parrun_status parrun_pool_run_batch(void *state, parrun_batch *batch);
uint64_t parrun_pool_submit(void *state, parrun_batch *batch);
parrun_status parrun_pool_wait_ticket(void *state, uint64_t ticket, uint64_t deadline_ns);
parrun_status parrun_pool_help(void *state, uint64_t ticket, const uint32_t *leave);

/* False if it dropped work because `*cancelled` was set. */
bool parrun_pool_run_command(pool_state *pool, const parrun_command *command,
                             const uint32_t *cancelled);

/* ---- threads.c ---- */

/* Starts up to `workers`, at least one, and sets the pool's number of them. */
parrun_status parrun_pool_start_workers(pool_state *pool, uint32_t workers, char *message);
void parrun_pool_stop_workers(pool_state *pool);

#endif
