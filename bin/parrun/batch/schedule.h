/* Works through inputs on one process's threads. Most go through a pipeline of tasks, several at
 * once. One that is too large for that is cut into pieces for all the threads, and so runs alone.
 * Either way they are delivered in order. */
#ifndef BATCH_SCHEDULE_H
#define BATCH_SCHEDULE_H

#include "batch/item.h"

typedef struct task {
    size_t index; /* for its item */
    bool runs_alone;
} task_t;

/* It is the first member of its user's state. */
typedef struct schedule schedule_t;
struct schedule {
    const batch_t *batch;
    size_t kept_outputs;  /* the most that stay open after their delivery */
    progress_t *progress; /* NULL, or what follows the inputs that run alone */

    /* Finds the task at a place in the order, counted from 0. False if there is none or, unless it
     * may wait, none yet. A task that has not been delivered may be asked for again. */
    bool (*find)(schedule_t *self, size_t place, bool may_wait, task_t *task);
    /* Called for one item at a time, which has its index. */
    void (*prepare)(schedule_t *self, item_t *item);
    /* Called on any thread, unless the item's outcome is already other than done. */
    bool (*compute)(schedule_t *self, item_t *item, bool is_alone);
    /* Called for one item at a time, in order. False ends the work. */
    bool (*deliver)(schedule_t *self, item_t *item);
};

void schedule_run(schedule_t *schedule);

/* The task for one of a batch's inputs, or results, where so many threads share the batch. */
task_t task_of_input(const batch_t *batch, size_t index, uint64_t threads);
task_t task_of_result(const batch_t *batch, size_t index, uint64_t threads);

#endif
