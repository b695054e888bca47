/* A worker's life: running, searching or asleep.
 *
 * Whoever offers work wakes a sleeper unless some worker is searching. A searcher that gives up
 * looks once more after it has said so, and the last one to find work wakes the next.
 * tests/task/model/sleep.pml checks these orderings: change the two together. */
#include "pool.h"

/* Takes one from the count of sleepers. False if there is none. */
static bool claim_sleeper(pool_state *pool) {
    uint32_t sleeping = PARRUN_LOAD(&pool->sleeping, PARRUN_SEQ_CST);
    while (sleeping != 0) {
        if (PARRUN_COMPARE_EXCHANGE(&pool->sleeping, &sleeping, sleeping - 1, PARRUN_SEQ_CST)) {
            PARRUN_FETCH_ADD(&pool->searching, 1, PARRUN_SEQ_CST);
            return true;
        }
    }
    return false;
}

void parrun_pool_wake(pool_state *pool) {
    if (claim_sleeper(pool)) {
        sem_post(&pool->alarm);
    }
}

static bool has_work(pool_member *self) {
    return PARRUN_LOAD(&self->pool->first_post, PARRUN_SEQ_CST) != NULL ||
           parrun_pool_has_forks(self, NULL);
}

static bool is_stopping(const pool_state *pool) {
    return PARRUN_LOAD(&pool->stopping, PARRUN_SEQ_CST) != 0;
}

/* The worker counts as searching before and after. */
static void sleep_unless_needed(pool_member *self) {
    pool_state *pool = self->pool;
    PARRUN_FETCH_ADD(&pool->sleeping, 1, PARRUN_SEQ_CST);
    PARRUN_FETCH_SUB(&pool->searching, 1, PARRUN_SEQ_CST);
    if ((has_work(self) || is_stopping(pool)) && claim_sleeper(pool)) {
        return;
    }
    while (sem_wait(&pool->alarm) != 0) {
    }
}

/* Work that outlasted a wake-up is large, so then two more are woken and the pool fills in a time
 * that grows with the logarithm of its size. */
static void end_search(pool_state *pool, bool slept) {
    const bool was_last = PARRUN_FETCH_SUB(&pool->searching, 1, PARRUN_SEQ_CST) == 1;
    if (was_last || slept) {
        parrun_pool_wake(pool);
    }
    if (slept) {
        parrun_pool_wake(pool);
    }
}

/* Finds one piece of work and runs it. False when the pool stops. */
static bool search_and_run(pool_member *self) {
    pool_state *pool = self->pool;
    pool_search search = parrun_pool_begin_search(NULL);
    bool slept = false;
    PARRUN_FETCH_ADD(&pool->searching, 1, PARRUN_SEQ_CST);
    while (!is_stopping(pool)) {
        parrun_post *post = parrun_pool_take_post(pool);
        if (post != NULL) {
            end_search(pool, false);
            parrun_pool_run_post(self, post);
            return true;
        }
        parrun_fork *fork = parrun_pool_steal(self, &search);
        if (fork != NULL) {
            end_search(pool, slept);
            parrun_pool_run_stolen(self, fork);
            return true;
        }
        if (!parrun_pool_spin(pool, &search, PARRUN_FOREVER)) {
            sleep_unless_needed(self);
            search = parrun_pool_begin_search(NULL);
            slept = true;
        }
    }
    return false;
}

void parrun_pool_work(pool_member *self) {
    self->uses = 1;
    parrun_pool_current = self;
    while (search_and_run(self)) {
    }
    parrun_pool_current = NULL;
}
