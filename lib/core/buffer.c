#include "core/buffer.h"

#include "core/execution.h"
#include "core/step.h"
#include "port/atomic.h"

parrun_memory *parrun_buffer_memory(const parrun_buffer *buffer, uint32_t place) {
    return PARRUN_LOAD(&buffer->memory[place], PARRUN_ACQUIRE);
}

static uint64_t device_size(const parrun_buffer *buffer) {
    return parrun_round_up(parrun_max(buffer->size, 1), PARRUN_DEVICE_PADDING);
}

static parrun_status allocate_on_device(parrun_buffer *buffer, parrun_slot *slot, uint64_t budget,
                                        parrun_memory **memory) {
    parrun_context *context = buffer->object.context;
    const uint64_t size = device_size(buffer);
    if (slot->device_bytes + size > budget) {
        return PARRUN_NO_DEVICE_MEMORY;
    }
    const parrun_status status = slot->backend->create_memory(slot->state, size, memory);
    if (status == PARRUN_OK) {
        slot->device_bytes += size;
        uint64_t total = 0;
        for (uint32_t i = 0; i < context->slot_count; i++) {
            total += context->slots[i].device_bytes;
        }
        context->device_peak = parrun_max(context->device_peak, total);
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
    return status;
}

void parrun_buffer_vacate(parrun_buffer *buffer) {
    parrun_context *context = buffer->object.context;
    if (!buffer->is_wrapped) {
        parrun_free(context, buffer->memory[PARRUN_HOST]);
    }
    buffer->memory[PARRUN_HOST] = NULL;
    for (uint32_t place = 1; place < context->slot_count; place++) {
        parrun_slot *slot = &context->slots[place];
        if (buffer->memory[place] != NULL) {
            pthread_mutex_lock(&context->setup_lock);
            slot->backend->destroy_memory(slot->state, buffer->memory[place]);
            slot->device_bytes -= device_size(buffer);
            pthread_mutex_unlock(&context->setup_lock);
            buffer->memory[place] = NULL;
        }
    }
}

static void clean_up(parrun_object *object) {
    parrun_buffer_vacate((parrun_buffer *)object);
}

parrun_status parrun_buffer_create(parrun_context *context, size_t size, uint32_t flags,
                                   parrun_buffer **buffer) {
    if (buffer == NULL) {
        return PARRUN_INVALID;
    }
    *buffer = NULL;
    const parrun_status status = parrun_context_check(context);
    if (status != PARRUN_OK) {
        return status;
    }
    if ((flags & ~(uint32_t)PARRUN_BUFFER_READ_ONLY) != 0 || size > SIZE_MAX / 2) {
        return PARRUN_INVALID;
    }
    *buffer = parrun_object_create(context, sizeof **buffer, clean_up);
    if (*buffer == NULL) {
        return PARRUN_NO_MEMORY;
    }
    (*buffer)->size = size;
    (*buffer)->flags = flags;
    return PARRUN_OK;
}

parrun_status parrun_buffer_wrap(parrun_context *context, void *data, size_t size, uint32_t flags,
                                 parrun_buffer **buffer) {
    const bool lacks_memory = data == NULL && size != 0;
    const parrun_status status =
        parrun_buffer_create(lacks_memory ? NULL : context, size, flags, buffer);
    if (status == PARRUN_OK && data != NULL) {
        (*buffer)->is_wrapped = true;
        (*buffer)->memory[PARRUN_HOST] = data;
        (*buffer)->current = 1U << PARRUN_HOST;
    }
    return status;
}

void parrun_buffer_destroy(parrun_buffer *buffer) {
    parrun_object_give_up((parrun_object *)buffer);
}

size_t parrun_buffer_size(const parrun_buffer *buffer) {
    return buffer != NULL ? buffer->size : 0;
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
    parrun_execution_start(&execution, PARRUN_BATCH_AWAITED, NULL, NULL);
    return parrun_execution_wait(&execution, PARRUN_FOREVER);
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
