#include "bench/bench.h"
#include "bench/ops/algebra.h"

#include <string.h>

int algebra_is_wanted(const char *name, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], name) == 0) {
            return 1;
        }
    }
    return argc == 1;
}

static int is_wide(parrun_type type) {
    return type == PARRUN_F64 || type == PARRUN_C128;
}

static void *random_array(size_t bytes, parrun_type type) {
    static uint64_t state;
    void *data = NULL;
    bench_require(posix_memalign(&data, 4096, bytes + 1) == 0, "ops", "no memory");
    for (size_t i = 0; i < bytes / (is_wide(type) ? sizeof(double) : sizeof(float)); i++) {
        state = state * UINT64_C(6364136223846793005) + 1;
        const double value = (double)(int64_t)state * 0x1p-63;
        if (is_wide(type)) {
            ((double *)data)[i] = value;
        } else {
            ((float *)data)[i] = (float)value;
        }
    }
    return data;
}

static void record(const algebra_work *work) {
    const algebra_case what = work->what;
    const uint64_t m = (uint64_t)what.m, n = (uint64_t)what.n, k = (uint64_t)what.k;
    const parrun_range a = {.buffer = work->buffers[0]}, output = {.buffer = work->buffers[2]};
    if (what.kind == ALGEBRA_PRODUCT) {
        parrun_matmul(work->job, &PARRUN_MATMUL(.type = what.type, .m = m, .n = n, .k = k, .a = a,
                                                .b.buffer = work->buffers[1], .c = output));
    } else if (what.kind == ALGEBRA_TRANSPOSE) {
        parrun_transpose(work->job, &PARRUN_TRANSPOSE(.type = what.type, .rows = m, .columns = n,
                                                      .input = a, .output = output));
    } else {
        parrun_fft(work->job, &PARRUN_FFT(.type = what.type, .rows = m, .length = n, .batch = k,
                                          .input = a, .output = output));
    }
}

algebra_work algebra_work_create(parrun_context *context, algebra_case what, int repeats) {
    const size_t m = (size_t)what.m, n = (size_t)what.n, k = (size_t)what.k;
    const size_t size = parrun_type_size(what.type);
    algebra_work work = {
        .what = what, .a_bytes = m * n * k * size, .output_bytes = m * n * k * size};
    if (what.kind == ALGEBRA_PRODUCT) {
        work.a_bytes = m * k * size;
        work.b_bytes = k * n * size;
        work.output_bytes = m * n * size;
    } else if (what.kind == ALGEBRA_FFT && what.type == PARRUN_F32) {
        work.output_bytes = m * (n / 2 + 1) * k * 2 * size;
    }
    work.a = random_array(work.a_bytes, what.type);
    work.b = random_array(work.b_bytes, what.type);
    work.ours = random_array(work.output_bytes, what.type);
    work.peers = random_array(work.output_bytes, what.type);
    parrun_buffer_wrap(context, work.a, work.a_bytes, 0, &work.buffers[0]);
    parrun_buffer_wrap(context, work.b, work.b_bytes, 0, &work.buffers[1]);
    parrun_buffer_wrap(context, work.ours, work.output_bytes, 0, &work.buffers[2]);
    parrun_job_create(context, &work.job);
    for (int i = 0; i < repeats; i++) {
        record(&work);
    }
    return work;
}

void algebra_run_ours(void *work) {
    const algebra_work *given = work;
    const parrun_status status = parrun_run(given->job);
    bench_require(status == PARRUN_OK, given->what.name, parrun_job_error(given->job));
}

void algebra_work_finish(algebra_work *work) {
    const int wide = is_wide(work->what.type);
    double error = 0, size = 0;
    bench_require(parrun_buffer_acquire(work->buffers[2], PARRUN_READ, NULL) == PARRUN_OK,
                  work->what.name, "cannot read the answer");
    for (size_t i = 0; i < work->output_bytes / (wide ? sizeof(double) : sizeof(float)); i++) {
        const double ours = wide ? ((double *)work->ours)[i] : ((float *)work->ours)[i];
        const double peers = wide ? ((double *)work->peers)[i] : ((float *)work->peers)[i];
        error += (ours - peers) * (ours - peers);
        size += peers * peers;
    }
    bench_require(sqrt(error / size) < (wide ? 1e-14 : 5e-6), work->what.name,
                  "the answers differ");
    parrun_buffer_release(work->buffers[2]);
    parrun_job_destroy(work->job);
    for (size_t i = 0; i < 3; i++) {
        parrun_buffer_destroy(work->buffers[i]);
    }
    free(work->a);
    free(work->b);
    free(work->ours);
    free(work->peers);
}
