#include "core/buffer.h"

#include "core/execution.h"
#include "core/step.h"
#include "port/atomic.h"

#include <string.h>

#define KNOWN_FLAGS                                                                                \
    ((uint32_t)(PARRUN_BUFFER_READ_ONLY | PARRUN_BUFFER_ZERO_COPY | PARRUN_BUFFER_OVERWRITTEN))

parrun_memory *parrun_buffer_memory(const parrun_buffer *buffer, uint32_t place) {
    return PARRUN_LOAD(&buffer->memory[place], PARRUN_ACQUIRE);
}

static uint64_t device_size(const parrun_buffer *buffer) {
    return parrun_round_up(parrun_max(buffer->size, 1), PARRUN_DEVICE_PADDING);
}

/* What the buffer takes of a device's memory. */
static uint64_t taken_size(const parrun_buffer *buffer, const parrun_slot *slot) {
    return buffer->is_wrapped && parrun_buffer_is_shared(buffer, slot) ? 0 : device_size(buffer);
}

/* The setup lock is held. */
static void count_taken(const parrun_buffer *buffer, parrun_slot *slot) {
    parrun_context *context = buffer->object.context;
    slot->device_bytes += taken_size(buffer, slot);
    uint64_t total = 0;
    for (uint32_t i = 0; i < context->slot_count; i++) {
        total += context->slots[i].device_bytes;
    }
    context->device_peak = parrun_max(context->device_peak, total);
}

static parrun_status allocate_on_device(parrun_buffer *buffer, parrun_slot *slot, uint64_t budget,
                                        parrun_memory **memory) {
    const uint64_t size = device_size(buffer);
    if (slot->device_bytes + size > budget) {
        return PARRUN_NO_DEVICE_MEMORY;
    }
    const parrun_status status = slot->backend->create_memory(slot->state, size, memory);
    if (status == PARRUN_OK) {
        count_taken(buffer, slot);
    }
    return status;
}

parrun_status parrun_buffer_reside(parrun_buffer *buffer, uint32_t place, uint64_t budget) {
    parrun_context *context = buffer->object.context;
    parrun_status status = PARRUN_OK;
    if (parrun_buffer_memory(buffer, place) != NULL) {
        return status;
    }
    pthread_mutex_lock(&context->setup_lock);
    parrun_memory *memory = buffer->memory[place];
    if (memory == NULL && place == PARRUN_HOST) {
        memory = parrun_heap_allocate(context->heap, buffer->size);
        status = memory != NULL ? PARRUN_OK : PARRUN_NO_MEMORY;
    } else if (memory == NULL) {
        status = allocate_on_device(buffer, &context->slots[place], budget, &memory);
    }
    if (status == PARRUN_OK) {
        PARRUN_STORE(&buffer->memory[place], memory, PARRUN_RELEASE);
    }
    pthread_mutex_unlock(&context->setup_lock);
    parrun_slot_check(context, &context->slots[place], status, NULL);
    return status;
}

void parrun_buffer_vacate(parrun_buffer *buffer) {
    parrun_context *context = buffer->object.context;
    if (!buffer->is_wrapped && buffer->shared_place == 0) {
        parrun_free(context, buffer->memory[PARRUN_HOST]);
    }
    buffer->memory[PARRUN_HOST] = NULL;
    for (uint32_t place = 1; place < context->slot_count; place++) {
        parrun_slot *slot = &context->slots[place];
        if (buffer->memory[place] != NULL) {
            pthread_mutex_lock(&context->setup_lock);
            slot->backend->destroy_memory(slot->state, buffer->memory[place]);
            slot->device_bytes -= taken_size(buffer, slot);
            pthread_mutex_unlock(&context->setup_lock);
            buffer->memory[place] = NULL;
        }
    }
}

static void clean_up(parrun_object *object) {
    parrun_buffer_vacate((parrun_buffer *)object);
}

static bool starts_sharing(parrun_context *context, parrun_slot *slot) {
    char message[PARRUN_MESSAGE_SIZE];
    const bool is_forced = context->forced == slot;
    return (is_forced || context->forced == NULL) && slot->place != PARRUN_HOST &&
           slot->backend->share_memory != NULL && !parrun_place_is_lost(context, slot->place) &&
           parrun_slot_probe(context, slot) == PARRUN_OK &&
           (is_forced || slot->device.kind != PARRUN_DEVICE_SOFTWARE) &&
           parrun_slot_start(context, slot, message) == PARRUN_OK;
}

static void share(parrun_buffer *buffer, parrun_slot *slot) {
    parrun_context *context = buffer->object.context;
    parrun_sharing sharing = {.size = sizeof sharing,
                              .kind = buffer->is_wrapped ? PARRUN_SHARING_HOST : PARRUN_SHARING_NEW,
                              .bytes = device_size(buffer),
                              .address = buffer->memory[PARRUN_HOST]};
    parrun_memory *memory = NULL;
    const parrun_status status = slot->backend->share_memory(slot->state, &sharing, &memory);
    parrun_slot_check(context, slot, status, NULL);
    if (status != PARRUN_OK) {
        return;
    }
    if (!buffer->is_wrapped) {
        buffer->memory[PARRUN_HOST] = memset(sharing.address, 0, (size_t)sharing.bytes);
        buffer->current = 1U << PARRUN_HOST;
    }
    buffer->memory[slot->place] = memory;
    buffer->shared_place = slot->place;
    buffer->coherent_places = sharing.is_coherent ? 1U << PARRUN_HOST | 1U << slot->place : 0;
    buffer->current |= buffer->coherent_places;
    pthread_mutex_lock(&context->setup_lock);
    count_taken(buffer, slot);
    pthread_mutex_unlock(&context->setup_lock);
}

/* This is settled before anybody has the buffer's address. The caller's memory has no padding. */
static void offer_zero_copy(parrun_buffer *buffer) {
    parrun_context *context = buffer->object.context;
    if ((buffer->flags & PARRUN_BUFFER_ZERO_COPY) == 0 ||
        (buffer->is_wrapped && buffer->size != device_size(buffer))) {
        return;
    }
    for (uint32_t i = 1; i < context->slot_count && buffer->shared_place == 0; i++) {
        if (starts_sharing(context, &context->slots[i])) {
            share(buffer, &context->slots[i]);
        }
    }
}

/* `data` is the caller's memory, or NULL. */
static parrun_status create(parrun_context *context, void *data, size_t size, uint32_t flags,
                            parrun_buffer **buffer) {
    if (buffer == NULL) {
        return PARRUN_INVALID;
    }
    *buffer = NULL;
    const parrun_status status = parrun_context_check(context);
    if (status != PARRUN_OK) {
        return status;
    }
    if ((flags & ~KNOWN_FLAGS) != 0 || size > SIZE_MAX / 2) {
        return PARRUN_INVALID;
    }
    *buffer = parrun_object_create(context, sizeof **buffer, clean_up);
    if (*buffer == NULL) {
        return PARRUN_NO_MEMORY;
    }
    (*buffer)->size = size;
    (*buffer)->flags = flags;
    if (data != NULL) {
        (*buffer)->is_wrapped = true;
        (*buffer)->memory[PARRUN_HOST] = data;
        (*buffer)->current = 1U << PARRUN_HOST;
    }
    offer_zero_copy(*buffer);
    return PARRUN_OK;
}

parrun_status parrun_buffer_create(parrun_context *context, size_t size, uint32_t flags,
                                   parrun_buffer **buffer) {
    return create(context, NULL, size, flags, buffer);
}

parrun_status parrun_buffer_wrap(parrun_context *context, void *data, size_t size, uint32_t flags,
                                 parrun_buffer **buffer) {
    const bool lacks_memory = data == NULL && size != 0;
    return create(lacks_memory ? NULL : context, data, size, flags, buffer);
}

void parrun_buffer_destroy(parrun_buffer *buffer) {
    parrun_object_give_up((parrun_object *)buffer);
}

size_t parrun_buffer_size(const parrun_buffer *buffer) {
    return buffer != NULL ? buffer->size : 0;
}

int parrun_buffer_is_zero_copy(const parrun_buffer *buffer) {
    return buffer != NULL && buffer->shared_place != 0;
}

bool parrun_buffer_is_aligned(const parrun_buffer *buffer, size_t alignment) {
    return !buffer->is_wrapped || (uintptr_t)buffer->memory[PARRUN_HOST] % alignment == 0;
}

bool parrun_buffers_overlap(const parrun_buffer *a, const parrun_buffer *b) {
    if (a == b || !a->is_wrapped || !b->is_wrapped) {
        return a == b;
    }
    const uintptr_t a_start = (uintptr_t)a->memory[PARRUN_HOST];
    const uintptr_t b_start = (uintptr_t)b->memory[PARRUN_HOST];
    return a_start < b_start + b->size && b_start < a_start + a->size;
}

static bool claim(parrun_buffer *buffer, bool writes) {
    parrun_context *context = buffer->object.context;
    pthread_mutex_lock(&context->lock);
    const bool is_free = !buffer->has_writer && !(writes && buffer->readers > 0);
    if (is_free && writes) {
        buffer->has_writer = true;
    } else if (is_free) {
        buffer->readers++;
    }
    pthread_mutex_unlock(&context->lock);
    return is_free;
}

/* An execution with no commands waits its turn and moves the bytes, just as a job would. */
static parrun_status bring_to_host(parrun_buffer *buffer, parrun_access access) {
    parrun_context *context = buffer->object.context;
    parrun_command move;
    parrun_visit visit = {.buffer = buffer,
                          .access = access == PARRUN_WRITE ? access | PARRUN_DISCARD : access,
                          .places = 1U << PARRUN_HOST};
    parrun_segment segment = {
        .slot = &context->slots[0], .visits = &visit, .visit_count = 1, .commands = &move + 1};
    parrun_execution execution = {.context = context,
                                  .segments = &segment,
                                  .visits = &visit,
                                  .visit_count = 1,
                                  .is_acquire = true};
    return parrun_execution_run(&execution, 0);
}

parrun_status parrun_buffer_acquire(parrun_buffer *buffer, parrun_access access, void **data) {
    if (data != NULL) {
        *data = NULL;
    }
    if (buffer == NULL || access < PARRUN_READ || access > PARRUN_READ_WRITE) {
        return PARRUN_INVALID;
    }
    parrun_status status = parrun_context_check(buffer->object.context);
    if (status == PARRUN_OK) {
        status = parrun_buffer_reside(buffer, PARRUN_HOST, 0);
    }
    if (status != PARRUN_OK) {
        return status;
    }
    if (!claim(buffer, access != PARRUN_READ)) {
        return PARRUN_BUSY;
    }
    status = bring_to_host(buffer, access);
    if (status != PARRUN_OK) {
        parrun_buffer_release(buffer);
    } else if (data != NULL) {
        *data = buffer->memory[PARRUN_HOST];
    }
    return status;
}

parrun_status parrun_buffer_release(parrun_buffer *buffer) {
    parrun_context *context = buffer != NULL ? buffer->object.context : NULL;
    parrun_status status = parrun_context_check(context);
    if (buffer == NULL || status != PARRUN_OK) {
        return status;
    }
    pthread_mutex_lock(&context->lock);
    if (buffer->has_writer) {
        buffer->has_writer = false;
    } else if (buffer->readers > 0) {
        buffer->readers--;
    } else {
        status = PARRUN_INVALID;
    }
    pthread_mutex_unlock(&context->lock);
    return status;
}
