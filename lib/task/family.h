/* The inside of tasks. A context's tasks are one family, under one lock.
 *
 * Every change marks what has happened and puts the tasks concerned on the agenda, and letting go
 * of the lock works through that. So no chain of tasks, however long, makes anything recurse. */
#ifndef PARRUN_TASK_FAMILY_H
#define PARRUN_TASK_FAMILY_H

#include "core/object.h"
#include "port/util.h"
#include "task/current.h"

#include <parrun/task.h>
#include <pthread.h>

#define FOLLOWS_FIRST (PARRUN_TASK_ANY | PARRUN_TASK_RACE)

typedef struct task_family task_family;
typedef struct task_waiter task_waiter;

/* A member of a circular list, or its head. */
typedef struct task_ring task_ring;
struct task_ring {
    task_ring *previous, *next;
};

/* One task following another. It is in the input's ring until the follower has no more need. */
typedef struct task_link {
    task_ring ring;
    parrun_task *input; /* held until the follower's work is done */
    parrun_task *follower;
} task_link;

typedef enum task_phase {
    TASK_FINISHED, /* or not yet launched */
    TASK_BLOCKED,  /* by its inputs */
    TASK_QUEUED,   /* posted to the scheduler */
    TASK_RUNNING,  /* a thread has its function, or is submitting its job */
    TASK_IN_JOB,
    TASK_ENDING /* only children and pins are left */
} task_phase;

struct parrun_task {
    parrun_post post;
    task_family *family;
    /* With both, the job comes first. Only graphs ask for that. */
    parrun_job *job;
    parrun_task_fn *run;
    void *user;
    uint32_t flags;
    uint32_t float_mode;
    uint32_t status; /* a parrun_status, which asks it to stop unless it is PARRUN_OK; atomic */
    bool is_group;
    bool is_reusable; /* its memory, as a spare */
    parrun_task *next_returned;

    /* Under the lock. */
    bool is_nested; /* a task launched it, so it goes before older ones */
    bool is_on_agenda;
    bool job_cancelled, job_awaited, job_ended;
    task_phase phase;
    uint32_t holders;   /* handles, followers, waiters, children, and itself until it finishes */
    uint32_t pins;      /* work of its own on other threads, which keeps it from finishing */
    uint32_t job_users; /* threads in a call on its job, which keep it from going on */
    char *message;
    /* What it inherits from its inputs. It keeps a copy, since a graph's task may run again. */
    parrun_status input_status;
    char *input_message;
    parrun_task *parent;
    task_ring siblings; /* in its parent's children, or once finished in the family's */
    task_ring children; /* that have not finished */
    task_ring followers;
    parrun_task *next_on_agenda;
    size_t open_links, first_open_link, cause;

    /* What the last search to reach it left. */
    uint64_t search, searcher;
    parrun_task *needed_by, *next_to_search;
    task_ring *searched_child; /* the last, or the head before the first; NULL after them all */
    size_t next_link;

    size_t link_count;
    task_link links[];
};

struct task_waiter {
    task_waiter *next;
    uint64_t number;
    parrun_task *target;
    parrun_task *cursor; /* NULL, or something that the target needs, to search from first */
    const void *scope;   /* in which it waits */
    uint32_t woken;      /* atomic */
    bool helps;
    parrun_status status; /* of the target, once it is done */
    bool is_done;
};

struct task_family {
    parrun_tenant tenant;
    parrun_context *context;
    const parrun_scheduler *scheduler;
    void *scheduler_state;
    parrun_task *root; /* the group of all tasks with no parent */

    pthread_mutex_t lock;
    parrun_task *agenda;
    task_waiter *waiters;
    task_ring finished;
    parrun_task *spares; /* linked as on the agenda */
    size_t spare_count;
    size_t available; /* tasks that are queued or in a job, which a waiter might take on */
    uint64_t searches;

    /* Tasks whose functions have succeeded on workers, and whose work is yet to end; atomic. */
    parrun_task *returned __attribute__((aligned(PARRUN_CACHE_LINE)));
    uint32_t returned_count;
};

static inline void ring_init(task_ring *ring) {
    ring->previous = ring->next = ring;
}

static inline bool ring_is_alone(const task_ring *ring) {
    return ring->next == ring;
}

static inline void ring_leave(task_ring *member) {
    member->previous->next = member->next;
    member->next->previous = member->previous;
    ring_init(member);
}

static inline void ring_move_after(task_ring *member, task_ring *place) {
    ring_leave(member);
    *member = (task_ring){.previous = place, .next = place->next};
    place->next = place->next->previous = member;
}

static inline parrun_task *task_of_sibling(task_ring *sibling) {
    return (parrun_task *)(void *)((char *)sibling - offsetof(parrun_task, siblings));
}

static inline parrun_status task_status(const parrun_task *task) {
    return (parrun_status)PARRUN_LOAD(&task->status, PARRUN_RELAXED);
}

static inline parrun_status task_check(const parrun_task *task) {
    return task != NULL ? parrun_context_check(task->family->context) : PARRUN_INVALID;
}

/* ---- task.c ---- */

/* Launches a new task, and gives its holder to `*task` or drops it. */
parrun_status parrun_task_hand_out(parrun_task *made, parrun_task *parent, parrun_task **task);

/* ---- family.c ---- */

/* A task that is not launched, with one holder; or NULL. `desc` is valid. */
parrun_task *parrun_task_create(parrun_context *context, const parrun_task_desc *desc);

/* The rest hold the lock, unless a comment says otherwise. */
void parrun_task_drop(parrun_task *task);

/* Whether `ancestor` is the task or above it. */
bool parrun_task_descends(const parrun_task *task, const parrun_task *ancestor);

/* ---- life.c ---- */

void parrun_family_lock(task_family *family);
void parrun_family_settle(task_family *family);

/* Settles first. */
void parrun_family_unlock(task_family *family);

void parrun_task_schedule(parrun_task *task);

/* Launches a finished task afresh under `parent`, or the root. PARRUN_INVALID if that parent takes
 * no children. */
parrun_status parrun_task_launch(parrun_task *task, parrun_task *parent);

/* Takes a queued task from the scheduler. False if a worker has it. */
bool parrun_task_claim(parrun_task *task);

/* Does the work of a task that was claimed, or just launched with no inputs. It lets go of the
 * lock meanwhile. */
void parrun_task_execute(parrun_task *task);

/* For the scheduler, without the lock. */
void parrun_task_run_posted(parrun_post *post);

/* ---- stop.c ---- */

/* Cancels or fails a task, with all that follows for its relatives. */
void parrun_task_stop(parrun_task *task, parrun_status status, const char *message);

/* Keeps the status of an input that has finished, for parrun_task_inherit to stop the task with. */
void parrun_task_note_input(parrun_task *task, const parrun_task *input);
void parrun_task_inherit(parrun_task *task);

/* Forgets a finished task's status. */
void parrun_task_clear(parrun_task *task);

/* ---- wait.c ---- */

/* As parrun_task_wait. It lets go of the lock meanwhile. */
parrun_status parrun_task_await(parrun_task *task, uint64_t timeout_ns);

void parrun_waiters_see_work(task_family *family);
void parrun_waiters_see_finish(parrun_task *task);

/* A task has stopped following an unfinished one, which a waiter may therefore no longer need. */
void parrun_waiters_see_parting(task_family *family);

#endif
