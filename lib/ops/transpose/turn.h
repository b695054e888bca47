/* Transposing a block that fits the cache, on one thread. */
#ifndef PARRUN_OPS_TRANSPOSE_TURN_H
#define PARRUN_OPS_TRANSPOSE_TURN_H

#include "ops/strided/strided.h"

#include <string.h>

/* The strides are in bytes, and nothing need be aligned. */
typedef struct parrun_turn {
    const unsigned char *from;
    unsigned char *to;
    size_t from_stride, to_stride;
    size_t rows, columns; /* of `from` */
} parrun_turn;

typedef void parrun_turn_fn(const parrun_turn *block);

/* For cells of that many bits. */
parrun_turn_fn parrun_turn8, parrun_turn16;
parrun_turn_fn PARRUN_ALL_FORMS(parrun_turn32), PARRUN_ALL_FORMS(parrun_turn64);

/* For any block and any cell. It is quick where `cell_bytes` is a constant. */
static inline __attribute__((always_inline)) void parrun_turn_cells(parrun_turn block,
                                                                    size_t cell_bytes) {
    const bool is_tall = block.rows >= block.columns;
    const size_t outer = is_tall ? block.columns : block.rows;
    const size_t inner = is_tall ? block.rows : block.columns;
    const size_t from_step = is_tall ? block.from_stride : cell_bytes;
    const size_t to_step = is_tall ? cell_bytes : block.to_stride;
    for (size_t i = 0; i < outer; i++) {
        const unsigned char *from = block.from + i * (is_tall ? cell_bytes : block.from_stride);
        unsigned char *to = block.to + i * (is_tall ? block.to_stride : cell_bytes);
        for (size_t j = 0; j < inner; j++) {
            memcpy(to + j * to_step, from + j * from_step, cell_bytes);
        }
    }
}

typedef void parrun_square_fn(const unsigned char *from, size_t from_stride, unsigned char *to,
                              size_t to_stride);

/* Covers a block with squares of `side` cells. Those at the edges overlap their neighbours. */
static inline __attribute__((always_inline)) void
parrun_turn_squares(parrun_turn block, size_t cell_bytes, size_t side, parrun_square_fn *square) {
    if (block.rows < side || block.columns < side) {
        parrun_turn_cells(block, cell_bytes);
        return;
    }
    for (size_t x = 0; x < block.columns; x += side) {
        const size_t left = (size_t)parrun_min(x, block.columns - side);
        for (size_t y = 0; y < block.rows; y += side) {
            const size_t top = (size_t)parrun_min(y, block.rows - side);
            square(block.from + top * block.from_stride + left * cell_bytes, block.from_stride,
                   block.to + left * block.to_stride + top * cell_bytes, block.to_stride);
        }
    }
}

#endif
