/* The stage that does nothing, and leaves the work to the reader and the writer. */
#include "stages/stage.h"

bool copy_check(const stage_t *stage, parrun_context *context, fault_t *fault) {
    (void)context;
    return stage->arguments.length == 0 ||
           FAIL_AT(fault, stage->pipeline, stage->arguments,
                   "'%s' takes no argument; files come after the pipeline", stage->kind->name);
}

bool copy_open(const stage_t *stage, const setting_t *setting, const layout_t *input, step_t **step,
               fault_t *fault) {
    (void)stage;
    (void)setting;
    (void)input;
    (void)fault;
    *step = NULL;
    return true;
}
