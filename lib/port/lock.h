/* Taking a mutex that is only ever held for a moment. */
#ifndef PARRUN_PORT_LOCK_H
#define PARRUN_PORT_LOCK_H

#include "port/atomic.h"

#include <pthread.h>

/* Sleeping on a held mutex costs microseconds, so first retry for about that long. */
static inline void parrun_lock(pthread_mutex_t *mutex) {
    for (unsigned pauses = 4; pauses <= 256; pauses *= 2) {
        if (pthread_mutex_trylock(mutex) == 0) {
            return;
        }
        for (unsigned i = 0; i < pauses; i++) {
            parrun_pause();
        }
    }
    pthread_mutex_lock(mutex);
}

#endif
