/* Errors pass up to ancestors, and cancellation down to descendants. */
#include "task/family.h"

#include <stdio.h>

static bool is_error(parrun_status status) {
    return status != PARRUN_OK && status != PARRUN_CANCELLED;
}

static void set_status(parrun_task *task, parrun_status status) {
    PARRUN_STORE(&task->status, (uint32_t)status, PARRUN_RELAXED);
    if (task->phase != TASK_FINISHED) {
        parrun_task_schedule(task);
    }
}

/* Everything below a task that has stopped has stopped too, so the walk need not go there. */
static void cancel_descendants(parrun_task *top) {
    parrun_task *parent = top;
    task_ring *place = top->children.next;
    while (place != &top->children) {
        if (place == &parent->children) {
            place = parent->siblings.next;
            parent = parent->parent;
        } else if (task_status(task_of_sibling(place)) != PARRUN_OK) {
            place = place->next;
        } else {
            parent = task_of_sibling(place);
            set_status(parent, PARRUN_CANCELLED);
            place = parent->children.next;
        }
    }
}

static void stop_one(parrun_task *task, parrun_status status) {
    const bool was_going = task_status(task) == PARRUN_OK;
    set_status(task, status);
    if (was_going) {
        cancel_descendants(task);
    }
}

/* Without room for the message, the status speaks for itself. */
static void keep_message(parrun_task *task, const char *message) {
    if (message != NULL) {
        task->message = parrun_allocate(task->family->context, PARRUN_MESSAGE_SIZE);
    }
    if (message != NULL && task->message != NULL) {
        snprintf(task->message, PARRUN_MESSAGE_SIZE, "%s", message);
    }
}

static parrun_task *heir_of_error(const parrun_task *task) {
    const bool keeps_it = task->phase == TASK_FINISHED || (task->flags & PARRUN_TASK_ISOLATED);
    return keeps_it || task->parent == task->family->root ? NULL : task->parent;
}

void parrun_task_stop(parrun_task *task, parrun_status status, const char *message) {
    if (status == PARRUN_CANCELLED && task_status(task) == PARRUN_OK) {
        stop_one(task, status);
    }
    if (!is_error(status)) {
        return;
    }
    /* A waiter would take PARRUN_PENDING for a time-out. */
    status = status == PARRUN_PENDING ? PARRUN_FAILED : status;
    for (; task != NULL && !is_error(task_status(task)); task = heir_of_error(task)) {
        keep_message(task, message);
        stop_one(task, status);
    }
}

void parrun_task_clear(parrun_task *task) {
    parrun_free(task->family->context, task->message);
    task->message = NULL;
    set_status(task, PARRUN_OK);
}
