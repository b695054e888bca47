/* Giving up a device, and what that does to buffers. */
#include "core/buffer.h"

#include <stdio.h>

void parrun_slot_lose(parrun_context *context, const parrun_slot *slot, const char *cause) {
    if (slot->place == PARRUN_HOST) {
        return;
    }
    if (context->lost_places == 0) {
        snprintf(context->loss, sizeof context->loss, "%s: %s", slot->backend->name,
                 cause != NULL ? cause : parrun_status_text(PARRUN_DEVICE_LOST));
    }
    PARRUN_STORE(&context->lost_places, context->lost_places | 1U << slot->place, PARRUN_RELEASE);
}

void parrun_slot_check(parrun_context *context, const parrun_slot *slot, parrun_status status,
                       const char *cause) {
    if (status == PARRUN_DEVICE_LOST) {
        pthread_mutex_lock(&context->lock);
        parrun_slot_lose(context, slot, cause);
        pthread_mutex_unlock(&context->lock);
    }
}

const char *parrun_context_device_failure(const parrun_context *context) {
    return context != NULL && PARRUN_LOAD(&context->lost_places, PARRUN_ACQUIRE) != 0
               ? context->loss
               : NULL;
}

void parrun_buffer_count_losses(parrun_buffer *buffer) {
    const parrun_context *context = buffer->object.context;
    if (parrun_place_is_lost(context, buffer->shared_place) && !buffer->is_unshared) {
        buffer->is_unshared = true;
        buffer->current = PARRUN_NOWHERE;
        buffer->trail.has_host_copy = false;
    }
    if (buffer->current != 0) {
        const uint32_t left = buffer->current & ~context->lost_places;
        buffer->current = left != 0 ? left : PARRUN_NOWHERE;
    }
    if (buffer->is_notes && buffer->current == PARRUN_NOWHERE) {
        buffer->current = 0;
    }
}
