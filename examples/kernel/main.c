/* Runs denoise.comp on an image with one bright pixel, on whichever device suits this machine. */
#include "denoise.h"

#include <parrun.h>
#include <stdio.h>

enum {
    WIDTH = 640,
    HEIGHT = 480
};

static float noisy[HEIGHT][WIDTH];
static float clean[HEIGHT][WIDTH];

static int denoise(parrun_context *context) {
    const denoise_args args = {.width = WIDTH, .height = HEIGHT, .strength = 0.5F};
    parrun_buffer *in = NULL;
    parrun_buffer *out = NULL;
    parrun_job *job = NULL;
    parrun_buffer_wrap(context, noisy, sizeof noisy, 0, &in);
    parrun_buffer_wrap(context, clean, sizeof clean, 0, &out);
    parrun_job_create(context, &job);
    denoise_launch(job, in, out, &args, PARRUN_GRID(WIDTH, HEIGHT));
    if (parrun_run(job) != PARRUN_OK ||
        parrun_buffer_acquire(out, PARRUN_READ, NULL) != PARRUN_OK) {
        fprintf(stderr, "denoise failed: %s\n", parrun_job_error(job));
        return 1;
    }
    printf("A spike of 90 is now %.1f, and its neighbour %.1f.\n", clean[200][300],
           clean[200][301]);
    parrun_buffer_release(out);
    return 0;
}

int main(void) {
    parrun_context *context = NULL;
    const parrun_status status = parrun_open(NULL, &context);
    if (status != PARRUN_OK) {
        fprintf(stderr, "parrun: %s\n", parrun_status_text(status));
        return 1;
    }
    noisy[200][300] = 90;
    const int result = denoise(context);
    parrun_close(context);
    return result;
}
