/* The cases `sum`, `scan`, `select` and `histogram`: their data, parrun's side, and CUB's. */
#ifndef TESTS_BENCH_OPS_LINEAR_H
#define TESTS_BENCH_OPS_LINEAR_H

#include <parrun.h>

PARRUN_BEGIN_DECLS

typedef enum linear_kind {
    LINEAR_SUM,
    LINEAR_SCAN,
    LINEAR_SELECT,
    LINEAR_HISTOGRAM
} linear_kind;

/* A selection keeps the u32 below this. */
#define LINEAR_THRESHOLD 0x80000000U

/* A GPU does the work this often in a row, so that no launch's latency is in its time. */
#define LINEAR_GPU_REPEATS 10

/* The seconds of work before a GPU is timed, in which its clocks rise. */
#define LINEAR_GPU_WARMING 0.3

typedef struct linear_case {
    const char *name;
    linear_kind kind;
    size_t count;
} linear_case;

#define LINEAR_CASES 12

linear_case linear_case_at(size_t index, int is_for_gpu);

/* One contender's arrays. */
typedef struct linear_work {
    linear_case what;
    size_t input_bytes, output_bytes;
    void *input, *output;
    uint64_t kept; /* by a selection */
} linear_work;

/* The input is random, and the same each time. */
linear_work linear_work_create(linear_case what);
void linear_work_destroy(linear_work *work);

/* Ends the benchmark unless the answers agree. */
void linear_require_same(const linear_work *ours, const linear_work *peers);

/* Whether the command line names the case, or none. */
int linear_is_wanted(const char *name, int argc, char **argv);

typedef struct linear_ours {
    parrun_job *job;
    parrun_buffer *input, *output, *kept;
} linear_ours;

linear_ours linear_ours_create(parrun_context *context, linear_work *work, int repeats);
void linear_ours_run(void *ours);

/* Leaves the answer in the work. */
void linear_ours_finish(linear_ours *ours);

/* CUB's median seconds, with the answer left in the work; 0 without a CUDA device. */
double linear_time_cub(linear_work *work);

PARRUN_END_DECLS
#endif
