#include "queue.h"

#include "port/clock.h"
#include "port/thread.h"
#include "port/util.h"
#include "result.h"

#include <stdio.h>

static bool has_ended(parrun_batch *batch) {
    const parrun_vk_flight *flight = parrun_vk_flight_of(batch);
    return flight->sent && flight->frames == 0;
}

static void report(parrun_batch *batch) {
    const parrun_vk_flight *flight = parrun_vk_flight_of(batch);
    if (flight->failure != VK_SUCCESS) {
        char message[PARRUN_MESSAGE_SIZE];
        const parrun_status status = parrun_vk_fail(message, "run on Vulkan", flight->failure);
        batch->done(batch, status, message);
    } else {
        const bool whole = flight->cursor.command == batch->command_count;
        batch->done(batch, whole ? PARRUN_OK : PARRUN_CANCELLED, NULL);
    }
}

/* Called when this thread stops driving, for good or for a while. */
static void hand_over(parrun_vk_queue *queue) {
    pthread_cond_broadcast(&queue->wake_waiters);
    if (queue->first != NULL) {
        pthread_cond_signal(&queue->wake_thread);
    }
}

static void finish_first(parrun_vk_queue *queue) {
    parrun_batch *batch = queue->first;
    queue->first = parrun_vk_flight_of(batch)->next;
    queue->finished++;
    hand_over(queue);
    pthread_mutex_unlock(&queue->lock);
    report(batch);
    pthread_mutex_lock(&queue->lock);
}

static bool needs_driver(const parrun_vk_queue *queue) {
    return queue->first != NULL && !queue->driven;
}

/* Takes one step. The lock is held before and after. */
static void drive(parrun_vk_queue *queue, uint64_t timeout_ns) {
    if (!has_ended(queue->first)) {
        parrun_batch *unsent = queue->unsent;
        queue->driven = true;
        pthread_mutex_unlock(&queue->lock);
        parrun_vk_ring_advance(queue->ring, unsent,
                               parrun_min(timeout_ns, PARRUN_VK_WAIT_SLICE_NS));
        pthread_mutex_lock(&queue->lock);
        queue->driven = false;
        if (unsent != NULL && parrun_vk_flight_of(unsent)->sent) {
            queue->unsent = parrun_vk_flight_of(unsent)->next;
        }
    }
    if (has_ended(queue->first)) {
        finish_first(queue);
    }
}

static void *run_thread(void *argument) {
    parrun_vk_queue *queue = argument;
    pthread_setname_np(pthread_self(), "parrun-vulkan");
    pthread_mutex_lock(&queue->lock);
    while (!queue->stopping) {
        if (needs_driver(queue)) {
            drive(queue, PARRUN_FOREVER);
        } else {
            pthread_cond_wait(&queue->wake_thread, &queue->lock);
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

static int start_thread(parrun_vk_queue *queue, const parrun_config *config) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, config->stack_size != 0 ? config->stack_size
                                                                   : PARRUN_DEFAULT_STACK_SIZE);
    const int error = parrun_thread_create(&queue->thread, &attributes, run_thread, queue);
    pthread_attr_destroy(&attributes);
    return error;
}

parrun_status parrun_vk_queue_start(parrun_vk_queue *queue, parrun_vk_ring *ring,
                                    const parrun_config *config, char *message) {
    *queue = (parrun_vk_queue){.ring = ring};
    pthread_mutex_init(&queue->lock, NULL);
    parrun_cond_init(&queue->wake_thread);
    parrun_cond_init(&queue->wake_waiters);
    if (config->threads == 1) {
        return PARRUN_OK;
    }
    const int error = start_thread(queue, config);
    if (error != 0) {
        parrun_vk_queue_stop(queue);
        snprintf(message, PARRUN_MESSAGE_SIZE, "cannot start a thread for Vulkan (error %d)",
                 error);
        return PARRUN_SYSTEM;
    }
    queue->has_thread = true;
    return PARRUN_OK;
}

void parrun_vk_queue_stop(parrun_vk_queue *queue) {
    if (queue->has_thread) {
        pthread_mutex_lock(&queue->lock);
        queue->stopping = true;
        pthread_cond_signal(&queue->wake_thread);
        pthread_mutex_unlock(&queue->lock);
        pthread_join(queue->thread, NULL);
    }
    pthread_cond_destroy(&queue->wake_waiters);
    pthread_cond_destroy(&queue->wake_thread);
    pthread_mutex_destroy(&queue->lock);
}

uint64_t parrun_vk_queue_submit(parrun_vk_queue *queue, parrun_batch *batch) {
    *parrun_vk_flight_of(batch) = (parrun_vk_flight){0};
    batch->busy_ns = 0;
    pthread_mutex_lock(&queue->lock);
    if (queue->first == NULL) {
        queue->first = batch;
    } else {
        parrun_vk_flight_of(queue->last)->next = batch;
    }
    queue->last = batch;
    if (queue->unsent == NULL) {
        queue->unsent = batch;
    }
    const uint64_t ticket = ++queue->submitted;
    if ((batch->flags & PARRUN_BATCH_AWAITED) == 0 && !queue->driven) {
        pthread_cond_signal(&queue->wake_thread);
    }
    pthread_mutex_unlock(&queue->lock);
    return ticket;
}

static uint64_t time_until(uint64_t deadline_ns) {
    return deadline_ns - parrun_min(deadline_ns, parrun_now());
}

parrun_status parrun_vk_queue_wait(parrun_vk_queue *queue, uint64_t ticket, uint64_t deadline_ns) {
    const bool may_drive = !queue->has_thread || deadline_ns == PARRUN_FOREVER;
    pthread_mutex_lock(&queue->lock);
    bool in_time = true;
    while (queue->finished < ticket && in_time) {
        if (may_drive && needs_driver(queue)) {
            drive(queue, time_until(deadline_ns));
            in_time = time_until(deadline_ns) != 0;
        } else {
            in_time = parrun_cond_wait(&queue->wake_waiters, &queue->lock, deadline_ns);
        }
    }
    const bool finished = queue->finished >= ticket;
    if (may_drive && needs_driver(queue)) {
        hand_over(queue);
    }
    pthread_mutex_unlock(&queue->lock);
    return finished ? PARRUN_OK : PARRUN_PENDING;
}
