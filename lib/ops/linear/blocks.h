/* The CPU works on lanes of 4 or 8 bytes. Other elements pass through blocks that stay in the
 * first-level cache, so each routine is written for two widths and serves every type. */
#ifndef PARRUN_OPS_LINEAR_BLOCKS_H
#define PARRUN_OPS_LINEAR_BLOCKS_H

#include "ops/linear/isa.h"
#include "ops/linear/key.h"
#include "ops/linear/linear.h"

/* Elements in a block: a multiple of 64. */
#define PARRUN_BLOCK 512U

/* Room for a block, and for a vector before and after it. */
typedef union __attribute__((aligned(64))) parrun_block {
    uint64_t words[PARRUN_BLOCK + 16];
    double reals[PARRUN_BLOCK + 16];
    unsigned char bytes[8 * (PARRUN_BLOCK + 16)];
} parrun_block;

typedef void parrun_convert_fn(const void *from, void *to, size_t count);

typedef struct parrun_conversions {
    /* By type, where it differs. Integers keep their values, and f32 is taken for i32. */
    parrun_convert_fn *to_32[PARRUN_TEXT + 1], *to_64[PARRUN_TEXT + 1], *to_real[PARRUN_TEXT + 1];
    parrun_convert_fn *to_8, *to_16; /* from 32 bits; in place too */
    void (*to_keys)(const uint64_t *bits, uint64_t *keys, size_t count,
                    const parrun_coding *coding);
    /* Copies whole cache lines past the caches, to an address that starts one. */
    void (*stream)(unsigned char *to, const unsigned char *from, size_t bytes);
    void (*end_stream)(void);
} parrun_conversions;

PARRUN_ISA_TABLES(parrun_conversions, parrun_conversions);

static inline size_t parrun_lane_size(uint32_t type) {
    return parrun_size_of(type) <= 4 ? 4 : 8;
}

/* These give up to a block of elements in another form: in `block`, or where they are. */
const unsigned char *parrun_as_lanes(parrun_isa isa, uint32_t type, size_t lane_size,
                                     const unsigned char *elements, size_t count,
                                     parrun_block *block);
const double *parrun_as_reals(parrun_isa isa, uint32_t type, const unsigned char *elements,
                              size_t count, parrun_block *block);

/* What the op adds or compares, if not floats: the integers, ones, or keys. */
const uint64_t *parrun_as_words(const parrun_linear *op, const unsigned char *elements,
                                size_t count, parrun_block *block);

/* Writes a stretch of an output a block at a time. A large output bypasses the caches, which saves
 * reading each line before it is written. */
typedef struct parrun_writer {
    parrun_block block;
    const parrun_conversions *conversions;
    unsigned char *to;
    size_t size; /* of an element */
    size_t held; /* bytes, fewer than a cache line */
    bool streams;
} parrun_writer;

void parrun_writer_begin(parrun_writer *writer, const parrun_linear *op, unsigned char *to,
                         size_t size);

/* Where to put the next lanes. */
static inline unsigned char *parrun_writer_room(parrun_writer *writer) {
    return writer->block.bytes + PARRUN_CACHE_LINE;
}

void parrun_writer_add(parrun_writer *writer, size_t count);
void parrun_writer_end(parrun_writer *writer);

#endif
