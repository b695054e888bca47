/* Sources of results that are held in memory. */
#ifndef STREAM_HELD_H
#define STREAM_HELD_H

#include "stream/flow.h"

/* Elements in C order. */
typedef struct array {
    parrun_type type;
    shape_t shape;
    void *data;
} array_t;

/* The source takes over the array's data, and frees it. */
source_t *held_array_open(const array_t *array);

/* An array of one number and no axes. */
source_t *held_number_open(const parrun_number *number);

/* A table of one row. The names must outlive it. */
source_t *held_row_open(const char *const *names, const parrun_number *numbers, size_t count);

#endif
