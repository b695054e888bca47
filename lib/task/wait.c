/* Waiting for a task. The waiter takes on only what the task needs, so it never buries work under
 * something that needs it, and its stack grows no deeper than in a serial run. */
#include "port/clock.h"
#include "task/family.h"
#include "task/jobs.h"

/* A walk over what a task needs: its children, its inputs, and theirs. It goes depth first, so that
 * finding one piece of work does not take a look at each of a great many blocked children. */
typedef struct task_search {
    task_waiter *waiter;
    uint64_t number;
    parrun_task *to_search; /* a stack: the way down from where it began */
    parrun_task *in_job;    /* the first whose job could use this thread */
    parrun_task *running;   /* the first that could have forks to share */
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
    task->searched_child = &task->children;
    task->next_link = task->first_open_link;
    task->next_to_search = search->to_search;
    search->to_search = task;
    return false;
}

static parrun_task *next_child(parrun_task *task) {
    task_ring *place = task->searched_child;
    task->searched_child = place != NULL && place->next != &task->children ? place->next : NULL;
    return task->searched_child != NULL ? task_of_sibling(task->searched_child) : NULL;
}

/* When any input will do, one that can run now may end the wait soonest. */
static parrun_task *queued_alternative(const parrun_task *task) {
    for (size_t i = task->next_link; (task->flags & FOLLOWS_FIRST) && i < task->link_count; i++) {
        if (!ring_is_alone(&task->links[i].ring) && task->links[i].input->phase == TASK_QUEUED) {
            return task->links[i].input;
        }
    }
    return NULL;
}

static parrun_task *next_input(parrun_task *task) {
    parrun_task *queued =
        task->next_link == task->first_open_link ? queued_alternative(task) : NULL;
    if (queued != NULL) {
        return queued;
    }
    while (task->next_link < task->link_count) {
        const size_t index = task->next_link++;
        if (!ring_is_alone(&task->links[index].ring)) {
            return task->links[index].input;
        }
        task->first_open_link += index == task->first_open_link;
    }
    return NULL;
}

/* Children that had nothing to give go to the back, out of the next search's way. */
static void turn_children(const task_search *search) {
    for (parrun_task *task = search->to_search; task != NULL; task = task->next_to_search) {
        task_ring *head = &task->children;
        task_ring *fruitful = task->searched_child;
        if (fruitful != NULL && fruitful != head && fruitful->previous != head) {
            ring_move_after(head, fruitful->previous);
        }
    }
}

/* A task that the waiter has claimed, or NULL. */
static parrun_task *search_from(task_search *search, parrun_task *top) {
    const task_family *family = top->family;
    if (visit(search, top, NULL)) {
        return top;
    }
    while (search->to_search != NULL && (search->running == NULL || family->available != 0)) {
        parrun_task *task = search->to_search;
        parrun_task *need = next_child(task);
        need = need != NULL ? need : next_input(task);
        if (need == NULL) {
            search->to_search = task->next_to_search;
        } else if (visit(search, need, task)) {
            turn_children(search);
            return need;
        }
    }
    return NULL;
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
