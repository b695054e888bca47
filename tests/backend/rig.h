/* Driving a backend through its table, as the core would. */
#ifndef TESTS_BACKEND_RIG_H
#define TESTS_BACKEND_RIG_H

#include "kernels.h"
#include "support/suite.h"

#include <parrun/backend.h>
#include <stdbool.h>

typedef struct test_rig {
    const parrun_backend *backend;
    void *state;
    parrun_config config;
    parrun_services services;
    parrun_device_info device;
    parrun_code *affine;
    parrun_context *pool; /* lent to a backend that is not one */
    uint32_t allocations, live_blocks;
    uint32_t failing_allocation; /* counted from 1; 0 for none */
} test_rig;

/* Sets up the services, and opens nothing. */
void rig_init(test_rig *rig, const parrun_backend *backend, parrun_config config);

/* Starts the backend's best device, and compiles the affine kernel. A failure leaves it closed. */
parrun_status rig_try_start(test_rig *rig);

void rig_open(test_rig *rig, const parrun_backend *backend, parrun_config config);

/* Checks that the backend gave back all its host memory. */
void rig_close(test_rig *rig);

bool rig_is_native(const test_rig *rig);
parrun_memory *rig_memory(test_rig *rig, uint64_t size);
void rig_free(test_rig *rig, parrun_memory *memory);

/* A batch with the storage for its commands. */
typedef struct test_batch {
    parrun_batch batch;
    test_rig *rig;
    parrun_command *commands;
    struct command_parts *parts;
    size_t capacity;
    uint64_t ticket;
    struct test_batch *then; /* submitted by this one's `done` */
    uint32_t calls;          /* of `done`; atomic */
    parrun_status status;
    char message[PARRUN_MESSAGE_SIZE];
} test_batch;

static inline parrun_region region_of(parrun_memory *memory, uint64_t offset, uint64_t size) {
    return (parrun_region){.memory = memory, .offset = offset, .size = size};
}

test_batch *batch_create(test_rig *rig, size_t capacity);
void batch_destroy(test_batch *batch);

void batch_upload(test_batch *batch, void *from, parrun_region to);
void batch_download(test_batch *batch, parrun_region from, void *to);
void batch_copy(test_batch *batch, parrun_region from, parrun_region to);
void batch_clear(test_batch *batch, parrun_region region);
parrun_command *batch_affine(test_batch *batch, parrun_region from, parrun_region to,
                             uint32_t factor, uint32_t term);

void batch_submit(test_batch *batch, uint32_t flags);

/* Sleeps until `done` has been called, and lends the backend no help. */
parrun_status batch_outcome(test_batch *batch);

parrun_status batch_wait(test_batch *batch);

/* Submits it, waits, requires success and destroys it. */
void batch_run(test_batch *batch);

/* Seeded bytes, for free(). */
void *random_bytes(size_t size, uint64_t seed);

/* Unlike ck_assert_mem_eq, this names the first byte that differs. */
#define ASSERT_SAME_BYTES(actual, expected, size)                                                  \
    ck_assert_uint_eq(same_bytes(actual, expected, size), size)
size_t same_bytes(const void *a, const void *b, size_t size);

#endif
