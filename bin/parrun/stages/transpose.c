/* The stage that exchanges an array's first two axes. */
#include "stages/algebra.h"

#include <string.h>

bool run_transpose(void *context, const array_t *input, array_t *output, meter_t *meter,
                   fault_t *fault) {
    const shape_t *shape = &input->shape;
    const uint64_t count = shape_count(shape);
    *output = (array_t){input->type, *shape, NULL};
    if (shape->axes >= 2) {
        output->shape.length[0] = shape->length[1];
        output->shape.length[1] = shape->length[0];
    }
    if (!array_allocate(output, fault)) {
        return false;
    }
    if (shape->axes < 2 || count == 0) {
        memcpy(output->data, input->data, array_bytes(input));
        return true;
    }
    array_job_t run = {.context = context};
    const parrun_range from = array_job_use(&run, input), to = array_job_use(&run, output);
    parrun_transpose(run.job,
                     &PARRUN_TRANSPOSE(.type = input->type, .rows = shape->length[0],
                                       .columns = shape->length[1],
                                       .channels = count / shape->length[0] / shape->length[1],
                                       .input = from, .output = to));
    return array_job_finish(&run, meter, fault);
}

/* A table of one column arrives with one axis, and becomes a row. */
static bool run_on_table(void *context, const array_t *input, array_t *output, meter_t *meter,
                         fault_t *fault) {
    array_t matrix = *input;
    if (matrix.shape.axes == 1) {
        matrix.shape.length[matrix.shape.axes++] = 1;
    }
    return run_transpose(context, &matrix, output, meter, fault);
}

bool transpose_open(const stage_t *stage, const setting_t *setting, const layout_t *input,
                    step_t **step, fault_t *fault) {
    (void)stage;
    (void)fault;
    *step = whole_open(input, &(whole_work_t){.run = input->is_table ? run_on_table : run_transpose,
                                              .state = setting->context});
    return true;
}
