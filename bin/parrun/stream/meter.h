/* Where a step's jobs ran, why, and for how long: what --explain tells. */
#ifndef STREAM_METER_H
#define STREAM_METER_H

#include "base/fault.h"

#include <parrun.h>

/* It starts zeroed. */
typedef struct meter {
    uint64_t runs;
    uint64_t busy_ns; /* summed over the threads */
    char backend[32];
    char device[PARRUN_MESSAGE_SIZE];
    char reason[PARRUN_MESSAGE_SIZE];
} meter_t;

/* Runs a recorded job to its end, on any thread. */
bool meter_run(meter_t *meter, parrun_job *job, fault_t *fault);

/* Writes a line to stderr, if a job has run. */
void meter_report(const meter_t *meter, const char *subject, span_t stages);

#endif
