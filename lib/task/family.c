/* The memory of tasks, and the family's beginning and end. */
#include "task/family.h"

#include "port/lock.h"
#include "task/tunables.h"

#include <string.h>

#define DATA_ALIGNMENT 16U
#define COMMON_SIZE (sizeof(parrun_task) + TASK_COMMON_EXTRA)

static void free_task(parrun_task *task) {
    task_family *family = task->family;
    ring_leave(&task->siblings);
    parrun_free(family->context, task->message);
    if (task->is_reusable && family->spare_count < TASK_SPARES) {
        task->next_on_agenda = family->spares;
        family->spares = task;
        family->spare_count++;
    } else {
        parrun_free(family->context, task);
    }
}

static parrun_task *take_spare(task_family *family) {
    parrun_lock(&family->lock);
    parrun_task *task = family->spares;
    if (task != NULL) {
        family->spares = task->next_on_agenda;
        family->spare_count--;
    }
    pthread_mutex_unlock(&family->lock);
    return task;
}

/* malloc is slow with blocks that one thread takes and another frees, so those of the common size
 * are used again. An arena or the caller's allocator gets every block back at once. */
static parrun_task *take_memory(task_family *family, size_t size) {
    if (size > COMMON_SIZE || !parrun_head(family->context)->uses_malloc) {
        return parrun_allocate(family->context, size);
    }
    parrun_task *task = take_spare(family);
    task = task != NULL ? memset(task, 0, size) : parrun_allocate(family->context, COMMON_SIZE);
    if (task != NULL) {
        task->is_reusable = true;
    }
    return task;
}

/* A group holds its parent even while it is finished, so one drop may free a line of them. */
void parrun_task_drop(parrun_task *task) {
    while (task != NULL && --task->holders == 0) {
        parrun_task *parent = task->parent;
        free_task(task);
        task = parent;
    }
}

bool parrun_task_descends(const parrun_task *task, const parrun_task *ancestor) {
    if (task->phase != TASK_FINISHED && ring_is_alone(&ancestor->children)) {
        return task == ancestor;
    }
    while (task != NULL && task != ancestor) {
        task = task->parent;
    }
    return task != NULL;
}

static parrun_task *allocate_task(task_family *family, const parrun_task_desc *desc) {
    if (desc->after_count > SIZE_MAX / 4 / sizeof(task_link) || desc->user_size > SIZE_MAX / 4) {
        return NULL;
    }
    const size_t head = (size_t)parrun_round_up(
        sizeof(parrun_task) + desc->after_count * sizeof(task_link), DATA_ALIGNMENT);
    parrun_task *task = take_memory(family, head + desc->user_size);
    if (task == NULL) {
        return NULL;
    }
    task->post.run = parrun_task_run_posted;
    task->post.scope = task;
    task->family = family;
    task->job = desc->job;
    task->run = desc->run;
    task->user = desc->user_size != 0 ? (char *)task + head : desc->user;
    task->flags = desc->flags;
    task->is_group = desc->run == NULL && desc->job == NULL && desc->after_count == 0;
    task->holders = 1;
    task->cause = SIZE_MAX;
    task->link_count = desc->after_count;
    ring_init(&task->siblings);
    ring_init(&task->children);
    ring_init(&task->followers);
    for (size_t i = 0; i < desc->after_count; i++) {
        task->links[i] = (task_link){.input = desc->after[i], .follower = task};
        ring_init(&task->links[i].ring);
    }
    if (desc->user != NULL && desc->user_size != 0) {
        memcpy(task->user, desc->user, desc->user_size);
    }
    return task;
}

/* What tasks start from now on is cancelled at birth, since the root is. */
static void stop_family(parrun_tenant *tenant) {
    task_family *family = (task_family *)tenant;
    parrun_family_lock(family);
    parrun_task_stop(family->root, PARRUN_CANCELLED, NULL);
    parrun_task_await(family->root, PARRUN_FOREVER);
    parrun_family_unlock(family);
}

static void destroy_family(parrun_tenant *tenant) {
    task_family *family = (task_family *)tenant;
    if (family->root != NULL) {
        ring_move_after(&family->root->siblings, &family->finished);
    }
    while (!ring_is_alone(&family->finished)) {
        free_task(task_of_sibling(family->finished.next));
    }
    for (parrun_task *spare; (spare = take_spare(family)) != NULL;) {
        parrun_free(family->context, spare);
    }
    pthread_mutex_destroy(&family->lock);
    parrun_free(family->context, family);
}

static task_family *create_family(parrun_context *context) {
    task_family *family = parrun_allocate(context, sizeof *family);
    if (family == NULL) {
        return NULL;
    }
    family->tenant = (parrun_tenant){.stop = stop_family, .destroy = destroy_family};
    family->context = context;
    family->scheduler = parrun_context_scheduler(context, &family->scheduler_state);
    pthread_mutex_init(&family->lock, NULL);
    ring_init(&family->finished);
    family->root = allocate_task(family, &(parrun_task_desc){0});
    if (family->root == NULL) {
        destroy_family(&family->tenant);
        return NULL;
    }
    return family;
}

/* Made on first use, so that a program with no tasks links none of this. */
static task_family *family_of(parrun_context *context) {
    parrun_tenant **place = &parrun_head(context)->tasks;
    parrun_tenant *found = PARRUN_LOAD(place, PARRUN_ACQUIRE);
    if (found != NULL) {
        return (task_family *)found;
    }
    task_family *made = create_family(context);
    if (made != NULL && !PARRUN_COMPARE_EXCHANGE(place, &found, &made->tenant, PARRUN_ACQ_REL)) {
        destroy_family(&made->tenant);
    }
    return (task_family *)PARRUN_LOAD(place, PARRUN_ACQUIRE);
}

parrun_task *parrun_task_create(parrun_context *context, const parrun_task_desc *desc) {
    task_family *family = family_of(context);
    return family != NULL ? allocate_task(family, desc) : NULL;
}
