#include "base/budget.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

static uint64_t limit = UINT64_MAX; /* for one input */
static uint64_t shared_limit = UINT64_MAX;
static uint64_t reserved;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;

void budget_set(uint64_t bytes) {
    const uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    limit = bytes != 0 ? bytes : machine < SIZE_MAX ? machine : SIZE_MAX;
    shared_limit = bytes != 0 ? bytes : limit / 2;
}

uint64_t budget_limit(void) {
    return shared_limit;
}

bool budget_allows(uint64_t bytes, fault_t *fault) {
    return bytes <= limit ||
           FAIL(fault,
                "needs at least %" PRIu64 " MiB of memory, and the limit is %" PRIu64
                " MiB (see --max-memory)",
                ((bytes - 1) >> 20) + 1, limit >> 20);
}

void budget_reserve(uint64_t bytes) {
    pthread_mutex_lock(&lock);
    while (reserved > 0 && reserved + bytes > shared_limit) {
        pthread_cond_wait(&released, &lock);
    }
    reserved += bytes;
    pthread_mutex_unlock(&lock);
}

void budget_release(uint64_t bytes) {
    pthread_mutex_lock(&lock);
    reserved -= bytes;
    pthread_cond_broadcast(&released);
    pthread_mutex_unlock(&lock);
}
