/* The inside of a buffer, for the core alone. */
#ifndef PARRUN_CORE_BUFFER_H
#define PARRUN_CORE_BUFFER_H

#include "core/context.h"

#include <parrun/buffer.h>

/* As a buffer's `current`: its contents were lost. */
#define PARRUN_NOWHERE (1U << 31)

/* How far a run has come: the steps that have ended, and those that may have had any effect. */
typedef struct parrun_mark {
    uint32_t done, begun;
} parrun_mark;

/* What is left to go back to, if a run that writes the buffer fails. */
typedef struct parrun_trail {
    bool was_zeros; /* when the run started */
    bool has_host_copy;
    parrun_mark on_host; /* the steps whose writes that copy holds wholly, and perhaps in part */
} parrun_trail;

struct parrun_buffer {
    parrun_object object;
    size_t size;
    uint32_t flags;
    bool is_wrapped;
    bool is_scratch;       /* a job's own, in one place, whose contents are not tracked */
    bool is_notes;         /* a job's own too, for which zeros will do if its contents are lost */
    uint32_t shared_place; /* the device that works on the host's bytes, or 0 */
    uint32_t
        coherent_places; /* that place and the host, if each sees at once what the other writes */
    /* For each place, the host's address first. Atomic, and set once but for scratch. */
    parrun_memory *memory[PARRUN_MAX_BACKENDS];

    /* Under the context's lock. */
    uint32_t current; /* a bit for each place; none while it is still all zeros */
    uint32_t readers;
    bool has_writer;
    bool is_unshared;  /* the loss of the device that shared it has been taken into account */
    bool is_abandoned; /* that device hangs, and may write it at any time */
    parrun_trail trail;
};

/* Gives the buffer memory in a place, if it has none there. On a device it fails rather than take
 * the device's buffers past `budget` bytes. */
parrun_status parrun_buffer_reside(parrun_buffer *buffer, uint32_t place, uint64_t budget);

/* Frees its memory in every place. */
void parrun_buffer_vacate(parrun_buffer *buffer);

parrun_memory *parrun_buffer_memory(const parrun_buffer *buffer, uint32_t place);

/* Whether the slot's device works on the host's own bytes, so that they never have to move. */
static inline bool parrun_buffer_is_shared(const parrun_buffer *buffer, const parrun_slot *slot) {
    return slot->place != PARRUN_HOST && buffer->shared_place == slot->place;
}

/* ---- Devices that are lost ---- */

static inline bool parrun_place_is_lost(const parrun_context *context, uint32_t place) {
    return (PARRUN_LOAD(&context->lost_places, PARRUN_RELAXED) >> place & 1) != 0;
}

/* Gives up the slot's device. `cause` may be NULL. The context's lock is held. */
void parrun_slot_lose(parrun_context *context, const parrun_slot *slot, const char *cause);

/* The same if a call of the backend has returned PARRUN_DEVICE_LOST. It takes the lock. */
void parrun_slot_check(parrun_context *context, const parrun_slot *slot, parrun_status status,
                       const char *cause);

/* Takes the lost places out of the buffer's `current`. The context's lock is held. */
void parrun_buffer_count_losses(parrun_buffer *buffer);

#endif
