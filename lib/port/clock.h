/* Monotonic time in nanoseconds, and condition variables that use it. */
#ifndef PARRUN_PORT_CLOCK_H
#define PARRUN_PORT_CLOCK_H

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#define PARRUN_NS_PER_SECOND UINT64_C(1000000000)

static inline uint64_t parrun_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * PARRUN_NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

/* UINT64_MAX, which never comes, for a time-out that would overflow. */
static inline uint64_t parrun_deadline_after(uint64_t timeout_ns) {
    return timeout_ns >= UINT64_MAX / 2 ? UINT64_MAX : parrun_now() + timeout_ns;
}

static inline void parrun_cond_init(pthread_cond_t *cond) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(cond, &attributes);
    pthread_condattr_destroy(&attributes);
}

/* False once the deadline has passed. One beyond a 32-bit time_t never comes. */
static inline bool parrun_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                    uint64_t deadline_ns) {
    if (deadline_ns / PARRUN_NS_PER_SECOND > INT32_MAX) {
        pthread_cond_wait(cond, mutex);
        return true;
    }
    const struct timespec until = {.tv_sec = (time_t)(deadline_ns / PARRUN_NS_PER_SECOND),
                                   .tv_nsec = (long)(deadline_ns % PARRUN_NS_PER_SECOND)};
    return pthread_cond_timedwait(cond, mutex, &until) != ETIMEDOUT;
}

#endif
