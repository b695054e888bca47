/* An exhaustive checker for a few threads on weak memory. Code that is included after this header
 * has its atomics and semaphores run on the model.
 *
 * Each location keeps every value ever stored. A load may give any that is not older than its
 * thread's view of that location. A release attaches the thread's view to the value, an acquire
 * takes that view on, and a sequentially consistent load sees at least the latest such store. So
 * stores pass later loads and each other, and loads pass each other, as in C11 and on Arm. What the
 * model leaves out is a load that sees a store which comes after it.
 *
 * A thread must be a pure function of what it loads: it is run again from its start for each step,
 * and real memory only gives the initial values. */
#ifndef TESTS_TASK_MODEL_H
#define TESTS_TASK_MODEL_H

#include "port/atomic.h"

#include <semaphore.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MODEL_THREADS 3

/* The result of a thread that waits on a semaphore for ever. */
#define MODEL_ASLEEP (-1)

typedef struct model_scenario {
    const char *name;
    void (*set_up)(void);
    int (*threads[MODEL_THREADS])(void);
    bool (*is_right)(const int *results); /* once no thread can go on */
} model_scenario;

typedef enum model_verdict {
    MODEL_HOLDS,
    MODEL_FAILS,
    MODEL_TOO_LARGE
} model_verdict;

/* Tries every order of the steps and every value for each load. `weakened` is NULL or a site, such
 * as "deque_pop: load &deque->top", whose ordering is taken to be one degree weaker. */
model_verdict model_check(const model_scenario *scenario, const char *weakened, size_t *states);

typedef enum model_kind {
    MODEL_LOAD,
    MODEL_STORE,
    MODEL_ADD,
    MODEL_EXCHANGE, /* if the value is `expected` */
    MODEL_TAKE      /* waits until the value is not 0, and subtracts 1 */
} model_kind;

typedef struct model_step {
    model_kind kind;
    int order;
    const char *function, *site;
    const void *object;
    size_t size;
    uintptr_t value, expected;
} model_step;

/* Returns the value that the step read. */
uintptr_t model_do(model_step step);
bool model_exchange(model_step step, void *expected);

#define MODEL_STEP(kind, verb, object, value, order)                                               \
    (model_step) {                                                                                 \
        kind, order, __func__, verb " " #object, object, sizeof(__typeof__(*(object))),            \
            (uintptr_t)(value), 0                                                                  \
    }
#define MODEL_AS(object) (__typeof__(*(object)))/* NOLINT(performance-no-int-to-ptr) */

#undef PARRUN_LOAD
#undef PARRUN_STORE
#undef PARRUN_FETCH_ADD
#undef PARRUN_FETCH_SUB
#undef PARRUN_COMPARE_EXCHANGE
#define PARRUN_LOAD(object, order)                                                                 \
    (MODEL_AS(object) model_do(MODEL_STEP(MODEL_LOAD, "load", object, 0, order)))
#define PARRUN_STORE(object, value, order)                                                         \
    model_do(MODEL_STEP(MODEL_STORE, "store", object, value, order))
#define PARRUN_FETCH_ADD(object, value, order)                                                     \
    model_do(MODEL_STEP(MODEL_ADD, "add", object, value, order))
#define PARRUN_FETCH_SUB(object, value, order)                                                     \
    model_do(MODEL_STEP(MODEL_ADD, "subtract", object, -(value), order))
#define PARRUN_COMPARE_EXCHANGE(object, expected, value, order)                                    \
    model_exchange(MODEL_STEP(MODEL_EXCHANGE, "exchange", object, value, order), expected)

#define sem_post(semaphore) PARRUN_FETCH_ADD((uint32_t *)(semaphore), 1, PARRUN_RELEASE)
#define sem_wait(semaphore)                                                                        \
    (model_do(MODEL_STEP(MODEL_TAKE, "take", (uint32_t *)(semaphore), -1, PARRUN_ACQUIRE)) == 0)

#endif
