/* A pipeline runs as one flow after another: each ends at a step that collects, whose result is
 * the source of the next. The last ends at the writer. */
#include "pipeline.h"

#include "base/memory.h"

/* A step's layout may refer to those before it, so all are closed at the end, the last first. */
typedef struct run {
    const pipeline_t *pipeline;
    const route_t *route;
    size_t next_stage;
    step_t **steps;
    const stage_t **stages; /* of each step; NULL for the writer */
    size_t step_count;
    source_t **results; /* of each step that has given one */
} run_t;

/* Opens steps until one collects. */
static bool open_chain(run_t *run, const layout_t *layout, fault_t *fault) {
    const route_t *route = run->route;
    for (;;) {
        const stage_t *stage = run->next_stage < run->pipeline->count
                                   ? &run->pipeline->stages[run->next_stage++]
                                   : NULL;
        step_t *step = NULL;
        if (stage != NULL ? !stage->kind->open(stage, &route->setting, layout, &step, fault)
                          : !route->format->write(layout, &route->writing, &step, fault)) {
            return false;
        }
        if (step != NULL) {
            run->stages[run->step_count] = stage;
            run->steps[run->step_count++] = step;
            if (step->collects) {
                return true;
            }
            layout = &step->layout;
        }
    }
}

/* Runs one flow, and replaces its source by its result, which after the writer is NULL. */
static bool run_chain(run_t *run, source_t **source, fault_t *fault) {
    const route_t *route = run->route;
    const size_t first = run->step_count;
    if (!open_chain(run, &(*source)->layout, fault) ||
        !flow_run(route->lanes, *source, run->steps + first, run->step_count - first, fault)) {
        return false;
    }
    for (size_t i = first; i < run->step_count; i++) {
        step_t *step = run->steps[i];
        if (step->finish != NULL && !step->finish(step, &run->results[i], fault)) {
            return false;
        }
        if (route->explains && run->stages[i] != NULL) {
            meter_report(&step->meter, route->setting.subject, run->stages[i]->text);
        }
    }
    *source = run->results[run->step_count - 1];
    return true;
}

bool pipeline_run(const pipeline_t *pipeline, const route_t *route, fault_t *fault) {
    run_t run = {.pipeline = pipeline,
                 .route = route,
                 .steps = allocate(pipeline->count + 1, sizeof(step_t *)),
                 .stages = allocate(pipeline->count + 1, sizeof(stage_t *)),
                 .results = allocate(pipeline->count + 1, sizeof(source_t *))};
    bool is_good = true;
    for (source_t *source = route->source; is_good && source != NULL;) {
        is_good = run_chain(&run, &source, fault);
    }
    for (size_t i = run.step_count; i-- > 0;) {
        if (run.results[i] != NULL) {
            run.results[i]->close(run.results[i]);
        }
        run.steps[i]->close(run.steps[i]);
    }
    free(run.results);
    free(run.stages);
    free(run.steps);
    return is_good;
}
