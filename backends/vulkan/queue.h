/* The queue of batches, and who drives them through the ring.
 *
 * One thread drives at a time. A waiter with no deadline does, which spares two wake-ups, and so
 * does every waiter if there are no workers. Otherwise the queue's own thread does. */
#ifndef PARRUN_VULKAN_QUEUE_H
#define PARRUN_VULKAN_QUEUE_H

#include "ring.h"

typedef struct parrun_vk_queue {
    parrun_vk_ring *ring;
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock; /* for what follows; never held over a call to the driver */
    pthread_cond_t wake_thread, wake_waiters;
    parrun_batch *first, *last, *unsent;
    uint64_t submitted, finished; /* tickets: batches finish in order */
    bool driven, stopping;
} parrun_vk_queue;

parrun_status parrun_vk_queue_start(parrun_vk_queue *queue, parrun_vk_ring *ring,
                                    const parrun_config *config, char *message);
void parrun_vk_queue_stop(parrun_vk_queue *queue);

/* As the backend's slots. */
uint64_t parrun_vk_queue_submit(parrun_vk_queue *queue, parrun_batch *batch);
parrun_status parrun_vk_queue_wait(parrun_vk_queue *queue, uint64_t ticket, uint64_t deadline_ns);

#endif
