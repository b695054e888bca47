/* For stages that need all of an array at once. */
#ifndef STAGES_WHOLE_H
#define STAGES_WHOLE_H

#include "stream/held.h"

typedef struct whole_work {
    /* Computes the output, whose data it takes from base/memory.h and is freed for it, after a
     * failure too. Both arrays' data are aligned for any element. It runs jobs with meter_run. */
    bool (*run)(void *state, const array_t *input, array_t *output, meter_t *meter, fault_t *fault);
    void (*close)(void *state); /* may be NULL */
    void *state;
} whole_work_t;

/* A step that gathers its input in memory. A table of numbers arrives as its matrix. */
step_t *whole_open(const layout_t *input, const whole_work_t *work);

#endif
