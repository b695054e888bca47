/* The inside of a buffer, for the core alone. */
#ifndef PARRUN_CORE_BUFFER_H
#define PARRUN_CORE_BUFFER_H

#include "core/context.h"

#include <parrun/buffer.h>

struct parrun_buffer {
    parrun_object object;
    size_t size;
    uint32_t flags;
    bool is_wrapped;
    bool is_scratch; /* a job's own, in one place, whose contents are not tracked */
    /* For each place, the host's address first. Atomic, and set once but for scratch. */
    parrun_memory *memory[PARRUN_MAX_BACKENDS];

    /* Under the context's lock. */
    uint32_t current; /* a bit for each place; none while it is still all zeros */
    uint32_t readers;
    bool has_writer;
};

/* Gives the buffer memory in a place, if it has none there. On a device it fails rather than take
 * the device's buffers past `budget` bytes. */
parrun_status parrun_buffer_reside(parrun_buffer *buffer, uint32_t place, uint64_t budget);

/* Frees its memory in every place. */
void parrun_buffer_vacate(parrun_buffer *buffer);

parrun_memory *parrun_buffer_memory(const parrun_buffer *buffer, uint32_t place);

#endif
