#include "rig.h"

#include "core/object.h"
#include "port/atomic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NAP_MICROSECONDS 200
#define UNZEROED_BYTE 0xa5

typedef struct command_parts {
    parrun_region regions[2];
    affine_constants constants;
} command_parts;

static __thread bool is_submitting;

static void *allocate(void *heap, size_t size) {
    test_rig *rig = heap;
    ck_assert_msg(!is_submitting, "the backend allocated inside submit");
    void *block = NULL;
    if (PARRUN_FETCH_ADD(&rig->allocations, 1, PARRUN_RELAXED) + 1 == rig->failing_allocation ||
        posix_memalign(&block, PARRUN_CACHE_LINE, size) != 0) {
        return NULL;
    }
    PARRUN_FETCH_ADD(&rig->live_blocks, 1, PARRUN_RELAXED);
    return memset(block, UNZEROED_BYTE, size);
}

static void release(void *heap, void *block) {
    test_rig *rig = heap;
    PARRUN_FETCH_SUB(&rig->live_blocks, block != NULL, PARRUN_RELAXED);
    free(block);
}

void rig_init(test_rig *rig, const parrun_backend *backend, parrun_config config) {
    *rig = (test_rig){.backend = backend, .config = config};
    rig->services = PARRUN_DESC(parrun_services, .config = &rig->config, .heap = rig,
                                .allocate = allocate, .release = release);
}

static void choose_device(test_rig *rig) {
    for (uint32_t index = 0;; index++) {
        parrun_device_info info = {.size = sizeof info, .index = index};
        if (rig->backend->probe(rig->state, index, &info) != PARRUN_OK) {
            return;
        }
        if (info.kind > rig->device.kind) {
            rig->device = info;
        }
    }
}

parrun_status rig_try_start(test_rig *rig) {
    char message[PARRUN_MESSAGE_SIZE] = "";
    parrun_status status = rig->backend->open(&rig->services, &rig->state, message);
    if (status == PARRUN_OK) {
        choose_device(rig);
        status = rig->backend->start(rig->state, rig->device.index, message);
        if (status == PARRUN_OK) {
            status = rig->backend->create_code(rig->state, &affine_kernel, &rig->affine, message);
        }
        if (status != PARRUN_OK) {
            rig->backend->close(rig->state);
        }
    }
    ck_assert_msg(status == PARRUN_OK || message[0] != '\0', "a failure has no message");
    return status;
}

void rig_open(test_rig *rig, const parrun_backend *backend, parrun_config config) {
    rig_init(rig, backend, config);
    if (backend->scheduler == NULL) {
        ASSERT_OK(parrun_open(&PARRUN_CONFIG(.threads = config.threads, .backend = "pthread"),
                              &rig->pool));
        rig->services.scheduler =
            parrun_context_scheduler(rig->pool, &rig->services.scheduler_state);
    }
    ASSERT_OK(rig_try_start(rig));
}

void rig_close(test_rig *rig) {
    rig->backend->destroy_code(rig->state, rig->affine);
    rig->backend->close(rig->state);
    parrun_close(rig->pool);
    ck_assert_uint_eq(rig->live_blocks, 0);
}

bool rig_is_native(const test_rig *rig) {
    return rig->backend->code_form == PARRUN_FEATURE_NATIVE;
}

parrun_memory *rig_memory(test_rig *rig, uint64_t size) {
    parrun_memory *memory = NULL;
    if (rig_is_native(rig)) {
        memory = malloc((size_t)size);
    } else {
        ASSERT_OK(rig->backend->create_memory(rig->state, parrun_round_up(size, 16), &memory));
    }
    ck_assert_ptr_nonnull(memory);
    return memory;
}

void rig_free(test_rig *rig, parrun_memory *memory) {
    if (rig_is_native(rig)) {
        free(memory);
    } else {
        rig->backend->destroy_memory(rig->state, memory);
    }
}

static void on_done(parrun_batch *done, parrun_status status, const char *message) {
    test_batch *batch = done->user;
    ck_assert_msg(!is_submitting, "done was called inside submit");
    batch->status = status;
    snprintf(batch->message, sizeof batch->message, "%s", message != NULL ? message : "");
    if (batch->then != NULL) {
        batch_submit(batch->then, 0);
    }
    PARRUN_FETCH_ADD(&batch->calls, 1, PARRUN_RELEASE);
}

test_batch *batch_create(test_rig *rig, size_t capacity) {
    test_batch *batch = calloc(1, sizeof *batch);
    ck_assert_ptr_nonnull(batch);
    batch->rig = rig;
    batch->capacity = capacity;
    batch->commands = calloc(capacity, sizeof *batch->commands);
    batch->parts = calloc(capacity, sizeof *batch->parts);
    ck_assert(batch->commands != NULL && batch->parts != NULL);
    batch->batch = (parrun_batch){.commands = batch->commands, .done = on_done, .user = batch};
    return batch;
}

void batch_destroy(test_batch *batch) {
    free(batch->commands);
    free(batch->parts);
    free(batch);
}

/* The command reads `from` and writes `to`, either of which may be NULL. */
static parrun_command *add(test_batch *batch, parrun_command_kind kind, const parrun_region *from,
                           const parrun_region *to) {
    const size_t index = batch->batch.command_count++;
    ck_assert_uint_lt(index, batch->capacity);
    parrun_region *regions = batch->parts[index].regions;
    uint32_t count = 0;
    if (from != NULL) {
        regions[count] = *from;
        regions[count++].access = PARRUN_READ;
    }
    if (to != NULL) {
        regions[count] = *to;
        regions[count++].access = PARRUN_WRITE;
    }
    batch->commands[index] =
        (parrun_command){.kind = kind, .regions = regions, .region_count = count};
    return &batch->commands[index];
}

void batch_upload(test_batch *batch, void *from, parrun_region to) {
    add(batch, PARRUN_COMMAND_UPLOAD, NULL, &to)->host = from;
}

void batch_download(test_batch *batch, parrun_region from, void *to) {
    add(batch, PARRUN_COMMAND_DOWNLOAD, &from, NULL)->host = to;
}

void batch_copy(test_batch *batch, parrun_region from, parrun_region to) {
    add(batch, PARRUN_COMMAND_COPY, &from, &to);
}

void batch_clear(test_batch *batch, parrun_region region) {
    add(batch, PARRUN_COMMAND_CLEAR, NULL, &region);
}

parrun_command *batch_affine(test_batch *batch, parrun_region from, parrun_region to,
                             uint32_t factor, uint32_t term) {
    parrun_command *command = add(batch, PARRUN_COMMAND_DISPATCH, &from, &to);
    affine_constants *constants = &batch->parts[command - batch->commands].constants;
    *constants = (affine_constants){(uint32_t)(to.size / sizeof(uint32_t)), factor, term};
    const parrun_grid grid = affine_grid(constants->count);
    command->groups[0] = grid.x;
    command->groups[1] = grid.y;
    command->groups[2] = grid.z;
    command->code = batch->rig->affine;
    command->constants = constants;
    return command;
}

void batch_submit(test_batch *batch, uint32_t flags) {
    batch->batch.flags = flags;
    batch->calls = 0;
    is_submitting = true;
    batch->ticket = batch->rig->backend->submit(batch->rig->state, &batch->batch);
    is_submitting = false;
    ck_assert_uint_ne(batch->ticket, 0);
}

parrun_status batch_outcome(test_batch *batch) {
    while (PARRUN_LOAD(&batch->calls, PARRUN_ACQUIRE) == 0) {
        usleep(NAP_MICROSECONDS);
    }
    ck_assert_uint_eq(batch->calls, 1);
    return batch->status;
}

parrun_status batch_wait(test_batch *batch) {
    ASSERT_OK(batch->rig->backend->wait(batch->rig->state, batch->ticket, PARRUN_FOREVER));
    return batch_outcome(batch);
}

void batch_run(test_batch *batch) {
    batch_submit(batch, PARRUN_BATCH_AWAITED);
    ASSERT_OK(batch_wait(batch));
    batch_destroy(batch);
}

void *random_bytes(size_t size, uint64_t seed) {
    uint64_t *words = malloc(size + sizeof *words);
    ck_assert_ptr_nonnull(words);
    for (size_t i = 0; i <= size / sizeof *words; i++) {
        words[i] = next_random(&seed);
    }
    return words;
}

size_t same_bytes(const void *a, const void *b, size_t size) {
    size_t count = memcmp(a, b, size) == 0 ? size : 0;
    while (count < size && ((const char *)a)[count] == ((const char *)b)[count]) {
        count++;
    }
    return count;
}
