#include "stream/meter.h"

#include <inttypes.h>
#include <pthread.h>
#include <time.h>

static pthread_mutex_t meters_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void note_placement(meter_t *meter, const parrun_job *job) {
    parrun_step_info info = {.size = sizeof info};
    if (parrun_get_step(job, 0, &info) == PARRUN_OK) {
        snprintf(meter->backend, sizeof meter->backend, "%s", info.backend);
        snprintf(meter->device, sizeof meter->device, "%s", info.device);
        snprintf(meter->reason, sizeof meter->reason, "%s", info.reason);
    }
}

bool meter_run(meter_t *meter, parrun_job *job, fault_t *fault) {
    uint64_t start = now_ns();
    parrun_status status = parrun_run(job);
    if (status != PARRUN_OK) {
        const char *cause = parrun_job_error(job);
        return FAIL(fault, "%s", *cause != '\0' ? cause : parrun_status_text(status));
    }
    uint64_t elapsed = now_ns() - start;
    pthread_mutex_lock(&meters_lock);
    if (meter->backend[0] == '\0') {
        note_placement(meter, job);
    }
    meter->runs++;
    meter->busy_ns += elapsed;
    pthread_mutex_unlock(&meters_lock);
    return true;
}

void meter_report(const meter_t *meter, const char *subject, span_t stages) {
    const size_t longest = 300;
    if (meter->backend[0] != '\0') {
        report(subject, "'%.*s' backend=%s (%s) on %s: %.3f ms in %" PRIu64 " job%s",
               (int)(stages.length < longest ? stages.length : longest), stages.text,
               meter->backend, meter->reason, meter->device, (double)meter->busy_ns / 1e6,
               meter->runs, plural(meter->runs));
    }
}
