/* The inside of a job, for the core alone.
 *
 * Recording makes steps. Preparing places each step, has its op plan it as actions, and lowers the
 * actions to segments of commands. Submitting starts the execution of those. */
#ifndef PARRUN_CORE_JOB_H
#define PARRUN_CORE_JOB_H

#include "core/cost_model.h"
#include "core/execution.h"
#include "core/pile.h"
#include "core/step.h"

#include <parrun/job.h>

typedef struct parrun_step parrun_step;
struct parrun_step {
    parrun_step *previous, *next;
    uint32_t number;       /* in its job, from 0 */
    parrun_step_desc desc; /* with one use for each buffer */

    /* Once it is prepared. */
    parrun_slot *slot;
    const parrun_variant *variant;
    const char *reason;
    const parrun_segment *first_segment, *last_segment;
};

/* A command that still speaks of buffers, because scratch may yet grow and move. */
typedef struct parrun_action parrun_action;
struct parrun_action {
    parrun_action *next;
    parrun_step *step;
    parrun_slot *slot;
    parrun_command command; /* without its regions' memory */
    parrun_region *regions;
    parrun_buffer **buffers; /* one for each region */
    /* For a transfer whose host side is a streamed buffer, and not the command's `host`. */
    parrun_buffer *streamed;
    size_t streamed_offset;
};

/* Steps run one after another, so they share the job's scratch: the Nth that one step asks for in
 * a place is the Nth of every other. */
typedef struct parrun_scratch parrun_scratch;
struct parrun_scratch {
    parrun_buffer buffer;
    parrun_scratch *next;
    uint32_t place;
    size_t wanted;   /* by the step that is being planned; 0 while it is free */
    size_t promised; /* to the steps before it */
};

typedef struct parrun_hold {
    parrun_object *object;
    bool is_stale; /* only an earlier recording has asked for it */
} parrun_hold;

/* Where the job's steps should run. It outlasts a rewind, so that rebinding moves nothing. */
typedef struct parrun_placement {
    uint64_t runs; /* that the caller expects; 0 if it has not said */
    parrun_repeat repeat;
    parrun_slot *pinned; /* NULL, or the slot that takes every step which it can */

    uint64_t made_for; /* a hash of the steps' kinds and sizes; 0 before a choice */
    parrun_choice choice;
    const char *reason;
    parrun_cost costs[PARRUN_MAX_BACKENDS]; /* with all that each slot can take */
    uint64_t runs_made;
} parrun_placement;

struct parrun_job {
    parrun_object object;
    parrun_status error;
    char message[PARRUN_MESSAGE_SIZE];
    bool is_timed, is_prepared;
    bool has_fallen_back; /* so its commands are only what was left of one run */
    bool is_measuring;    /* its scratch, and so it takes none */

    parrun_pile recorded;
    parrun_step *steps, *last_step;
    parrun_hold *holds;
    size_t hold_count, hold_capacity;

    parrun_placement placement;
    parrun_pile planned;
    parrun_action *actions, **actions_end;
    uint32_t places; /* a bit for each that its commands run in */
    parrun_scratch *scratch;
    parrun_buffer *notes; /* NULL until a step wants them */
    void *native_scratch;
    size_t native_scratch_size, native_scratch_wanted;

    parrun_execution execution;
    uint64_t submitted_ns; /* only for a trace */
};

/* PARRUN_OK if the job is this process's and not in flight. */
parrun_status parrun_job_check_idle(const parrun_job *job);

/* Drops the steps and their buffers, and marks every hold as stale. */
void parrun_job_forget_steps(parrun_job *job);
void parrun_job_drop_stale(parrun_job *job);

/* Plans the job's step `index` where its placement says. A failure is the job's. */
parrun_status parrun_step_place(parrun_job *job, parrun_step *step, size_t index);

/* Appends the actions of the step's variant on its slot. A failure leaves the job as it was. */
parrun_status parrun_step_plan(parrun_job *job, parrun_step *step, char *message);

/* The step's use of a buffer; NULL for scratch and notes. */
const parrun_use *parrun_step_use(const parrun_step *step, const parrun_buffer *buffer);

/* Whether nothing that one of the step's buffers held before it matters. */
bool parrun_step_discards(const parrun_step *step, const parrun_buffer *buffer);

/* The `recover` of a job's execution. */
bool parrun_job_recover(parrun_job *job);

/* Turns the actions into the execution's segments. Fails only for want of memory. */
parrun_status parrun_job_lower(parrun_job *job);

#endif
