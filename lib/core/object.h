/* What the layers above the core need of a context: its memory, its objects and its scheduler. */
#ifndef PARRUN_CORE_OBJECT_H
#define PARRUN_CORE_OBJECT_H

#include "port/atomic.h"

#include <parrun/backend.h>
#include <stdbool.h>

/* Zeroed and aligned to 64 bytes, or NULL. */
void *parrun_allocate(parrun_context *context, size_t size);
void parrun_free(parrun_context *context, void *block);

/* State that a layer keeps in a context. Closing calls `stop` first, while everything still works,
 * and `destroy` once the objects are gone. */
typedef struct parrun_tenant parrun_tenant;
struct parrun_tenant {
    void (*stop)(parrun_tenant *tenant);
    void (*destroy)(parrun_tenant *tenant);
};

/* The first member of a context. It is in view because a spawn has no time for a call. */
typedef struct parrun_context_head {
    const parrun_scheduler *scheduler; /* the first backend's slots for host tasks */
    void *scheduler_state;
    parrun_tenant *tasks; /* NULL until the first task; atomic */
    bool uses_malloc;     /* so nobody is counting the bytes that a layer keeps spare */
    uint32_t forks;       /* parrun_process_forks when the context was opened */
} parrun_context_head;

/* The calls of fork() that lie between this process and the first; atomic. */
extern __attribute__((visibility("hidden"))) uint32_t parrun_process_forks;

static inline parrun_context_head *parrun_head(const parrun_context *context) {
    return (parrun_context_head *)context;
}

/* PARRUN_INVALID for NULL, PARRUN_FORKED in a child process, and otherwise PARRUN_OK. */
static inline parrun_status parrun_context_check(const parrun_context *context) {
    if (context == NULL) {
        return PARRUN_INVALID;
    }
    const uint32_t forks = PARRUN_LOAD(&parrun_process_forks, PARRUN_RELAXED);
    return parrun_head(context)->forks == forks ? PARRUN_OK : PARRUN_FORKED;
}

static inline const parrun_scheduler *parrun_context_scheduler(const parrun_context *context,
                                                               void **state) {
    *state = parrun_head(context)->scheduler_state;
    return parrun_head(context)->scheduler;
}

/* Copies a descriptor of any release into one of this release, of `size` bytes. False if it has no
 * size, or sets a member that this release lacks. */
bool parrun_desc_read(void *to, size_t size, const void *from);

/* Fills as much of the caller's struct as it has, and keeps its size. False if it has none. */
bool parrun_desc_write(void *to, const void *from, size_t size);

/* The first member of everything that a context hands out. It is freed when its owner has given it
 * up and nothing else holds it. Closing the context gives up every object that is still owned. */
typedef struct parrun_object parrun_object;
struct parrun_object {
    parrun_context *context;
    parrun_object *previous, *next;
    void (*clean_up)(parrun_object *object); /* frees what the object holds, but not the object */
    uint32_t holders;
    bool owned;
};

/* A zeroed object of `size` bytes, owned by the caller; or NULL. */
void *parrun_object_create(parrun_context *context, size_t size,
                           void (*clean_up)(parrun_object *object));
void parrun_object_hold(parrun_object *object);
void parrun_object_drop(parrun_object *object);

/* Ends the ownership. Does nothing for NULL, or in a child process. */
void parrun_object_give_up(parrun_object *object);

/* A kernel that the caller holds but does not own, for use inside another object. */
parrun_status parrun_kernel_create_held(parrun_context *context, const parrun_kernel_desc *desc,
                                        parrun_kernel **kernel);
void parrun_kernel_drop(parrun_kernel *kernel);

/* As parrun_submit. If that succeeds, `then` is called once when the run has ended, on the thread
 * that ended it (the caller's, for a job with nothing to do) and with no lock held. */
parrun_status parrun_submit_then(parrun_job *job, void (*then)(void *user, parrun_status status),
                                 void *user);

/* Whether a job in flight may need a thread of the host, which a waiter could lend it. */
bool parrun_job_needs_host(const parrun_job *job);

#endif
