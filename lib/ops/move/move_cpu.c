/* Cache misses set the pace, so these loops ask for elements well ahead. The processors' own
 * gather instructions are no faster. */
#include "ops/linear/blocks.h"
#include "ops/linear/host.h"
#include "ops/linear/tuning.h"
#include "ops/move/move.h"
#include "port/atomic.h"

#include <string.h>

#define AHEAD 32U

/* An array of up to this many bytes is in the caches already. */
#define CACHED_BYTES (256U << 10)

#define INLINE static inline __attribute__((always_inline))

/* Other threads may be writing the same element, which plain stores may not do. */
INLINE void store_shared(unsigned char *to, const unsigned char *from, size_t size) {
    if (size == 1) {
        PARRUN_STORE(to, *from, PARRUN_RELAXED);
    } else if (size == 2) {
        PARRUN_STORE((uint16_t *)to, *(const uint16_t *)from, PARRUN_RELAXED);
    } else {
        for (size_t at = 0; at < size; at += 4) {
            uint32_t word;
            memcpy(&word, from + at, sizeof word);
            PARRUN_STORE((uint32_t *)(to + at), word, PARRUN_RELAXED);
        }
    }
}

/* `known` indices can be read, of which `count` are moved. */
INLINE void move_block(const parrun_view *view, size_t size, size_t first, const uint64_t *indices,
                       size_t count, size_t known) {
    static const unsigned char zeros[16];
    const uint64_t extent = view->op->width;
    const bool gathers = view->op->mode == PARRUN_GATHERS;
    const unsigned char *input = view->input;
    unsigned char *output = view->output;
    const size_t prefetched = extent * size > CACHED_BYTES && known > AHEAD ? known - AHEAD : 0;
    for (size_t i = 0; i < count; i++) {
        if (i < prefetched && indices[i + AHEAD] < extent) {
            __builtin_prefetch((gathers ? input : output) + (size_t)indices[i + AHEAD] * size);
        }
        const uint64_t index = indices[i];
        if (gathers) {
            memcpy(output + (first + i) * size,
                   index < extent ? input + (size_t)index * size : zeros, size);
        } else if (index < extent) {
            store_shared(output + (size_t)index * size, input + (first + i) * size, size);
        }
    }
}

static void move_tile(const parrun_view *view, uint32_t index) {
    const parrun_linear *op = view->op;
    const parrun_stretch tile = parrun_stretch_of(view->count, PARRUN_TILE, index);
    const size_t end = tile.first + tile.count;
    const size_t size = parrun_size_of(op->type);
    parrun_block block;
    for (size_t first = tile.first; first < end; first += PARRUN_BLOCK - AHEAD) {
        const size_t known = (size_t)parrun_min(PARRUN_BLOCK, end - first);
        const size_t count = (size_t)parrun_min(PARRUN_BLOCK - AHEAD, known);
        const uint64_t *indices = (const uint64_t *)parrun_as_lanes(
            op->isa, op->other_type, 8, view->other + first * parrun_size_of(op->other_type), known,
            &block);
        if (size == 1) {
            move_block(view, 1, first, indices, count, known);
        } else if (size == 2) {
            move_block(view, 2, first, indices, count, known);
        } else if (size == 4) {
            move_block(view, 4, first, indices, count, known);
        } else if (size == 8) {
            move_block(view, 8, first, indices, count, known);
        } else {
            move_block(view, 16, first, indices, count, known);
        }
    }
}

void parrun_move_on_cpu(parrun_plan *plan, void *args) {
    const parrun_linear *op = args;
    const parrun_host host = parrun_host_begin(plan, op, 0);
    parrun_host_run(&host, move_tile, parrun_divide_up(op->count, PARRUN_TILE), op->count * 8);
}
