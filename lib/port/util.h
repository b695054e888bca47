/* Small arithmetic that every layer uses. */
#ifndef PARRUN_PORT_UTIL_H
#define PARRUN_PORT_UTIL_H

#include <stdint.h>

#define PARRUN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PARRUN_PRINTF(string, first) __attribute__((format(printf, string, first)))
#define PARRUN_CACHE_LINE 64

/* In glibc this model spares the shared library a call on each use, and with it a malloc in each
 * new thread. musl cannot load such a library with dlopen. */
#ifdef __GLIBC__
#define PARRUN_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#else
#define PARRUN_THREAD_LOCAL __thread
#endif

static inline uint64_t parrun_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t parrun_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t parrun_divide_up(uint64_t value, uint64_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t parrun_round_up(uint64_t value, uint64_t multiple) {
    return parrun_divide_up(value, multiple) * multiple;
}

#endif
