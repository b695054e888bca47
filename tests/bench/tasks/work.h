/* The work of the task benchmarks, which every side shares, and parrun's side of them. */
#ifndef TESTS_BENCH_TASKS_WORK_H
#define TESTS_BENCH_TASKS_WORK_H

#include <parrun.h>

PARRUN_BEGIN_DECLS

/* Item i of row r takes `costs[i]` steps, and updates `values[r * count + i]`. */
typedef struct work_items {
    size_t rows, passes, count;
    const uint32_t *costs;
    uint32_t *values;
} work_items;

/* A square of cells below a row of ones and beside a column of ones. Each cell comes from the one
 * above and the one to its left, in `steps` steps. */
typedef struct work_wave {
    size_t side;
    uint32_t steps;
    uint32_t *cells;
} work_wave;

/* These are compiled apart, so that every side runs the same machine code. */
void work_do_items(const work_items *items, size_t row, size_t begin, size_t end);
void work_do_cell(const work_wave *wave, size_t cell);

void ours_empty(parrun_context *context, size_t count);
uint64_t ours_fib(parrun_context *context, unsigned n);
void ours_items(parrun_context *context, const work_items *items);
void ours_nested(parrun_context *context, const work_items *items);
void ours_group(parrun_context *context, const work_items *items);

/* The graph's nodes point into `*cells`, which the caller frees. */
parrun_graph *ours_wave(parrun_context *context, const work_wave *wave, void **cells);

PARRUN_END_DECLS
#endif
