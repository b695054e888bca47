/* A job's life: preparing, submitting and waiting. */
#include "core/job.h"

#include "core/cost.h"
#include "port/atomic.h"
#include "port/trace.h"

#include <unistd.h>

static parrun_job *job_of(parrun_execution *execution) {
    return (void *)((char *)execution - offsetof(parrun_job, execution));
}

static void finish_steps(parrun_execution *execution) {
    parrun_job *job = job_of(execution);
    if (job->steps != NULL) {
        parrun_trace(&execution->context->config,
                     (parrun_trace_span){.kind = PARRUN_TRACE_JOB,
                                         .begin_ns = job->submitted_ns,
                                         .name = job->steps->desc.name,
                                         .backend = job->steps->slot->backend->name});
    }
    if (execution->status != PARRUN_OK) {
        return;
    }
    for (const parrun_step *step = job->steps; step != NULL; step = step->next) {
        if (step->variant->finish != NULL) {
            step->variant->finish(step->desc.args);
        }
    }
    if (execution->teaches && !job->has_fallen_back) {
        parrun_learn_run(job);
    }
}

/* Calling finish_steps costs a turn of the lock. */
static bool needs_finishing(const parrun_job *job) {
    const parrun_step *step = job->steps;
    while (step != NULL && step->variant->finish == NULL) {
        step = step->next;
    }
    return step != NULL || job->execution.teaches || job->object.context->config.trace != NULL;
}

static bool recover(parrun_execution *execution) {
    execution->finish = finish_steps; /* the steps may get other variants */
    return parrun_job_recover(job_of(execution));
}

static void clean_up(parrun_object *object) {
    parrun_job *job = (parrun_job *)object;
    parrun_execution_cancel(&job->execution);
    parrun_execution_wait(&job->execution, PARRUN_FOREVER);
    if (job->execution.has_event) {
        close(job->execution.event);
    }
    parrun_job_forget_steps(job);
    parrun_job_drop_stale(job);
    while (job->scratch != NULL) {
        parrun_scratch *scratch = job->scratch;
        job->scratch = scratch->next;
        parrun_buffer_vacate(&scratch->buffer);
        parrun_free(object->context, scratch);
    }
    if (job->notes != NULL) {
        parrun_buffer_vacate(job->notes);
        parrun_free(object->context, job->notes);
    }
    parrun_free(object->context, job->native_scratch);
    parrun_free(object->context, job->holds);
    parrun_pile_free(&job->planned);
    parrun_pile_free(&job->recorded);
}

parrun_status parrun_job_create(parrun_context *context, parrun_job **job) {
    if (job == NULL) {
        return PARRUN_INVALID;
    }
    *job = NULL;
    const parrun_status status = parrun_context_check(context);
    if (status != PARRUN_OK) {
        return status;
    }
    parrun_job *made = parrun_object_create(context, sizeof *made, clean_up);
    if (made == NULL) {
        return PARRUN_NO_MEMORY;
    }
    made->recorded.context = made->planned.context = made->execution.context = context;
    made->execution.recover = recover;
    *job = made;
    return PARRUN_OK;
}

void parrun_job_destroy(parrun_job *job) {
    parrun_object_give_up((parrun_object *)job);
}

parrun_status parrun_job_rewind(parrun_job *job) {
    const parrun_status status = parrun_job_check_idle(job);
    if (status == PARRUN_OK) {
        parrun_job_forget_steps(job);
        job->error = job->execution.status = PARRUN_OK;
    }
    return status;
}

static parrun_status plan_steps(parrun_job *job) {
    if (parrun_job_choose(job) != PARRUN_OK) {
        return parrun_job_fail(job, PARRUN_NO_MEMORY, "out of memory while placing the job");
    }
    job->planned.level = (parrun_pile_level){0};
    job->actions = NULL;
    job->actions_end = &job->actions;
    job->native_scratch_wanted = 0;
    for (parrun_scratch *scratch = job->scratch; scratch != NULL; scratch = scratch->next) {
        scratch->promised = 0;
    }
    parrun_status status = PARRUN_OK;
    size_t index = 0;
    for (parrun_step *step = job->steps; step != NULL && status == PARRUN_OK; step = step->next) {
        status = parrun_step_place(job, step, index++);
    }
    return status;
}

parrun_status parrun_prepare(parrun_job *job) {
    parrun_status status = parrun_job_check_idle(job);
    if (status != PARRUN_OK || job->error != PARRUN_OK) {
        return status != PARRUN_OK ? status : job->error;
    }
    const uint32_t lost = PARRUN_LOAD(&job->object.context->lost_places, PARRUN_RELAXED);
    if (job->is_prepared && !job->has_fallen_back && (job->places & lost) == 0) {
        return PARRUN_OK;
    }
    job->has_fallen_back = false;
    parrun_job_drop_stale(job);
    status = plan_steps(job);
    if (status == PARRUN_OK && parrun_job_lower(job) != PARRUN_OK) {
        status = parrun_job_fail(job, PARRUN_NO_MEMORY, "out of memory while preparing the job");
    }
    job->is_prepared = status == PARRUN_OK;
    return status;
}

parrun_status parrun_job_get_scratch_use(parrun_job *job, parrun_scratch_use *use) {
    parrun_status status = parrun_job_check_idle(job);
    if (status != PARRUN_OK || job->error != PARRUN_OK) {
        return status != PARRUN_OK ? status : job->error;
    }
    if (!job->is_prepared) {
        job->is_measuring = true;
        status = plan_steps(job);
        job->is_measuring = false;
    }
    parrun_scratch_use found = {.host = job->native_scratch_wanted,
                                .plans = parrun_pile_bytes(&job->planned)};
    for (const parrun_scratch *scratch = job->scratch; scratch != NULL; scratch = scratch->next) {
        *(scratch->place == PARRUN_HOST ? &found.host : &found.device) += scratch->promised;
    }
    if (status == PARRUN_OK && !parrun_desc_write(use, &found, sizeof found)) {
        return PARRUN_INVALID;
    }
    return status;
}

static parrun_status make_ready(parrun_job *job) {
    const parrun_status status = parrun_prepare(job);
    if (status == PARRUN_OK) {
        job->execution.teaches = parrun_count_run(job);
        job->execution.finish = needs_finishing(job) ? finish_steps : NULL;
        job->submitted_ns = parrun_trace_begin(&job->object.context->config);
    }
    return status;
}

static uint32_t batch_flags(const parrun_job *job) {
    return job->is_timed ? PARRUN_BATCH_TIMED : 0;
}

parrun_status parrun_submit(parrun_job *job) {
    return parrun_submit_then(job, NULL, NULL);
}

parrun_status parrun_submit_then(parrun_job *job, void (*then)(void *user, parrun_status status),
                                 void *user) {
    const parrun_status status = make_ready(job);
    return status == PARRUN_OK
               ? parrun_execution_start(&job->execution, batch_flags(job), then, user)
               : status;
}

/* Unless its backend is forced, a job may fall back at any time. */
bool parrun_job_needs_host(const parrun_job *job) {
    const parrun_context *context = job->object.context;
    return context->forced == NULL || context->config.threads == 1 ||
           (job->places & 1U << PARRUN_HOST) != 0 ||
           PARRUN_LOAD(&job->execution.phase, PARRUN_RELAXED) == PARRUN_PHASE_QUEUED;
}

parrun_status parrun_run(parrun_job *job) {
    parrun_status status = make_ready(job);
    if (status != PARRUN_OK) {
        return status;
    }
    status = parrun_execution_run(&job->execution, batch_flags(job));
    return job->error != PARRUN_OK ? job->error : status;
}

static parrun_status check(const parrun_job *job) {
    return job != NULL ? parrun_context_check(job->object.context) : PARRUN_INVALID;
}

parrun_status parrun_wait(parrun_job *job, uint64_t timeout_ns) {
    parrun_status status = check(job);
    if (status != PARRUN_OK) {
        return status;
    }
    status = parrun_execution_wait(&job->execution, timeout_ns);
    return status != PARRUN_PENDING && job->error != PARRUN_OK ? job->error : status;
}

parrun_status parrun_cancel(parrun_job *job) {
    const parrun_status status = check(job);
    if (status == PARRUN_OK) {
        parrun_execution_cancel(&job->execution);
    }
    return status;
}

parrun_status parrun_job_get_fd(parrun_job *job, int *descriptor) {
    const parrun_status status = descriptor != NULL ? check(job) : PARRUN_INVALID;
    if (status != PARRUN_OK) {
        return status;
    }
    *descriptor = -1;
    if (job->object.context->config.threads == 1) {
        return PARRUN_UNSUPPORTED;
    }
    return parrun_execution_event(&job->execution, descriptor);
}

const char *parrun_job_error(const parrun_job *job) {
    const parrun_status status = parrun_job_check_idle(job);
    if (status != PARRUN_OK && status != PARRUN_BUSY) {
        return parrun_status_text(status);
    }
    if (job->error != PARRUN_OK) {
        return job->message;
    }
    const parrun_execution *run = &job->execution;
    if (status == PARRUN_BUSY || run->status == PARRUN_OK) {
        return "";
    }
    return run->message[0] != '\0' ? run->message : parrun_status_text(run->status);
}

parrun_status parrun_job_set_timed(parrun_job *job, int timed) {
    const parrun_status status = check(job);
    if (status == PARRUN_OK) {
        job->is_timed = timed != 0;
    }
    return status;
}

parrun_status parrun_job_get_step(const parrun_job *job, uint32_t index, parrun_step_info *info) {
    const parrun_status status = parrun_job_check_idle(job);
    if (status != PARRUN_OK) {
        return status;
    }
    const parrun_step *step = job->is_prepared ? job->steps : NULL;
    for (; step != NULL && index > 0; index--) {
        step = step->next;
    }
    if (step == NULL) {
        return PARRUN_INVALID;
    }
    parrun_step_info found = {.name = step->desc.name,
                              .backend = step->slot->backend->name,
                              .device = step->slot->device.name,
                              .reason = step->reason};
    for (const parrun_segment *segment = step->first_segment; segment != NULL;
         segment = segment != step->last_segment ? segment->next : NULL) {
        found.busy_ns += segment->busy_ns;
    }
    return parrun_desc_write(info, &found, sizeof found) ? PARRUN_OK : PARRUN_INVALID;
}
