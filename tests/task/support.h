/* What the suites of loops and tasks share. */
#ifndef TESTS_TASK_SUPPORT_H
#define TESTS_TASK_SUPPORT_H

#include "port/atomic.h"
#include "port/clock.h"
#include "support/suite.h"

#include <stdbool.h>

#define MILLISECOND UINT64_C(1000000)

/* Far longer than anything here should take, on any machine. */
#define PATIENCE (120000 * MILLISECOND)

/* Each test starts with none, and one that it leaves is closed. */
extern parrun_context *context;

TCase *add_pool_case(Suite *suite, const char *name);

/* Adds a test that runs with 1, 2, 3 and 8 threads, which it gets from open_nth(_i). */
#define THREAD_COUNTS 4
#define ADD_FOR_ALL_THREADS(test_case, test) tcase_add_loop_test(test_case, test, 0, THREAD_COUNTS)
#define ADD_WITH_WORKERS(test_case, test) tcase_add_loop_test(test_case, test, 1, THREAD_COUNTS)

/* These open `context` with the pool alone, after closing the last. */
parrun_status try_open(parrun_config config);
void open_threads(uint32_t threads);
void open_nth(int index);
void close_context(void);

uint64_t host_bytes(void);
void sleep_ns(uint64_t duration);

/* For other threads, where Check's assertions would race: ends the process unless `holds`. */
#define REQUIRE(holds) require(holds, #holds, __FILE__, __LINE__)
void require(bool holds, const char *text, const char *file, int line);

/* Atomic counters. `bump` returns the value before. */
size_t bump(size_t *counter);
size_t peek(const size_t *counter);
void await_count(const size_t *counter, size_t count);

/* Lets `count` threads meet, so it returns only if they really run at the same time. */
void meet(size_t *arrivals, size_t count);

parrun_task *start(parrun_task_desc desc);
parrun_task *new_group(parrun_task *parent);
parrun_status finish(parrun_task *task); /* waits and destroys */

/* Task functions. */
parrun_status count_call(void *counter, parrun_task *self);
parrun_status fail_with(void *message, parrun_task *self);
parrun_status run_until_stopped(void *arrivals, parrun_task *self);

/* A task that holds a worker until release_worker. */
typedef struct hold {
    size_t steps;
    parrun_task *task;
} hold;
void hold_worker(hold *holding);
void release_worker(hold *holding);

/* A job with one native step of `groups` groups, whose `user` is given. */
parrun_job *native_job(parrun_native_fn *run, const void *user, uint32_t groups);

/* Counts its groups in `user`. */
void count_groups(const parrun_native_call *call, uint64_t begin, uint64_t end);

uint64_t fibonacci(parrun_context *pool, unsigned n);

/* A loop, forks, a job, a group, a graph and a pipeline. It stops at the first status that is not
 * PARRUN_OK, and ends the process if anything that succeeds has a wrong answer. */
parrun_status do_some_of_everything(void);

#endif
