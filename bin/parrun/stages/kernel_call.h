/* The arguments of the `kernel` stage, checked against the kernel. */
#ifndef STAGES_KERNEL_CALL_H
#define STAGES_KERNEL_CALL_H

#include "stages/stage.h"

#include <parrun/loadable.h>

/* The push constants that the input fills, unless the user does. */
typedef enum measure {
    MEASURE_N,
    MEASURE_WIDTH,
    MEASURE_HEIGHT,
    MEASURE_CHANNELS,
    MEASURE_COUNT
} measure_t;

typedef struct kernel_call {
    const parrun_loadable *kernel;
    unsigned char constants[PARRUN_MAX_CONSTANT_BYTES];
    const parrun_member *measures[MEASURE_COUNT]; /* each may be NULL */
    parrun_type output_type;                      /* or PARRUN_NO_TYPE */
    shape_t output_shape;                         /* without axes if it was not given */
    shape_t grid;                                 /* the same */
} kernel_call_t;

/* If the kernel itself cannot be had, no input can be done, and that ends the command. */
bool kernel_call_parse(const stage_t *stage, kernel_call_t *call, fault_t *fault);

/* Sets a constant from numbers with commas between them. False if they do not suit it. */
bool kernel_call_set(kernel_call_t *call, const parrun_member *constant, const char *text);

#endif
