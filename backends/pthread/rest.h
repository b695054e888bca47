/* How threads go to sleep without missing what should wake them. Each side first publishes its own
 * change and then looks for the other's, so one of the two always sees the other.
 *
 * tests/task/model runs this code on a model of weak memory. */
#ifndef PARRUN_PTHREAD_REST_H
#define PARRUN_PTHREAD_REST_H

#include "port/atomic.h"
#include "port/util.h"

#include <semaphore.h>
#include <stdbool.h>

#define POOL_OWN_LINE __attribute__((aligned(PARRUN_CACHE_LINE)))

typedef struct pool_rest {
    /* Every fork reads these, and they change only when a thread sleeps or wakes. */
    uint32_t sleeping POOL_OWN_LINE; /* workers that nobody has undertaken to wake */
    uint32_t dozing;                 /* waiters that have stopped spinning */

    uint32_t searching POOL_OWN_LINE; /* workers that will look at every queue before they sleep */
    sem_t alarm;
} pool_rest;

/* ---- Workers are running, searching or asleep. Whoever offers work wakes a sleeper unless some
 * worker is searching. A searcher that gives up looks once more after it has said so, and the last
 * one to find work wakes the next. ---- */

/* Counts one sleeper as searching. False if there is none. */
static inline bool rest_claim_sleeper(pool_rest *rest) {
    uint32_t sleeping = PARRUN_LOAD(&rest->sleeping, PARRUN_SEQ_CST);
    while (sleeping != 0) {
        if (PARRUN_COMPARE_EXCHANGE(&rest->sleeping, &sleeping, sleeping - 1, PARRUN_SEQ_CST)) {
            PARRUN_FETCH_ADD(&rest->searching, 1, PARRUN_SEQ_CST);
            return true;
        }
    }
    return false;
}

static inline void rest_wake(pool_rest *rest) {
    if (rest_claim_sleeper(rest)) {
        sem_post(&rest->alarm);
    }
}

/* Follows the sequentially consistent store that offers work. If true, wake a worker. */
static inline bool rest_needs_wake(const pool_rest *rest) {
    return PARRUN_LOAD(&rest->sleeping, PARRUN_SEQ_CST) != 0 &&
           PARRUN_LOAD(&rest->searching, PARRUN_SEQ_CST) == 0;
}

/* These two are only hints. */
static inline bool rest_all_run(const pool_rest *rest) {
    return PARRUN_LOAD(&rest->sleeping, PARRUN_RELAXED) == 0 &&
           PARRUN_LOAD(&rest->searching, PARRUN_RELAXED) == 0;
}

static inline bool rest_all_sleep(const pool_rest *rest, uint32_t workers) {
    return PARRUN_LOAD(&rest->sleeping, PARRUN_RELAXED) == workers;
}

static inline void rest_begin_search(pool_rest *rest) {
    PARRUN_FETCH_ADD(&rest->searching, 1, PARRUN_SEQ_CST);
}

/* For a searcher that has found work. Work that outlasted a wake-up is large, so then two more are
 * woken and the pool fills in a time that grows with the logarithm of its size. */
static inline void rest_end_search(pool_rest *rest, bool slept) {
    const bool was_last = PARRUN_FETCH_SUB(&rest->searching, 1, PARRUN_SEQ_CST) == 1;
    if (was_last || slept) {
        rest_wake(rest);
    }
    if (slept) {
        rest_wake(rest);
    }
}

/* The worker counts as searching before and after. */
static inline void rest_sleep(pool_rest *rest, bool (*is_needed)(void *user), void *user) {
    PARRUN_FETCH_ADD(&rest->sleeping, 1, PARRUN_SEQ_CST);
    PARRUN_FETCH_SUB(&rest->searching, 1, PARRUN_SEQ_CST);
    if (is_needed(user) && rest_claim_sleeper(rest)) {
        return;
    }
    while (sem_wait(&rest->alarm) != 0) {
    }
}

/* ---- A waiter says that it dozes and then looks at its latch. Whoever sets a latch then looks for
 * dozers. ---- */

static inline void rest_begin_doze(pool_rest *rest) {
    PARRUN_FETCH_ADD(&rest->dozing, 1, PARRUN_SEQ_CST);
}

static inline void rest_end_doze(pool_rest *rest) {
    PARRUN_FETCH_SUB(&rest->dozing, 1, PARRUN_RELAXED);
}

static inline bool rest_has_dozers(const pool_rest *rest) {
    return PARRUN_LOAD(&rest->dozing, PARRUN_SEQ_CST) != 0;
}

static inline void latch_set(uint32_t *latch) {
    PARRUN_STORE(latch, 1, PARRUN_SEQ_CST);
}

static inline bool latch_is_set(const uint32_t *latch) {
    return PARRUN_LOAD(latch, PARRUN_SEQ_CST) != 0;
}

#endif
