#include "worker.h"

#include "base/memory.h"
#include "batch/commit.h"
#include "batch/redo.h"
#include "partials.h"
#include "post.h"
#include "result.h"

enum {
    /* The results that may wait for their turn, each with an open file. */
    MOST_HELD = 32,
    /* With this many tasks in stock, an answer is not worth waking the main thread for. */
    AMPLE_STOCK = 32,
    /* As the library's threads have. The default may be far less. */
    STACK_BYTES = 2 << 20
};

struct worker {
    schedule_t schedule;
    round_kind_t round;
    parcel_t request;
    pthread_t thread;
    record_t record;

    /* The rest is shared by the threads. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    task_t *tasks; /* all of this round */
    size_t task_count, task_room, answered;
    result_t *held[MOST_HELD]; /* a ring */
    size_t held_start, held_count;
    bool is_ending;
};

static bool find_task(schedule_t *self, size_t place, bool may_wait, task_t *task) {
    worker_t *worker = (worker_t *)self;
    pthread_mutex_lock(&worker->lock);
    while (may_wait && place == worker->task_count && !worker->is_ending) {
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    const bool is_found = place < worker->task_count && !worker->is_ending;
    if (is_found) {
        *task = worker->tasks[place];
    }
    pthread_mutex_unlock(&worker->lock);
    return is_found;
}

static void prepare(schedule_t *self, item_t *item) {
    worker_t *worker = (worker_t *)self;
    if (worker->round == ROUND_RESULTS) {
        item_prepare(self->batch, &worker->record, item);
        item->diverts_stdout = true;
    } else {
        item->output_path = batch_output_path(self->batch, item->index);
    }
}

static bool compute(schedule_t *self, item_t *item, bool is_alone) {
    const worker_t *worker = (worker_t *)self;
    return worker->round == ROUND_RESULTS
               ? item_compute_or_redo(self->batch, item, is_alone ? &item->header : NULL)
               : partials_answer(self->batch, worker->round, parcel_contents(&worker->request),
                                 item);
}

/* Only the main thread lets go of a result, so the room lasts. False if the round ends first. */
static bool await_room(worker_t *worker) {
    pthread_mutex_lock(&worker->lock);
    while (worker->held_count == MOST_HELD && !worker->is_ending) {
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    const bool goes_on = !worker->is_ending;
    pthread_mutex_unlock(&worker->lock);
    return goes_on;
}

static bool deliver(schedule_t *self, item_t *item) {
    worker_t *worker = (worker_t *)self;
    if (!await_room(worker)) {
        return false;
    }
    result_t *rest = NULL;
    parcel_t letter = worker->round == ROUND_RESULTS ? result_start(self->batch, item, &rest)
                                                     : partials_letter(self->batch, item);
    pthread_mutex_lock(&worker->lock);
    if (rest != NULL) {
        /* All later results will wait while this has its turn. */
        post_start_alert();
        worker->held[(worker->held_start + worker->held_count++) % MOST_HELD] = rest;
    }
    worker->answered++;
    const bool is_urgent = rest != NULL || worker->task_count - worker->answered < AMPLE_STOCK;
    pthread_mutex_unlock(&worker->lock);
    letter_send(COORDINATOR, &letter, is_urgent);
    return true;
}

worker_t *worker_open(const batch_t *batch) {
    worker_t *worker = allocate(1, sizeof *worker);
    *worker = (worker_t){.schedule = {.batch = batch,
                                      .kept_outputs = MOST_HELD,
                                      .find = find_task,
                                      .prepare = prepare,
                                      .compute = compute,
                                      .deliver = deliver},
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    return worker;
}

void worker_close(worker_t *worker) {
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    record_free(&worker->record);
    free(worker->tasks);
    free(worker);
}

static void *work(void *schedule) {
    schedule_run(schedule);
    return NULL;
}

static void start_round(worker_t *worker, span_t letter) {
    worker->round = (round_kind_t)parcel_take_number(&letter);
    const span_t request = parcel_take_span(&letter);
    parcel_put(&worker->request, request.text, request.length);
    worker->task_count = worker->answered = 0;
    worker->is_ending = false;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&worker->thread, &attributes, work, &worker->schedule) != 0) {
        out_of_memory();
    }
    pthread_attr_destroy(&attributes);
}

static void add_task(worker_t *worker, span_t letter) {
    const task_t task = task_take(worker->schedule.batch, letter);
    pthread_mutex_lock(&worker->lock);
    if (worker->task_count == worker->task_room) {
        worker->task_room = 2 * worker->task_room + 1;
        worker->tasks = reallocate(worker->tasks, worker->task_room * sizeof task);
    }
    worker->tasks[worker->task_count++] = task;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_broadcast(&worker->changed);
}

static void drop_oldest_held(worker_t *worker) {
    result_free(worker->held[worker->held_start]);
    post_end_alert();
    pthread_mutex_lock(&worker->lock);
    worker->held_start = (worker->held_start + 1) % MOST_HELD;
    worker->held_count--;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_broadcast(&worker->changed);
}

static void take_turn(worker_t *worker) {
    bool is_complete;
    parcel_t letter = result_continue(worker->held[worker->held_start], &is_complete);
    letter_send(COORDINATOR, &letter, false);
    if (is_complete) {
        drop_oldest_held(worker);
    }
}

static void end_round(worker_t *worker) {
    pthread_mutex_lock(&worker->lock);
    worker->is_ending = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_broadcast(&worker->changed);
    pthread_join(worker->thread, NULL);
    while (worker->held_count > 0) {
        drop_oldest_held(worker);
    }
    parcel_free(&worker->request);
    letter_send_bare(COORDINATOR, LETTER_IDLE);
}

void worker_read(worker_t *worker, letter_kind_t kind, span_t letter) {
    switch (kind) {
    case LETTER_ROUND:
        start_round(worker, letter);
        break;
    case LETTER_TASK:
        add_task(worker, letter);
        break;
    case LETTER_TURN:
        take_turn(worker);
        break;
    default:
        end_round(worker);
    }
}
