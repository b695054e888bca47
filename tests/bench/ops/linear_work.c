#include "bench/bench.h"
#include "bench/ops/linear.h"

#include <string.h>

linear_case linear_case_at(size_t index, int is_for_gpu) {
    static const char *const names[LINEAR_CASES] = {
        "sum",         "scan",         "select",         "histogram",
        "sum-1000",    "scan-1000",    "select-1000",    "histogram-1000",
        "sum-1000003", "scan-1000003", "select-1000003", "histogram-1000003"};
    const linear_kind kind = (linear_kind)(index % 4);
    const size_t large = !is_for_gpu ? 1U << 24 : kind == LINEAR_HISTOGRAM ? 1U << 28 : 1U << 26;
    return (linear_case){names[index], kind, index < 4 ? large : index < 8 ? 1000 : 1000003};
}

static void *allocate(size_t bytes) {
    void *memory = aligned_alloc(64, (bytes / 64 + 1) * 64);
    bench_require(memory != NULL, "ops", "no memory");
    return memset(memory, 0, bytes);
}

linear_work linear_work_create(linear_case what) {
    linear_work work = {.what = what};
    work.input_bytes = what.count * (what.kind == LINEAR_HISTOGRAM ? 1 : 4);
    work.output_bytes = what.kind == LINEAR_SUM         ? sizeof(float)
                        : what.kind == LINEAR_HISTOGRAM ? 256 * sizeof(uint64_t)
                                                        : work.input_bytes;
    work.input = allocate(work.input_bytes + 4);
    work.output = allocate(work.output_bytes + 4);
    uint64_t state = 1;
    for (size_t i = 0; 4 * i < work.input_bytes; i++) {
        state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        if (what.kind == LINEAR_SUM) {
            ((float *)work.input)[i] = (float)(state >> 40) * 0x1p-24F;
        } else {
            ((uint32_t *)work.input)[i] = (uint32_t)(state >> 32);
        }
    }
    return work;
}

void linear_work_destroy(linear_work *work) {
    free(work->input);
    free(work->output);
}

void linear_require_same(const linear_work *ours, const linear_work *peers) {
    const char *name = ours->what.name;
    if (ours->what.kind == LINEAR_SUM) {
        bench_require_same(name, *(const float *)ours->output, *(const float *)peers->output, 1e-4);
        return;
    }
    const size_t bytes =
        ours->what.kind == LINEAR_SELECT ? 4 * (size_t)ours->kept : ours->output_bytes;
    bench_require(ours->kept == peers->kept && memcmp(ours->output, peers->output, bytes) == 0,
                  name, "our answer differs from the peer's");
}

int linear_is_wanted(const char *name, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], name) == 0) {
            return 1;
        }
    }
    return argc == 1;
}

static void record(const linear_ours *ours, linear_case what) {
    const parrun_range input = {ours->input, 0, 0};
    const parrun_range output = {ours->output, 0, 0};
    const uint32_t threshold = LINEAR_THRESHOLD;
    if (what.kind == LINEAR_SUM) {
        parrun_reduce(ours->job, &PARRUN_REDUCE(.type = PARRUN_F32, .count = what.count,
                                                .input = input, .output = output));
    } else if (what.kind == LINEAR_SCAN) {
        parrun_scan(ours->job, &PARRUN_SCAN(.type = PARRUN_U32, .count = what.count, .input = input,
                                            .output = output));
    } else if (what.kind == LINEAR_SELECT) {
        parrun_select(ours->job, &PARRUN_SELECT(.type = PARRUN_U32, .count = what.count,
                                                .keep = PARRUN_KEEP_LESS, .operand = &threshold,
                                                .input = input, .output = output,
                                                .count_out.buffer = ours->kept));
    } else {
        parrun_histogram(ours->job,
                         &PARRUN_HISTOGRAM(.type = PARRUN_U8, .count = what.count, .bins = 256,
                                           .input = input, .output = output));
    }
}

linear_ours linear_ours_create(parrun_context *context, linear_work *work, int repeats) {
    linear_ours ours = {0};
    bench_require(
        parrun_job_create(context, &ours.job) == PARRUN_OK &&
            parrun_buffer_wrap(context, work->input, work->input_bytes, 0, &ours.input) ==
                PARRUN_OK &&
            parrun_buffer_wrap(context, work->output, work->output_bytes, 0, &ours.output) ==
                PARRUN_OK &&
            parrun_buffer_wrap(context, &work->kept, sizeof work->kept, 0, &ours.kept) == PARRUN_OK,
        work->what.name, "no memory");
    for (int i = 0; i < repeats; i++) {
        record(&ours, work->what);
    }
    return ours;
}

void linear_ours_run(void *ours) {
    parrun_job *job = ((linear_ours *)ours)->job;
    if (parrun_run(job) != PARRUN_OK) {
        bench_require(0, "parrun", parrun_job_error(job));
    }
}

void linear_ours_finish(linear_ours *ours) {
    parrun_buffer *buffers[] = {ours->input, ours->output, ours->kept};
    parrun_job_destroy(ours->job);
    for (size_t i = 0; i < 3; i++) {
        bench_require(parrun_buffer_acquire(buffers[i], PARRUN_READ, NULL) == PARRUN_OK, "parrun",
                      "cannot fetch the answer");
        parrun_buffer_release(buffers[i]);
        parrun_buffer_destroy(buffers[i]);
    }
}
