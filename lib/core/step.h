/* How an op records a step and turns it into commands. An op sees devices, never backends. */
#ifndef PARRUN_CORE_STEP_H
#define PARRUN_CORE_STEP_H

#include "core/object.h"
#include "port/util.h"

#include <parrun/kernel.h>
#include <stdbool.h>

/* Or-ed with PARRUN_WRITE: the step leaves nothing of the buffer's earlier contents that matters,
 * so they need not be moved. Each write-only binding of it then has the same effect on its range.
 */
#define PARRUN_DISCARD 4U

/* A device holds each buffer padded to this, so a binding may end on a whole vector. */
#define PARRUN_DEVICE_PADDING 16U

/* One attempt to turn a step into commands. After a failure it records nothing more and keeps the
 * status, so an op need only check the results that it dereferences. */
typedef struct parrun_plan parrun_plan;

typedef struct parrun_variant {
    parrun_limits needs;
    /* Offsets are bound that are multiples of this and no more; 0 if any device can bind them. */
    uint32_t alignment;
    /* May run several times, so it starts afresh each time. */
    void (*plan)(parrun_plan *plan, void *args);
    /* NULL, or short host work at the end of each run of the job that succeeds. */
    void (*finish)(void *args);
} parrun_variant;

typedef struct parrun_use {
    parrun_buffer *buffer;
    uint32_t access; /* parrun_access bits and PARRUN_DISCARD */
} parrun_use;

typedef struct parrun_step_desc {
    const char *name;               /* lives as long as the recording */
    const parrun_variant *variants; /* best first; copied */
    size_t variant_count;
    const parrun_use *uses; /* copied */
    size_t use_count;
    void *args;     /* from parrun_job_allocate */
    uint64_t work;  /* roughly its simple operations; 0 if it only moves bytes */
    uint64_t bytes; /* that it reads and writes */
    /* With its name, this tells it from steps that take another time for the same work. */
    uint64_t kind;
} parrun_step_desc;

/* ---- Recording ---- */

/* PARRUN_OK if steps can be added to the job now. Every recording call starts with this. */
parrun_status parrun_job_recordable(parrun_job *job);

/* Keeps the job's first error, and returns that one. */
parrun_status parrun_job_fail(parrun_job *job, parrun_status status, const char *format, ...)
    PARRUN_PRINTF(3, 4);

/* Zeroed, aligned to 16, and alive until the job is rewound. With NULL the job has failed. */
void *parrun_job_allocate(parrun_job *job, size_t size);

/* Keeps an object alive as long as this recording and, so that it can be found again by
 * parrun_job_find, until the next is prepared. */
parrun_status parrun_job_hold(parrun_job *job, parrun_object *object);

/* An object that the job holds and that `matches` accepts, or NULL. */
parrun_object *parrun_job_find(const parrun_job *job,
                               bool (*matches)(const parrun_object *object, const void *key),
                               const void *key);

parrun_context *parrun_job_context(const parrun_job *job);

/* Checks that the buffers are this context's and may be used so, and holds them. */
parrun_status parrun_job_add_step(parrun_job *job, const parrun_step_desc *desc);

/* Whether the buffer's host address, if the caller chose it, is a multiple of `alignment`. */
bool parrun_buffer_is_aligned(const parrun_buffer *buffer, size_t alignment);

/* Whether two buffers are one, or wrap some of the same memory. */
bool parrun_buffers_overlap(const parrun_buffer *a, const parrun_buffer *b);

/* ---- Planning. Here a range's size is always explicit, and one of 0 is empty. ---- */

parrun_context *parrun_plan_context(const parrun_plan *plan);
const parrun_device_info *parrun_plan_device(const parrun_plan *plan);

/* The most bytes that a range should have: a multiple of 4096. An op that cuts its work to this
 * can be streamed through a device that its data does not fit. */
uint64_t parrun_plan_max_range(const parrun_plan *plan);

/* Zeroed host memory, aligned to 16, that lives as long as the plan's commands; or NULL. */
void *parrun_plan_allocate(parrun_plan *plan, size_t size);

/* A buffer for this step alone, with unspecified contents at the start of each run; or NULL. */
parrun_buffer *parrun_plan_scratch(parrun_plan *plan, uint64_t size);

/* The same for scratch that is larger than parrun_plan_max_range and is bound a range at a time, in
 * whole words. If the device is short of memory it stays on the host, and is streamed. */
parrun_buffer *parrun_plan_large_scratch(parrun_plan *plan, uint64_t size);

/* At least `size` bytes on a device, in which a step's shaders find what the last to use them has
 * left, or else zeros. Up to PARRUN_NOTES_BYTES they outlast a run, which saves a command to clear
 * them. Every step of the job may get the same ones, so their users must agree on a layout. */
#define PARRUN_NOTES_BYTES 8192U
parrun_range parrun_plan_notes(parrun_plan *plan, size_t size);

/* The context's kernel for a static descriptor; or NULL. */
parrun_kernel *parrun_plan_kernel(parrun_plan *plan, const parrun_kernel_desc *desc);

void parrun_plan_fail(parrun_plan *plan, parrun_status status);

typedef struct parrun_dispatch {
    parrun_kernel *kernel;
    const parrun_range *ranges; /* one for each binding; copied */
    const void *constants;      /* copied */
    parrun_grid groups;
    uint64_t work;
    bool on_host; /* run native code on the CPU, wherever the rest of the step runs */
} parrun_dispatch;

void parrun_plan_dispatch(parrun_plan *plan, const parrun_dispatch *dispatch);
void parrun_plan_copy(parrun_plan *plan, parrun_range from, parrun_range to);

/* Zeroes a range whose offset and size are multiples of 4. */
void parrun_plan_clear(parrun_plan *plan, parrun_range range);

/* Transfers between a range of scratch and memory from parrun_plan_allocate. */
void parrun_plan_upload(parrun_plan *plan, void *from, parrun_range to);
void parrun_plan_download(parrun_plan *plan, parrun_range from, void *to);

#endif
