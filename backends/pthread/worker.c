/* A worker's life: it searches, runs what it finds, and sleeps when it finds nothing. */
#include "pool.h"

void parrun_pool_wake(pool_state *pool) {
    rest_wake(&pool->rest);
}

static bool is_needed(void *member) {
    pool_member *self = member;
    return pool_has_posts(self->pool) || parrun_pool_has_forks(self, NULL) ||
           latch_is_set(&self->pool->stopping);
}

/* Finds one piece of work and runs it. False when the pool stops. */
static bool search_and_run(pool_member *self) {
    pool_state *pool = self->pool;
    pool_search search = parrun_pool_begin_search(NULL);
    bool slept = false;
    rest_begin_search(&pool->rest);
    while (!latch_is_set(&pool->stopping)) {
        parrun_post *post = parrun_pool_take_post(pool);
        if (post != NULL) {
            rest_end_search(&pool->rest, false);
            do {
                parrun_pool_run_post(self, post);
            } while ((post = parrun_pool_take_post(pool)) != NULL);
            return true;
        }
        parrun_fork *fork = parrun_pool_steal(self, &search);
        if (fork != NULL) {
            rest_end_search(&pool->rest, slept);
            parrun_pool_run_stolen(self, fork);
            return true;
        }
        if (!parrun_pool_spin(pool, &search, PARRUN_FOREVER)) {
            rest_sleep(&pool->rest, is_needed, self);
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
