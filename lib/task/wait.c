/* Waiting for a task. The waiter takes on only what the task needs, so it never buries work under
 * something that needs it, and its stack grows no deeper than in a serial run. */
#include "port/clock.h"
#include "task/family.h"
#include "task/jobs.h"

/* A walk over what a task needs: its children, its inputs, and theirs. */
typedef struct task_search {
    task_waiter *waiter;
    uint64_t number;
    parrun_task *to_search;
    parrun_task *in_job;  /* the first whose job could use this thread */
    parrun_task *running; /* the first that could have forks to share */
} task_search;

static void wake(task_family *family, task_waiter *waiter) {
    if (!PARRUN_LOAD(&waiter->woken, PARRUN_RELAXED)) {
        PARRUN_STORE(&waiter->woken, 1, PARRUN_SEQ_CST);
        family->scheduler->notify(family->scheduler_state, waiter->scope);
    }
}

void parrun_waiters_see_work(task_family *family) {
    for (task_waiter *waiter = family->waiters; waiter != NULL; waiter = waiter->next) {
        if (waiter->helps) {
            wake(family, waiter);
        }
    }
}

/* A cursor goes back the way that it came, so a long chain is walked only once. */
void parrun_waiters_see_finish(parrun_task *task) {
    for (task_waiter *waiter = task->family->waiters; waiter != NULL; waiter = waiter->next) {
        if (waiter->target == task && !waiter->is_done) {
            waiter->is_done = true;
            waiter->status = task_status(task);
            wake(task->family, waiter);
        }
        if (waiter->cursor == task) {
            waiter->cursor = task->searcher == waiter->number ? task->needed_by : NULL;
            wake(task->family, waiter);
        }
    }
}

void parrun_waiters_see_parting(task_family *family) {
    for (task_waiter *waiter = family->waiters; waiter != NULL; waiter = waiter->next) {
        if (waiter->cursor != NULL) {
            waiter->cursor = NULL;
            wake(family, waiter);
        }
    }
}

/* True if the task is now the waiter's to execute. */
static bool visit(task_search *search, parrun_task *task, parrun_task *needed_by) {
    if (task->search == search->number) {
        return false;
    }
    task->search = search->number;
    if (needed_by != NULL) {
        task->searcher = search->waiter->number;
        task->needed_by = needed_by;
    }
    if (task->phase == TASK_QUEUED && parrun_task_claim(task)) {
        return true;
    }
    if (task->phase == TASK_IN_JOB) {
        if (search->in_job == NULL && !task->job_awaited && !task->job_ended &&
            parrun_job_needs_host(task->job)) {
            search->in_job = task;
        }
    } else if (search->running == NULL && (task->phase == TASK_RUNNING || task->pins != 0)) {
        search->running = task;
    }
    task->next_to_search = search->to_search;
    search->to_search = task;
    return false;
}

static parrun_task *visit_needs(task_search *search, parrun_task *task) {
    for (task_ring *child = task->children.next; child != &task->children; child = child->next) {
        if (visit(search, task_of_sibling(child), task)) {
            return task_of_sibling(child);
        }
    }
    for (size_t i = task->first_open_link; i < task->link_count; i++) {
        if (ring_is_alone(&task->links[i].ring)) {
            task->first_open_link += i == task->first_open_link;
        } else if (visit(search, task->links[i].input, task)) {
            return task->links[i].input;
        }
    }
    return NULL;
}

/* A task that the waiter has claimed, or NULL. */
static parrun_task *search_from(task_search *search, parrun_task *top) {
    const task_family *family = top->family;
    parrun_task *found = visit(search, top, NULL) ? top : NULL;
    while (found == NULL && search->to_search != NULL &&
           (search->running == NULL || family->available != 0)) {
        parrun_task *task = search->to_search;
        search->to_search = task->next_to_search;
        found = visit_needs(search, task);
    }
    return found;
}

static void lend_to_job(parrun_task *task, uint64_t deadline_ns) {
    const uint64_t timeout_ns = deadline_ns == PARRUN_FOREVER
                                    ? PARRUN_FOREVER
                                    : deadline_ns - parrun_min(deadline_ns, parrun_now());
    task->job_users++;
    parrun_family_unlock(task->family);
    const parrun_status status = parrun_wait(task->job, timeout_ns);
    parrun_family_lock(task->family);
    task->job_awaited |= status != PARRUN_PENDING;
    task->job_users--;
    parrun_task_schedule(task);
}

/* Does one piece of what the target needs. If there is none, it chooses the scope to wait in. */
static bool help(task_waiter *waiter, uint64_t deadline_ns) {
    task_family *family = waiter->target->family;
    task_search search = {.waiter = waiter, .number = ++family->searches};
    parrun_task *found = waiter->cursor != NULL ? search_from(&search, waiter->cursor) : NULL;
    if (found == NULL) {
        found = search_from(&search, waiter->target);
    }
    if (found != NULL) {
        waiter->cursor = found;
        parrun_task_execute(found);
        return true;
    }
    if (search.in_job != NULL) {
        waiter->cursor = search.in_job;
        lend_to_job(search.in_job, deadline_ns);
        return true;
    }
    waiter->cursor = search.running;
    waiter->scope = search.running != NULL ? search.running->post.scope : waiter;
    return false;
}

static int is_woken(void *waiter) {
    return (int)PARRUN_LOAD(&((task_waiter *)waiter)->woken, PARRUN_SEQ_CST);
}

static void wait_for_news(task_family *family, task_waiter *waiter, uint64_t deadline_ns) {
    PARRUN_STORE(&waiter->woken, 0, PARRUN_RELAXED);
    parrun_family_unlock(family);
    family->scheduler->wait(family->scheduler_state, waiter->scope, is_woken, waiter, deadline_ns);
    parrun_family_lock(family);
    PARRUN_STORE(&waiter->woken, 1, PARRUN_RELAXED);
}

parrun_status parrun_task_await(parrun_task *task, uint64_t timeout_ns) {
    task_family *family = task->family;
    parrun_family_settle(family);
    if (task->phase == TASK_FINISHED) {
        return task_status(task);
    }
    const uint64_t deadline_ns = parrun_deadline_after(timeout_ns);
    const bool is_alone = family->scheduler->threads(family->scheduler_state) == 1;
    task_waiter waiter = {.next = family->waiters,
                          .number = ++family->searches,
                          .target = task,
                          .scope = &waiter,
                          .woken = 1,
                          .helps = deadline_ns == PARRUN_FOREVER || is_alone,
                          .status = PARRUN_PENDING};
    family->waiters = &waiter;
    do {
        if (!(waiter.helps && help(&waiter, deadline_ns)) && timeout_ns != 0) {
            wait_for_news(family, &waiter, deadline_ns);
        }
        parrun_family_settle(family);
    } while (!waiter.is_done && (deadline_ns == PARRUN_FOREVER || parrun_now() < deadline_ns));
    task_waiter **link = &family->waiters;
    while (*link != &waiter) {
        link = &(*link)->next;
    }
    *link = waiter.next;
    return waiter.status;
}
