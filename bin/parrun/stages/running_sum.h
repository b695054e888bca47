/* A sum of many pieces' sums, which keeps what its roundings lose. It starts zeroed. */
#ifndef STAGES_RUNNING_SUM_H
#define STAGES_RUNNING_SUM_H

#include <math.h>
#include <parrun/base.h>

typedef struct running_sum {
    double sum, error;
} running_sum_t;

static inline void running_sum_add(running_sum_t *to, double value) {
    const double sum = to->sum + value;
    const double from_value = sum - to->sum;
    to->error += isfinite(sum) ? (to->sum - (sum - from_value)) + (value - from_value) : 0;
    to->sum = sum;
}

static inline double running_sum_value(running_sum_t sum) {
    return sum.sum + sum.error;
}

/* The nearest double to an i64 or a u64. */
static inline double real_of_integer(uint64_t bits, parrun_type type) {
    return type == PARRUN_U64 ? (double)bits : (double)(int64_t)bits;
}

#endif
