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
static char *copy_message(const task_family *family, const char *message) {
    char *copy = message != NULL ? parrun_allocate(family->context, PARRUN_MESSAGE_SIZE) : NULL;
    if (copy != NULL) {
        snprintf(copy, PARRUN_MESSAGE_SIZE, "%s", message);
    }
    return copy;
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
        task->message = copy_message(task->family, message);
        stop_one(task, status);
    }
}

/* A cancelled input is often the result of a failed one, so an error counts for more. */
void parrun_task_note_input(parrun_task *task, const parrun_task *input) {
    if (task_status(input) != PARRUN_OK && !is_error(task->input_status)) {
        task->input_status = task_status(input);
        task->input_message = copy_message(task->family, input->message);
    }
}

void parrun_task_inherit(parrun_task *task) {
    if (task->input_status != PARRUN_OK) {
        parrun_task_stop(task, task->input_status, task->input_message);
        parrun_free(task->family->context, task->input_message);
        task->input_message = NULL;
    }
}

void parrun_task_clear(parrun_task *task) {
    parrun_free(task->family->context, task->message);
    task->message = NULL;
    set_status(task, PARRUN_OK);
}
