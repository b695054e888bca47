/* One pipeline and all of its inputs. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "batch/inputs.h"
#include "pipeline.h"

/* It does not change once it is planned. */
typedef struct batch {
    const options_t *options;
    parrun_context *context;
    pipeline_t pipeline;
    inputs_t inputs;
    size_t result_count;  /* one for each input, or one for all that are merged */
    const char *template; /* NULL for stdout */
    bool has_placeholders;
    bool replaces_input;
} batch_t;

/* Finds the inputs, and every mistake that is wrong usage. Set `options` and `context` first. */
bool batch_plan(batch_t *batch, fault_t *fault);

/* Where a result goes; NULL for stdout. Free it. */
char *batch_output_path(const batch_t *batch, size_t index);

/* NULL if the path's extension names none. */
const format_t *batch_output_format(const batch_t *batch, const char *path);

/* A hash of all that results depend on, but for the inputs. */
uint64_t batch_recipe(const batch_t *batch);

exit_status_t batch_run(const batch_t *batch);

#endif
