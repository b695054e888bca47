/* Waiting for a scope: helping with its forks, and dozing when there are none. */
#include "pool.h"
#include "port/clock.h"
#include "port/lock.h"

struct pool_dozer {
    pool_dozer *next;
    const void *scope;
    pthread_cond_t bell;
    bool helps;
    bool woken;
};

typedef struct waiter {
    pool_state *pool;
    pool_member *helper; /* NULL if it takes no work */
    const void *scope;
    int (*ready)(void *user);
    void *user;
    uint64_t deadline_ns;
} waiter;

static void ring(pool_dozer *dozer) {
    dozer->woken = true;
    pthread_cond_signal(&dozer->bell);
}

void parrun_pool_notify(void *state, const void *scope) {
    pool_state *pool = state;
    if (!rest_has_dozers(&pool->rest)) {
        return;
    }
    parrun_lock(&pool->dozer_lock);
    for (pool_dozer *dozer = pool->dozers; dozer != NULL; dozer = dozer->next) {
        if (dozer->scope == scope && !dozer->woken) {
            ring(dozer);
        }
    }
    pthread_mutex_unlock(&pool->dozer_lock);
}

void parrun_pool_alert_watchers(pool_member *self) {
    pool_state *pool = self->pool;
    PARRUN_STORE(&self->watched, 0, PARRUN_SEQ_CST);
    if (!rest_has_dozers(&pool->rest)) {
        return;
    }
    const size_t newest = PARRUN_LOAD(&self->deque.bottom, PARRUN_RELAXED) - 1;
    parrun_lock(&pool->dozer_lock);
    for (pool_dozer *dozer = pool->dozers; dozer != NULL; dozer = dozer->next) {
        if (dozer->helps && !dozer->woken && parrun_pool_in_scope(self, newest, dozer->scope)) {
            ring(dozer);
        }
    }
    pthread_mutex_unlock(&pool->dozer_lock);
}

/* Asks every member to report its next fork, and then says whether one is there already. */
static bool watch_for_forks(const waiter *wait) {
    const uint32_t count = PARRUN_LOAD(&wait->pool->member_count, PARRUN_SEQ_CST);
    for (uint32_t i = 0; i < count; i++) {
        PARRUN_STORE(&wait->pool->members[i].watched, 1, PARRUN_SEQ_CST);
    }
    return parrun_pool_has_forks(wait->helper, wait->scope);
}

static void doze(const waiter *wait) {
    pool_state *pool = wait->pool;
    pool_dozer dozer = {.scope = wait->scope, .helps = wait->helper != NULL};
    parrun_cond_init(&dozer.bell);
    parrun_lock(&pool->dozer_lock);
    dozer.next = pool->dozers;
    pool->dozers = &dozer;
    rest_begin_doze(&pool->rest);
    pthread_mutex_unlock(&pool->dozer_lock);

    const bool needed = wait->ready(wait->user) || (dozer.helps && watch_for_forks(wait));

    parrun_lock(&pool->dozer_lock);
    while (!needed && !dozer.woken &&
           parrun_cond_wait(&dozer.bell, &pool->dozer_lock, wait->deadline_ns)) {
    }
    pool_dozer **link = &pool->dozers;
    while (*link != &dozer) {
        link = &(*link)->next;
    }
    *link = dozer.next;
    rest_end_doze(&pool->rest);
    pthread_mutex_unlock(&pool->dozer_lock);
    pthread_cond_destroy(&dozer.bell);
}

static parrun_status help_until_ready(const waiter *wait) {
    pool_search search = parrun_pool_begin_search(wait->scope);
    while (!wait->ready(wait->user)) {
        parrun_fork *fork = wait->helper == NULL ? NULL : parrun_pool_steal(wait->helper, &search);
        if (fork != NULL) {
            parrun_pool_run_stolen(wait->helper, fork);
        } else if (parrun_pool_spin(wait->pool, &search, wait->deadline_ns)) {
            continue;
        } else if (parrun_now() >= wait->deadline_ns) {
            return PARRUN_PENDING;
        } else {
            doze(wait);
        }
        search = parrun_pool_begin_search(wait->scope);
    }
    return PARRUN_OK;
}

parrun_status parrun_pool_wait(void *state, const void *scope, int (*ready)(void *user), void *user,
                               uint64_t deadline_ns) {
    const waiter wait = {.pool = state,
                         .helper = deadline_ns == PARRUN_FOREVER ? pool_enter(state) : NULL,
                         .scope = scope,
                         .ready = ready,
                         .user = user,
                         .deadline_ns = deadline_ns};
    const parrun_status status = help_until_ready(&wait);
    if (wait.helper != NULL) {
        pool_leave(wait.helper);
    }
    return status;
}
