/* Fills an array in parallel, then filters and sums it in one pass, on the CPU or a GPU.
 *
 *     cc query.c $(pkg-config --cflags --libs parrun) */
#include <parrun.h>
#include <stdio.h>

#define COUNT 1000000

static int32_t values[COUNT];

static void fill(void *user, size_t begin, size_t end) {
    int32_t *items = (int32_t *)user;
    for (size_t i = begin; i < end; i++) {
        items[i] = (int32_t)i;
    }
}

int main(void) {
    parrun_context *context;
    parrun_status status = parrun_open(NULL, &context);
    if (status != PARRUN_OK) {
        fprintf(stderr, "%s\n", parrun_status_text(status));
        return 1;
    }
    parrun_for(context, COUNT, fill, values);

    /* A job remembers its first error, so one check at the end is enough. */
    parrun_buffer *buffer;
    parrun_job *job;
    double sum = 0;
    parrun_buffer_wrap(context, values, sizeof values, PARRUN_BUFFER_READ_ONLY, &buffer);
    parrun_job_create(context, &job);
    parrun_aggregate(job, buffer, PARRUN_I32, COUNT, "filter x >= 500000 | sum", &sum);
    status = parrun_run(job);
    if (status == PARRUN_OK) {
        printf("The upper half sums to %.0f.\n", sum);
    } else {
        fprintf(stderr, "%s\n", parrun_job_error(job));
    }
    parrun_close(context);
    return status != PARRUN_OK;
}
