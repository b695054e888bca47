/* A task's way through its phases. */
#include "port/float_mode.h"
#include "port/lock.h"
#include "task/family.h"
#include "task/jobs.h"
#include "task/tunables.h"

/* The family whose job this thread is cancelling. */
static PARRUN_THREAD_LOCAL const task_family *cancelling;

static bool is_available(task_phase phase) {
    return phase == TASK_QUEUED || phase == TASK_IN_JOB;
}

static void set_phase(parrun_task *task, task_phase phase) {
    task_family *family = task->family;
    family->available -= is_available(task->phase);
    family->available += is_available(phase);
    task->phase = phase;
    if (is_available(phase)) {
        parrun_waiters_see_work(family);
    }
}

void parrun_task_schedule(parrun_task *task) {
    if (!task->is_on_agenda) {
        task->is_on_agenda = true;
        task->next_on_agenda = task->family->agenda;
        task->family->agenda = task;
    }
}

static bool is_skipped(const parrun_task *task) {
    return task_status(task) != PARRUN_OK && !(task->flags & PARRUN_TASK_ALWAYS);
}

/* ---- Following ---- */

static void close_link(task_link *link) {
    if (link->input->needed_by == link->follower) {
        link->input->needed_by = NULL;
    }
    ring_leave(&link->ring);
}

static void note_finished_input(task_link *link) {
    parrun_task *task = link->follower;
    const bool follows_first = task->flags & FOLLOWS_FIRST;
    if (task->open_links != 0 && !(task->flags & PARRUN_TASK_ALWAYS)) {
        parrun_task_note_input(task, link->input);
    }
    if (task->cause == SIZE_MAX && (follows_first || task_status(link->input) != PARRUN_OK)) {
        task->cause = (size_t)(link - task->links);
    }
    task->open_links -= task->open_links != 0;
    close_link(link);
    parrun_task_schedule(task);
}

static void open_links(parrun_task *task) {
    task->open_links = task->flags & FOLLOWS_FIRST ? task->link_count != 0 : task->link_count;
    for (task_link *link = task->links; link != task->links + task->link_count; link++) {
        link->input->holders++;
        if (link->input->phase == TASK_FINISHED) {
            note_finished_input(link);
        } else {
            ring_move_after(&link->ring, &link->input->followers);
        }
    }
    /* Whoever waits for an ancestor now needs the inputs, which may have been queued long ago. */
    if (task->open_links != 0 && task->parent != task->family->root &&
        task->family->available != 0) {
        parrun_waiters_see_work(task->family);
    }
}

static void stop_following(parrun_task *task) {
    for (task_link *link = task->links; link != task->links + task->link_count; link++) {
        const bool lost = !ring_is_alone(&link->ring);
        close_link(link);
        if (lost) {
            parrun_waiters_see_parting(task->family);
        }
        if (lost && (task->flags & PARRUN_TASK_RACE)) {
            parrun_task_stop(link->input, PARRUN_CANCELLED, NULL);
        }
    }
    parrun_task_inherit(task);
}

/* ---- Beginning and ending ---- */

static void join_parent(parrun_task *task) {
    parrun_task *parent = task->parent;
    task->holders++;
    if (parent != NULL) {
        task->is_nested = parrun_task_current != NULL;
        ring_leave(&task->siblings);
        ring_move_after(&task->siblings,
                        task->is_nested ? &parent->children : parent->children.previous);
    }
}

/* Puts the idle groups from `parent` upward back among the unfinished tasks, so that they hear of
 * a cancellation that they missed. False if they hang from a task that has finished. */
static bool revive_groups(parrun_task *parent) {
    parrun_task *living = parent;
    parrun_task *below_stopped = NULL;
    for (; living != NULL && living->phase == TASK_FINISHED; living = living->parent) {
        if (!living->is_group) {
            return false;
        }
    }
    for (parrun_task *group = parent; group != living; group = group->parent) {
        group->phase = TASK_ENDING;
        join_parent(group);
        if (group->parent != NULL && task_status(group->parent) != PARRUN_OK) {
            below_stopped = group;
        }
    }
    for (parrun_task *group = parent; below_stopped != NULL && group != below_stopped->parent;
         group = group->parent) {
        parrun_task_stop(group, PARRUN_CANCELLED, NULL);
    }
    return true;
}

parrun_status parrun_task_launch(parrun_task *task, parrun_task *parent) {
    parent = parent != NULL ? parent : task->family->root;
    if (!revive_groups(parent)) {
        return PARRUN_INVALID;
    }
    parrun_task_clear(task);
    if (task_status(parent) != PARRUN_OK) {
        parrun_task_stop(task, PARRUN_CANCELLED, NULL);
    }
    task->float_mode = parrun_float_mode();
    task->job_cancelled = task->job_awaited = task->job_ended = false;
    task->phase = TASK_BLOCKED;
    task->parent = parent;
    parent->holders++;
    join_parent(task);
    open_links(task);
    parrun_task_schedule(task);
    return PARRUN_OK;
}

static void finish(parrun_task *task) {
    parrun_task *parent = task->parent;
    set_phase(task, TASK_FINISHED);
    parrun_waiters_see_finish(task);
    task->needed_by = NULL;
    while (!ring_is_alone(&task->followers)) {
        note_finished_input((task_link *)task->followers.next);
    }
    ring_move_after(&task->siblings, &task->family->finished);
    if (parent != NULL && ring_is_alone(&parent->children)) {
        parrun_task_schedule(parent);
    }
    if (!task->is_group) {
        task->parent = NULL;
        parrun_task_drop(parent);
    }
    parrun_task_drop(task);
}

static void end_work(parrun_task *task) {
    for (size_t i = 0; i < task->link_count; i++) {
        parrun_task_drop(task->links[i].input);
    }
    task->link_count = 0;
    set_phase(task, TASK_ENDING);
    parrun_task_schedule(task);
}

static bool has_job_to_submit(const parrun_task *task) {
    return task->job != NULL && !task->job_ended;
}

static void queue_or_end(parrun_task *task) {
    if (is_skipped(task) || (task->run == NULL && !has_job_to_submit(task))) {
        end_work(task);
        return;
    }
    task->post.urgent = task->is_nested;
    task->family->scheduler->post(task->family->scheduler_state, &task->post);
    set_phase(task, TASK_QUEUED);
}

bool parrun_task_claim(parrun_task *task) {
    set_phase(task, TASK_RUNNING);
    return task->family->scheduler->retract(task->family->scheduler_state, &task->post);
}

/* The job may end inside the call, and that takes the lock. */
static void cancel_job(parrun_task *task) {
    task->job_cancelled = true;
    task->job_users++;
    pthread_mutex_unlock(&task->family->lock);
    cancelling = task->family;
    parrun_cancel(task->job);
    cancelling = NULL;
    parrun_family_lock(task->family);
    task->job_users--;
    parrun_task_schedule(task);
}

static void advance(parrun_task *task) {
    if (task->phase == TASK_BLOCKED && (task->open_links == 0 || is_skipped(task))) {
        stop_following(task);
        queue_or_end(task);
    } else if (task->phase == TASK_QUEUED && is_skipped(task) && parrun_task_claim(task)) {
        end_work(task);
    } else if (task->phase == TASK_IN_JOB && task->job_ended) {
        if (task->job_users == 0) {
            queue_or_end(task);
        }
    } else if (task->phase == TASK_IN_JOB) {
        if (task_status(task) != PARRUN_OK && !task->job_cancelled) {
            cancel_job(task);
        }
    } else if (task->phase == TASK_ENDING && task->pins == 0 && ring_is_alone(&task->children)) {
        finish(task);
    }
}

void parrun_family_lock(task_family *family) {
    parrun_lock(&family->lock);
}

void parrun_family_settle(task_family *family) {
    while (family->agenda != NULL) {
        parrun_task *task = family->agenda;
        family->agenda = task->next_on_agenda;
        task->is_on_agenda = false;
        advance(task);
    }
}

void parrun_family_unlock(task_family *family) {
    parrun_family_settle(family);
    pthread_mutex_unlock(&family->lock);
}

/* ---- Working. These begin without the lock, and end with it. ---- */

static void end_job(parrun_task *task, parrun_status status) {
    parrun_family_lock(task->family);
    if (status != PARRUN_OK) {
        const char *message = parrun_job_error(task->job);
        parrun_task_stop(task, status, message[0] != '\0' ? message : NULL);
    }
    task->job_ended = true;
    parrun_task_schedule(task);
}

/* Inside cancel_job, the agenda is left to the settling under way: it may hold any number of other
 * jobs to cancel, and each would deepen the stack. */
static void on_job_end(void *user, parrun_status status) {
    task_family *family = ((parrun_task *)user)->family;
    end_job(user, status);
    if (cancelling != family) {
        parrun_family_settle(family);
    }
    pthread_mutex_unlock(&family->lock);
}

static void submit_job(parrun_task *task) {
    parrun_status status = task_status(task);
    if (status == PARRUN_OK) {
        status = parrun_submit_then(task->job, on_job_end, task);
    }
    if (status == PARRUN_OK) {
        parrun_family_lock(task->family);
    } else {
        end_job(task, status);
    }
    set_phase(task, TASK_IN_JOB);
    parrun_task_schedule(task);
}

static void end_call(parrun_task *task, parrun_status status) {
    parrun_family_lock(task->family);
    parrun_task_stop(task, status, NULL);
    end_work(task);
}

/* This one ends without the lock too. */
static parrun_status call_function(parrun_task *task) {
    parrun_task *outer = task_swap_current(task);
    const parrun_status status = is_skipped(task) ? PARRUN_OK : task->run(task->user, task);
    parrun_task_current = outer;
    return status;
}

static void work(void *user) {
    parrun_task *task = user;
    const uint32_t own_mode = parrun_swap_float_mode(task->float_mode);
    if (has_job_to_submit(task)) {
        submit_job(task);
    } else {
        end_call(task, call_function(task));
    }
    parrun_swap_float_mode(own_mode);
}

void parrun_task_execute(parrun_task *task) {
    task_family *family = task->family;
    set_phase(task, TASK_RUNNING);
    parrun_family_unlock(family);
    family->scheduler->run_in(family->scheduler_state, task->post.scope, work, task);
}

/* ---- Working for the scheduler, without the lock ---- */

static bool take_place_among_returned(task_family *family) {
    if (PARRUN_FETCH_ADD(&family->returned_count, 1, PARRUN_RELAXED) < TASK_MOST_RETURNED) {
        return true;
    }
    PARRUN_FETCH_SUB(&family->returned_count, 1, PARRUN_RELAXED);
    return false;
}

/* Workers do not queue for the lock. The first to want it ends the tasks of those that follow, and
 * they go straight on to other work. */
static void end_with_others(parrun_task *task) {
    task_family *family = task->family;
    parrun_task *earlier = PARRUN_LOAD(&family->returned, PARRUN_RELAXED);
    do {
        task->next_returned = earlier;
    } while (!PARRUN_COMPARE_EXCHANGE(&family->returned, &earlier, task, PARRUN_RELEASE));
    if (earlier != NULL) {
        return;
    }
    parrun_family_lock(family);
    task = PARRUN_EXCHANGE(&family->returned, NULL, PARRUN_ACQUIRE);
    uint32_t count = 0;
    for (; task != NULL; task = task->next_returned, count++) {
        end_work(task);
    }
    PARRUN_FETCH_SUB(&family->returned_count, count, PARRUN_RELAXED);
    parrun_family_unlock(family);
}

void parrun_task_run_posted(parrun_post *post) {
    parrun_task *task = (parrun_task *)post;
    task_family *family = task->family;
    if (has_job_to_submit(task)) {
        work(task);
        parrun_family_unlock(family);
        return;
    }
    const uint32_t own_mode = parrun_swap_float_mode(task->float_mode);
    const parrun_status status = call_function(task);
    parrun_swap_float_mode(own_mode);
    if (status == PARRUN_OK && take_place_among_returned(family)) {
        end_with_others(task);
    } else {
        end_call(task, status);
        parrun_family_unlock(family);
    }
}
