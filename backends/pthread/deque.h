/* A bounded work-stealing deque, after Chase and Lev. Its owner pushes and pops at the bottom, and
 * thieves take from the top. The positions only count up, and may wrap.
 *
 * tests/task/model runs this code on a model of weak memory. */
#ifndef PARRUN_PTHREAD_DEQUE_H
#define PARRUN_PTHREAD_DEQUE_H

#include "port/atomic.h"
#include "port/util.h"
#include "tunables.h"

#include <parrun/fork.h>
#include <stdbool.h>

typedef struct pool_deque {
    size_t top;
    size_t bottom;
    parrun_fork *cells[POOL_DEQUE_SIZE];
} pool_deque;

static inline bool deque_precedes(size_t position, size_t other) {
    return (ptrdiff_t)(position - other) < 0;
}

/* For the owner; thieves may make it smaller at any time. */
static inline size_t deque_size(const pool_deque *deque) {
    return PARRUN_LOAD(&deque->bottom, PARRUN_RELAXED) - PARRUN_LOAD(&deque->top, PARRUN_RELAXED);
}

/* False if it is full. The store is sequentially consistent for the sake of the look for sleepers
 * that follows it; thieves need only a release. */
static inline bool deque_push(pool_deque *deque, parrun_fork *fork) {
    const size_t bottom = PARRUN_LOAD(&deque->bottom, PARRUN_RELAXED);
    if (bottom - PARRUN_LOAD(&deque->top, PARRUN_ACQUIRE) == POOL_DEQUE_SIZE) {
        return false;
    }
    PARRUN_STORE(&deque->cells[bottom % POOL_DEQUE_SIZE], fork, PARRUN_RELAXED);
    PARRUN_STORE(&deque->bottom, bottom + 1, PARRUN_SEQ_CST);
    return true;
}

/* The newest fork, or NULL. */
static inline parrun_fork *deque_pop(pool_deque *deque) {
    const size_t last = PARRUN_LOAD(&deque->bottom, PARRUN_RELAXED) - 1;
    PARRUN_STORE(&deque->bottom, last, PARRUN_SEQ_CST);
    size_t top = PARRUN_LOAD(&deque->top, PARRUN_SEQ_CST);
    parrun_fork *fork = PARRUN_LOAD(&deque->cells[last % POOL_DEQUE_SIZE], PARRUN_RELAXED);
    if (deque_precedes(top, last)) {
        return fork;
    }
    const bool won =
        top == last && PARRUN_COMPARE_EXCHANGE(&deque->top, &top, last + 1, PARRUN_SEQ_CST);
    PARRUN_STORE(&deque->bottom, last + 1, PARRUN_RELEASE);
    return won ? fork : NULL;
}

/* Gives the position of the oldest fork. False if there is none. */
static inline bool deque_peek(const pool_deque *deque, size_t *top) {
    *top = PARRUN_LOAD(&deque->top, PARRUN_SEQ_CST);
    return deque_precedes(*top, PARRUN_LOAD(&deque->bottom, PARRUN_SEQ_CST));
}

/* The fork that deque_peek found, however long ago; or NULL if it has gone. */
static inline parrun_fork *deque_steal(pool_deque *deque, size_t top) {
    parrun_fork *fork = PARRUN_LOAD(&deque->cells[top % POOL_DEQUE_SIZE], PARRUN_RELAXED);
    return PARRUN_COMPARE_EXCHANGE(&deque->top, &top, top + 1, PARRUN_SEQ_CST) ? fork : NULL;
}

#endif
