/* Going on on the CPU when a device fails in a job's run.
 *
 * The run resumes at the latest step before which every buffer can be put back as it was, so as
 * little as possible is done twice. The context's lock is held, but while planning. */
#include "core/cost.h"

#include <stdio.h>

/* How a buffer gets the contents that it had before a step. */
typedef enum remedy {
    REMEDY_NONE,
    REMEDY_AS_IT_IS,
    REMEDY_NOT_NEEDED,
    REMEDY_ZEROS,
    REMEDY_HOST_COPY
} remedy;

static bool step_writes(const parrun_step *step, const parrun_buffer *buffer) {
    const parrun_use *use = parrun_step_use(step, buffer);
    return use != NULL && (use->access & PARRUN_WRITE) != 0;
}

/* Of the steps from `begin` up to `end`. */
static uint32_t count_writers(const parrun_job *job, const parrun_buffer *buffer, uint32_t begin,
                              uint32_t end) {
    uint32_t count = 0;
    for (const parrun_step *step = job->steps; step != NULL && step->number < end;
         step = step->next) {
        count += step->number >= begin && step_writes(step, buffer);
    }
    return count;
}

static const parrun_step *next_user(const parrun_step *step, const parrun_buffer *buffer) {
    while (step != NULL && parrun_step_use(step, buffer) == NULL) {
        step = step->next;
    }
    return step;
}

/* The host's copy may also hold some of what the next step to use it writes, if that step reads
 * none of it: doing the step again writes the same bytes. */
static bool host_copy_serves(const parrun_job *job, const parrun_buffer *buffer,
                             const parrun_step *start) {
    const parrun_mark held = buffer->trail.on_host;
    if (!buffer->trail.has_host_copy || count_writers(job, buffer, held.done, start->number) != 0) {
        return false;
    }
    const uint32_t too_early = count_writers(job, buffer, start->number, held.begun);
    return too_early == 0 ||
           (too_early == 1 &&
            parrun_step_use(next_user(start, buffer), buffer)->access == PARRUN_WRITE);
}

static remedy remedy_for(const parrun_job *job, const parrun_visit *visit,
                         const parrun_step *start) {
    const parrun_buffer *buffer = visit->buffer;
    const parrun_step *user = next_user(start, buffer);
    const bool is_written = (visit->access & PARRUN_WRITE) != 0;
    if (buffer->is_abandoned) {
        return REMEDY_NONE;
    }
    if (buffer->current != PARRUN_NOWHERE &&
        count_writers(job, buffer, start->number, job->execution.reached.begun) == 0) {
        return REMEDY_AS_IT_IS;
    }
    if (user != NULL ? parrun_step_discards(user, buffer) : !is_written) {
        return REMEDY_NOT_NEEDED;
    }
    if (is_written && buffer->trail.was_zeros &&
        count_writers(job, buffer, 0, start->number) == 0) {
        return REMEDY_ZEROS;
    }
    return is_written && host_copy_serves(job, buffer, start) ? REMEDY_HOST_COPY : REMEDY_NONE;
}

static bool can_resume(const parrun_job *job, const parrun_step *start) {
    const parrun_execution *run = &job->execution;
    for (size_t i = 0; i < run->visit_count; i++) {
        if (remedy_for(job, &run->visits[i], start) == REMEDY_NONE) {
            return false;
        }
    }
    return true;
}

static const parrun_variant *host_variant(const parrun_job *job, const parrun_step *step) {
    const parrun_context *context = job->object.context;
    return parrun_step_variant(context, step, &context->slots[0], NULL);
}

/* NULL if there is no step from which the CPU can finish the job. */
static parrun_step *find_start(parrun_job *job) {
    const parrun_execution *run = &job->execution;
    for (size_t i = 0; i < run->visit_count; i++) {
        parrun_buffer_count_losses(run->visits[i].buffer);
    }
    for (parrun_step *step = job->last_step; step != NULL && host_variant(job, step) != NULL;
         step = step->previous) {
        if (step->number <= run->reached.done && can_resume(job, step)) {
            return step;
        }
    }
    return NULL;
}

static void go_back(parrun_job *job, const parrun_step *start) {
    parrun_execution *run = &job->execution;
    for (size_t i = 0; i < run->visit_count; i++) {
        const remedy cure = remedy_for(job, &run->visits[i], start);
        if (cure != REMEDY_AS_IT_IS) {
            run->visits[i].buffer->current = cure == REMEDY_ZEROS       ? 0
                                             : cure == REMEDY_HOST_COPY ? 1U << PARRUN_HOST
                                                                        : PARRUN_NOWHERE;
        }
    }
    run->reached = (parrun_mark){start->number, start->number};
}

/* The pile is not emptied, since the earlier steps still have their results in it. */
static bool plan_on_host(parrun_job *job, parrun_step *step) {
    char *reason = parrun_pile_allocate(&job->planned, 2 * (size_t)PARRUN_MESSAGE_SIZE);
    if (reason == NULL) {
        return false;
    }
    snprintf(reason, 2 * (size_t)PARRUN_MESSAGE_SIZE, "it fell back: %s",
             job->execution.message[0] != '\0' ? job->execution.message
                                               : parrun_status_text(job->execution.status));
    job->has_fallen_back = true;
    job->actions = NULL;
    job->actions_end = &job->actions;
    for (; step != NULL; step = step->next) {
        char message[PARRUN_MESSAGE_SIZE];
        step->variant = host_variant(job, step);
        step->slot = &job->object.context->slots[0];
        step->reason = reason;
        if (parrun_step_plan(job, step, message) != PARRUN_OK) {
            return false;
        }
    }
    return parrun_job_lower(job) == PARRUN_OK;
}

/* Jobs that are queued behind this one must not take what it failed to write for its result. */
static void spoil_outputs(const parrun_job *job) {
    for (const parrun_step *step = job->steps; step != NULL; step = step->next) {
        for (size_t i = 0; i < step->desc.use_count && step->number >= job->execution.reached.done;
             i++) {
            if (step_writes(step, step->desc.uses[i].buffer)) {
                step->desc.uses[i].buffer->current = PARRUN_NOWHERE;
            }
        }
    }
}

static bool may_fall_back(const parrun_job *job) {
    const parrun_execution *run = &job->execution;
    return job->object.context->forced == NULL && !run->has_recovered &&
           !PARRUN_LOAD(&run->batch.cancelled, PARRUN_RELAXED);
}

bool parrun_job_recover(parrun_job *job) {
    parrun_context *context = job->object.context;
    parrun_step *start = may_fall_back(job) ? find_start(job) : NULL;
    bool goes_on = start != NULL;
    if (goes_on) {
        go_back(job, start);
        pthread_mutex_unlock(&context->lock);
        goes_on = plan_on_host(job, start);
        pthread_mutex_lock(&context->lock);
    }
    if (!goes_on) {
        spoil_outputs(job);
    }
    return goes_on;
}
