/* A frame graph, built once and run for each frame. A job, which may run on a GPU, sits between
 * host functions, and no thread waits for it.
 *
 *     capture --> count the bright pixels (a job) --> adjust the exposure
 *     read the sensor ------------------------------^
 *
 *     cc frames.c $(pkg-config --cflags --libs parrun) */
#include <parrun.h>
#include <stdio.h>

#define WIDTH 640
#define HEIGHT 480
#define FRAMES 30

typedef struct camera {
    parrun_context *context;
    parrun_buffer *image;
    float *pixels; /* while they are acquired */
    double bright; /* pixels, as the job counts them */
    int frame, exposure, temperature;
} camera;

/* The scene is a ramp, from dark on the left to light on the right. */
static parrun_status expose_tile(void *user, const parrun_tile *tile) {
    const camera *state = user;
    for (size_t y = tile->begin[1]; y < tile->end[1]; y++) {
        for (size_t x = tile->begin[0]; x < tile->end[0]; x++) {
            state->pixels[y * WIDTH + x] = (float)x * (float)state->exposure;
        }
    }
    return PARRUN_OK;
}

static parrun_status capture(void *user, parrun_task *self) {
    camera *state = user;
    void *pixels;
    parrun_status status = parrun_buffer_acquire(state->image, PARRUN_WRITE, &pixels);
    if (status == PARRUN_OK) {
        state->pixels = pixels;
        status = parrun_loop(state->context,
                             &PARRUN_LOOP(.dimensions = 2, .count = {WIDTH, HEIGHT},
                                          .body = expose_tile, .user = state, .task = self));
        parrun_buffer_release(state->image);
    }
    return status;
}

static parrun_status read_sensor(void *user, parrun_task *self) {
    camera *state = user;
    state->temperature = 40 + state->frame / 4;
    return state->temperature < 85 ? PARRUN_OK
                                   : parrun_task_fail(self, PARRUN_FAILED, "the sensor is too hot");
}

/* Aims for no more than a tenth of the pixels bright, or a twentieth while the sensor is warm. */
static parrun_status adjust_exposure(void *user, parrun_task *self) {
    (void)self;
    camera *state = user;
    const int most = WIDTH * HEIGHT / (state->temperature < 45 ? 10 : 20);
    state->exposure -= state->bright > most;
    return PARRUN_OK;
}

/* Jobs and graphs remember their first errors, so running the graph is the only check needed. */
static parrun_graph *build_graph(camera *state) {
    parrun_job *job = NULL;
    parrun_graph *graph = NULL;
    uint32_t captured, counted, sensed, adjusted;
    parrun_buffer_create(state->context, sizeof(float) * WIDTH * HEIGHT, 0, &state->image);
    parrun_job_create(state->context, &job);
    parrun_aggregate(job, state->image, PARRUN_F32, WIDTH * HEIGHT, "filter x > 30000 | count",
                     &state->bright);

    parrun_graph_create(state->context, &graph);
    parrun_graph_add_call(graph, capture, state, &captured);
    parrun_graph_add_job(graph, job, &counted);
    parrun_graph_add_call(graph, read_sensor, state, &sensed);
    parrun_graph_add_call(graph, adjust_exposure, state, &adjusted);
    parrun_graph_add_edge(graph, captured, counted);
    parrun_graph_add_edge(graph, counted, adjusted);
    parrun_graph_add_edge(graph, sensed, adjusted);
    return graph;
}

int main(void) {
    camera state = {.exposure = 60};
    parrun_status status = parrun_open(NULL, &state.context);
    if (status != PARRUN_OK) {
        fprintf(stderr, "frames: %s\n", parrun_status_text(status));
        return 1;
    }
    parrun_graph *graph = build_graph(&state);
    for (; state.frame < FRAMES && status == PARRUN_OK; state.frame++) {
        status = parrun_graph_run(graph);
    }
    if (status == PARRUN_OK) {
        printf("The exposure settled at %d, with %.0f bright pixels.\n", state.exposure,
               state.bright);
    } else {
        fprintf(stderr, "frames: %s\n", parrun_task_error(parrun_graph_task(graph)));
    }
    parrun_close(state.context);
    return status != PARRUN_OK;
}
