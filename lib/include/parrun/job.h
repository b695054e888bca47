/* Jobs: recorded lists of steps, which run in order and can be submitted again and again.
 *
 * A job remembers its first error, so the calls that record steps need no check of their own.
 * One thread at a time records, prepares or submits a job; any may wait for it or cancel it. */
#ifndef PARRUN_JOB_H
#define PARRUN_JOB_H

#include <parrun/base.h>

PARRUN_BEGIN_DECLS

/** Makes a job with no steps. */
PARRUN_API parrun_status parrun_job_create(parrun_context *context, parrun_job **job);

/** Cancels the job if it is in flight, waits for it, and frees it. NULL is ignored. */
PARRUN_API void parrun_job_destroy(parrun_job *job);

/** Forgets the job's steps and its error, and keeps its memory. This is how steps are rebound:
 * recording the same steps again, with other constants or with other buffers that a job has used
 * in this way before, allocates and compiles nothing. */
PARRUN_API parrun_status parrun_job_rewind(parrun_job *job);

/** Does the slow things now: places each step, opens devices, compiles and allocates. */
PARRUN_API parrun_status parrun_prepare(parrun_job *job);

/** The working memory that a job's steps share, beside their buffers. */
typedef struct parrun_scratch_use {
    uint32_t size;
    uint32_t reserved;
    uint64_t host;   /**< Bytes from the arena or the allocator. */
    uint64_t device; /**< Bytes on devices. */
    /** Further bytes from the arena or the allocator, which the steps' plans have taken already.
     * They are few, but for the tables of a long FFT. */
    uint64_t plans;
} parrun_scratch_use;

/** Tells how much scratch the recorded steps need. It takes none: parrun_prepare does, and
 * the job keeps it when it is rewound. This places the steps, so it may open a device, compile,
 * and give the buffers their memory there. A device that then proves short of room makes do with
 * less. */
PARRUN_API parrun_status parrun_job_get_scratch_use(parrun_job *job, parrun_scratch_use *use);

/** Starts the job, after preparing it if need be. Once it is prepared this neither blocks nor
 * allocates. Jobs that share a buffer which one of them writes run in the order of submission.
 * Returns PARRUN_BUSY if the job is in flight, or if the host holds a buffer that conflicts. */
PARRUN_API parrun_status parrun_submit(parrun_job *job);

/** Waits for the job, and helps with the work. It returns the job's status, or PARRUN_PENDING after
 * `timeout_ns`. A time-out of 0 polls. In a context without workers the waiter does the work, so
 * it may overrun the time-out. */
PARRUN_API parrun_status parrun_wait(parrun_job *job, uint64_t timeout_ns);

/** Submits and waits. A small job runs on the calling thread and wakes no other. */
PARRUN_API parrun_status parrun_run(parrun_job *job);

/** Asks a job in flight to stop, and does not wait. If it ends with PARRUN_CANCELLED, what it
 * writes is unspecified. It can be submitted again. */
PARRUN_API parrun_status parrun_cancel(parrun_job *job);

/** Gives a file descriptor for poll(). It is readable from the end of a run until parrun_wait has
 * returned its status or the job is submitted again. The job owns it: do not read or close it.
 * Returns PARRUN_UNSUPPORTED in a context without workers. */
PARRUN_API parrun_status parrun_job_get_fd(parrun_job *job, int *fd);

/** What went wrong in a job, or "". Valid until the job is next changed or submitted. */
PARRUN_API const char *parrun_job_error(const parrun_job *job);

/** Where a step runs, and why. The strings are valid until the job is next changed. */
typedef struct parrun_step_info {
    uint32_t size;
    uint32_t reserved;
    /** The time that the backend spent in the last run on this step and its neighbours there, by
     * the device's own clock where it has one. 0 unless parrun_job_set_timed asked for it. */
    uint64_t busy_ns;
    const char *name;
    const char *backend;
    const char *device;
    const char *reason;
} parrun_step_info;

/** Describes a step of a prepared job that is not in flight. PARRUN_INVALID past the last. */
PARRUN_API parrun_status parrun_job_get_step(const parrun_job *job, uint32_t index,
                                             parrun_step_info *info);

/** Turns the timing of later runs on or off. */
PARRUN_API parrun_status parrun_job_set_timed(parrun_job *job, int timed);

PARRUN_END_DECLS
#endif
