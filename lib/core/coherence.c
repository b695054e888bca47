/* Tracks where each buffer is current, and writes the commands that move it. Devices never talk to
 * each other: bytes go by way of the host. */
#include "core/execution.h"
#include "core/step.h"
#include "port/atomic.h"

#include <stdio.h>

#define ON_HOST (1U << PARRUN_HOST)

static uint32_t first_place(uint32_t places) {
    return (uint32_t)__builtin_ctz(places);
}

static bool writes(const parrun_visit *visit) {
    return (visit->access & PARRUN_WRITE) != 0;
}

/* Moving a buffer changes its state, so only readers that find it in place may overlap. */
bool parrun_executions_conflict(const parrun_execution *a, const parrun_execution *b) {
    for (const parrun_visit *x = a->visits; x < a->visits + a->visit_count; x++) {
        for (const parrun_visit *y = b->visits; y < b->visits + b->visit_count; y++) {
            if (x->buffer == y->buffer &&
                (writes(x) || writes(y) || ((x->places | y->places) & ~x->buffer->current) != 0)) {
                return true;
            }
        }
    }
    return false;
}

bool parrun_execution_is_held_up(const parrun_execution *execution) {
    for (size_t i = 0; i < execution->visit_count && !execution->is_acquire; i++) {
        const parrun_visit *visit = &execution->visits[i];
        if (visit->buffer->has_writer || (visit->buffer->readers > 0 && writes(visit))) {
            return true;
        }
    }
    return false;
}

/* The places that hold the buffer's bytes and can still be reached. */
static uint32_t sources(const parrun_buffer *buffer) {
    return buffer->current & ~PARRUN_LOAD(&buffer->object.context->lost_places, PARRUN_RELAXED);
}

static bool is_absent(const parrun_visit *visit) {
    return (visit->access & PARRUN_DISCARD) == 0 && visit->buffer->size != 0 &&
           (sources(visit->buffer) & visit->places) == 0;
}

/* The slot that must first give the host this buffer, or NULL if the segment's own batch can put
 * it in place. */
static parrun_slot *fetcher(const parrun_segment *segment, const parrun_visit *visit) {
    parrun_context *context = visit->buffer->object.context;
    const uint32_t from = sources(visit->buffer);
    if (!is_absent(visit) || (from & ON_HOST) != 0) {
        return NULL;
    }
    if (from != 0) {
        return &context->slots[first_place(from)];
    }
    const bool is_streamed = visit->places != 1U << segment->slot->place;
    return is_streamed ? &context->slots[0] : NULL;
}

/* Puts a command before the batch's first. The host's memory is padded as a device's is, unless it
 * is wrapped, and wrapped memory is never cleared. */
static void prepend_move(parrun_execution *execution, parrun_visit *visit, uint32_t place,
                         parrun_command_kind transfer) {
    const parrun_buffer *buffer = visit->buffer;
    const bool clears = buffer->current == 0;
    parrun_batch *batch = &execution->batch;
    parrun_segment *segment = execution->segment;
    parrun_command *command = segment->commands - (segment->commands - batch->commands) - 1;
    visit->region = (parrun_region){
        .size = clears ? parrun_round_up(buffer->size, PARRUN_DEVICE_PADDING) : buffer->size,
        .memory = parrun_buffer_memory(buffer, place),
        .access = clears || transfer == PARRUN_COMMAND_UPLOAD ? PARRUN_WRITE : PARRUN_READ};
    *command = (parrun_command){.kind = clears ? PARRUN_COMMAND_CLEAR : transfer,
                                .region_count = 1,
                                .regions = &visit->region,
                                .host = parrun_buffer_memory(buffer, PARRUN_HOST)};
    batch->commands = command;
    batch->command_count++;
}

parrun_status parrun_segment_next_batch(parrun_execution *execution) {
    parrun_segment *segment = execution->segment;
    parrun_slot *fetching = NULL;
    for (size_t i = 0; i < segment->visit_count; i++) {
        const parrun_visit *visit = &segment->visits[i];
        if (is_absent(visit) && visit->buffer->current != 0 && sources(visit->buffer) == 0) {
            snprintf(execution->message, sizeof execution->message,
                     "a buffer's only copy was on a device that was lost");
            return PARRUN_DEVICE_LOST;
        }
        fetching = fetching != NULL ? fetching : fetcher(segment, visit);
    }
    execution->is_fetching = fetching != NULL;
    execution->batch_slot = fetching != NULL ? fetching : segment->slot;
    execution->batch.commands = segment->commands;
    execution->batch.command_count = fetching != NULL ? 0 : segment->command_count;
    for (size_t i = 0; i < segment->visit_count; i++) {
        parrun_visit *visit = &segment->visits[i];
        visit->is_moving = fetching != NULL && fetcher(segment, visit) == fetching;
        if (visit->is_moving) {
            prepend_move(execution, visit, fetching->place, PARRUN_COMMAND_DOWNLOAD);
        } else if (fetching == NULL && is_absent(visit)) {
            prepend_move(execution, visit, segment->slot->place, PARRUN_COMMAND_UPLOAD);
        }
    }
    return PARRUN_OK;
}

/* After a failure a written buffer holds anything at all, but its copies must still agree. What a
 * lost device was writing counts as held there alone, and so as lost. */
static void note_visit(parrun_visit *visit, parrun_status status, uint32_t batch_place) {
    parrun_buffer *buffer = visit->buffer;
    if (!writes(visit)) {
        buffer->current |= status == PARRUN_OK ? visit->places : 0;
    } else if (status == PARRUN_DEVICE_LOST) {
        buffer->current = 1U << batch_place;
    } else if (status == PARRUN_OK || (buffer->current & visit->places) != 0) {
        buffer->current = visit->places;
    }
}

void parrun_segment_batch_done(parrun_execution *execution, parrun_status status) {
    parrun_context *context = execution->context;
    parrun_segment *segment = execution->segment;
    const uint32_t place = execution->batch_slot->place;
    if (status == PARRUN_DEVICE_LOST && place != PARRUN_HOST) {
        PARRUN_STORE(&context->lost_places, context->lost_places | 1U << place, PARRUN_RELAXED);
    }
    for (size_t i = 0; i < segment->visit_count; i++) {
        parrun_visit *visit = &segment->visits[i];
        if (!execution->is_fetching) {
            note_visit(visit, status, place);
        } else if (visit->is_moving && status == PARRUN_OK) {
            visit->buffer->current |= ON_HOST;
        }
    }
}
