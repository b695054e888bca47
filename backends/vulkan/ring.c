#include "ring.h"

#include "port/atomic.h"
#include "port/clock.h"
#include "record.h"

#include <string.h>

VkResult parrun_vk_ring_create(parrun_vk_ring *ring, parrun_vk_heap *heap) {
    memset(ring, 0, sizeof *ring);
    VkResult result = parrun_vk_staging_create(&ring->staging, heap);
    for (uint32_t i = 0; i < PARRUN_VK_FRAMES && result == VK_SUCCESS; i++) {
        result = parrun_vk_frame_create(&ring->frames[i], parrun_vk_stage_of(&ring->staging, i));
    }
    return result;
}

void parrun_vk_ring_destroy(parrun_vk_ring *ring, parrun_vk_heap *heap) {
    for (uint32_t i = 0; i < PARRUN_VK_FRAMES; i++) {
        parrun_vk_frame_destroy(&ring->frames[i]);
    }
    parrun_vk_staging_destroy(&ring->staging, heap);
}

/* Counting from the oldest in flight. */
static parrun_vk_frame *frame_at(parrun_vk_ring *ring, uint32_t age) {
    return &ring->frames[(ring->oldest + age) % PARRUN_VK_FRAMES];
}

static bool is_start(parrun_vk_cursor cursor) {
    return cursor.command == 0 && cursor.byte == 0;
}

static void note_failure(parrun_vk_ring *ring, parrun_vk_flight *flight, VkResult result) {
    ring->lost = ring->lost || result == VK_ERROR_DEVICE_LOST;
    if (flight->failure == VK_SUCCESS) {
        flight->failure = result;
    }
}

/* Whether the command at `cursor` uploads host bytes that one of the oldest `frame_count` frames
 * has yet to deliver. */
static bool awaits_download(parrun_vk_ring *ring, uint32_t frame_count, const parrun_batch *batch,
                            parrun_vk_cursor cursor) {
    const parrun_command *command = &batch->commands[cursor.command];
    if (command->kind != PARRUN_COMMAND_UPLOAD) {
        return false;
    }
    for (uint32_t age = 0; age < frame_count; age++) {
        const parrun_vk_frame *frame = frame_at(ring, age);
        if (frame->batch == batch &&
            parrun_vk_frame_will_write(frame, (const unsigned char *)command->host + cursor.byte,
                                       command->regions[0].size - cursor.byte)) {
            return true;
        }
    }
    return false;
}

static bool can_send(parrun_vk_ring *ring, parrun_batch *batch) {
    return batch != NULL && ring->in_flight < PARRUN_VK_FRAMES &&
           !awaits_download(ring, ring->in_flight, batch, parrun_vk_flight_of(batch)->cursor);
}

static void send_frame(parrun_vk_ring *ring, parrun_batch *batch) {
    parrun_vk_flight *flight = parrun_vk_flight_of(batch);
    if (is_start(flight->cursor)) {
        /* No barrier is needed between batches: those in flight together are independent, and the
         * fence of one that is done, with the next submission, has made its writes visible. */
        parrun_vk_history_clear(&ring->history);
        flight->started = parrun_now();
    }
    parrun_vk_frame *frame = frame_at(ring, ring->in_flight);
    VkResult result = parrun_vk_frame_begin(frame, batch, flight->cursor);
    while (result == VK_SUCCESS && frame->end.command < batch->command_count &&
           parrun_vk_record_fits(frame) &&
           !awaits_download(ring, ring->in_flight + 1, batch, frame->end)) {
        result = parrun_vk_record_next(frame, &ring->history);
    }
    if (result == VK_SUCCESS) {
        result = parrun_vk_frame_submit(frame);
    }
    if (result != VK_SUCCESS) {
        note_failure(ring, flight, result);
        return;
    }
    ring->in_flight++;
    flight->frames++;
    flight->cursor = frame->end;
    flight->sent = frame->end.command == batch->command_count;
}

static VkResult update_busy_time(const parrun_vk_frame *frame, parrun_vk_flight *flight) {
    if (!frame->timed) {
        frame->batch->busy_ns = parrun_now() - flight->started;
        return VK_SUCCESS;
    }
    uint64_t ticks[2] = {0};
    const VkResult result = parrun_vk_frame_read_clock(frame, ticks);
    if (is_start(frame->begin)) {
        flight->started = ticks[0];
    }
    const parrun_vk_traits *traits = &frame->device->traits;
    const uint64_t passed = (ticks[1] - flight->started) & UINT64_MAX >> (64 - traits->clock_bits);
    if (result == VK_SUCCESS) {
        frame->batch->busy_ns = (uint64_t)((double)passed * traits->clock_period_ns);
    }
    return result;
}

/* Does nothing if the oldest frame is still running after the time-out. */
static void retire_frame(parrun_vk_ring *ring, uint64_t timeout_ns) {
    const parrun_vk_frame *frame = frame_at(ring, 0);
    parrun_vk_flight *flight = parrun_vk_flight_of(frame->batch);
    VkResult result = parrun_vk_frame_wait(frame, timeout_ns);
    if (result == VK_TIMEOUT && !ring->lost) {
        return;
    }
    /* After a failed wait nothing is known of the device, whatever the cause. */
    result =
        result == VK_SUCCESS && !ring->lost ? parrun_vk_frame_deliver(frame) : VK_ERROR_DEVICE_LOST;
    if (result == VK_SUCCESS && (frame->batch->flags & PARRUN_BATCH_TIMED) != 0) {
        result = update_busy_time(frame, flight);
    }
    note_failure(ring, flight, result);
    flight->frames--;
    ring->in_flight--;
    ring->oldest = (ring->oldest + 1) % PARRUN_VK_FRAMES;
}

/* Drops the rest of a batch that has failed or is cancelled. */
static bool give_up(parrun_vk_ring *ring, parrun_batch *batch) {
    parrun_vk_flight *flight = parrun_vk_flight_of(batch);
    if (ring->lost) {
        note_failure(ring, flight, VK_ERROR_DEVICE_LOST);
    }
    flight->sent =
        flight->failure != VK_SUCCESS || PARRUN_LOAD(&batch->cancelled, PARRUN_RELAXED) != 0;
    return flight->sent;
}

void parrun_vk_ring_advance(parrun_vk_ring *ring, parrun_batch *unsent, uint64_t timeout_ns) {
    if (unsent != NULL && give_up(ring, unsent)) {
        return;
    }
    /* Sending comes first, which keeps the device fed while the host copies downloads out. */
    if (can_send(ring, unsent)) {
        send_frame(ring, unsent);
    } else if (ring->in_flight != 0) {
        /* While the device works this costs nothing. A failure recurs when the frame is begun. */
        if (ring->in_flight < PARRUN_VK_FRAMES) {
            parrun_vk_frame_make_ready(frame_at(ring, ring->in_flight));
        }
        retire_frame(ring, timeout_ns);
    }
}
