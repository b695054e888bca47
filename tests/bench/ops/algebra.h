/* The cases of the products, transposition and the FFT: their data and parrun's side. */
#ifndef TESTS_BENCH_OPS_ALGEBRA_H
#define TESTS_BENCH_OPS_ALGEBRA_H

#include <parrun.h>

PARRUN_BEGIN_DECLS

typedef enum algebra_kind {
    ALGEBRA_PRODUCT,   /* m by k times k by n; an n of 1 is a vector */
    ALGEBRA_TRANSPOSE, /* m by n */
    ALGEBRA_FFT        /* k transforms of m rows by n points */
} algebra_kind;

typedef struct algebra_case {
    const char *name;
    algebra_kind kind;
    parrun_type type;
    int m, n, k;
} algebra_case;

/* The two sides share the random inputs. */
typedef struct algebra_work {
    algebra_case what;
    size_t a_bytes, b_bytes, output_bytes;
    void *a, *b, *ours, *peers;
    parrun_job *job;
    parrun_buffer *buffers[3];
} algebra_work;

/* Whether the command line names the case, or none. */
int algebra_is_wanted(const char *name, int argc, char **argv);

/* The job does the work `repeats` times. */
algebra_work algebra_work_create(parrun_context *context, algebra_case what, int repeats);
void algebra_run_ours(void *work);

/* Ends the benchmark unless the answers agree, and frees the work. */
void algebra_work_finish(algebra_work *work);

/* A GPU does the work this often in a row, so that no launch's latency is in its time. */
#define ALGEBRA_GPU_REPEATS 10

/* It first works for this long, because an idle GPU lowers its clock. */
#define ALGEBRA_WARM_SECONDS 0.25
#define ALGEBRA_GPU_ROUNDS 9

int algebra_has_cuda(void);

/* The median seconds of cuBLAS or cuFFT, with the answer left in `peers`. */
double algebra_time_cuda(algebra_work *work);

PARRUN_END_DECLS
#endif
