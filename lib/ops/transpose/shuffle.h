/* Rearranging the lanes of simd/vector.h's vectors. Moves within a 16-byte block are kept apart
 * from moves of whole blocks, since each of those is one instruction on every processor. */
#ifndef PARRUN_OPS_TRANSPOSE_SHUFFLE_H
#define PARRUN_OPS_TRANSPOSE_SHUFFLE_H

#include "simd/vector.h"

#define BLOCK_LANES (128 / WIDTH)
#define BLOCKS (LANES / BLOCK_LANES)

/* The name of a function that is built for each width and instruction set. */
#define FOR_VECTORS(name) BY_WIDTH(FOR_ISA(name##32), FOR_ISA(name##64))

#define LIST_2(f, x, i) f(i, x), f((i) + 1, x)
#define LIST_4(f, x, i) LIST_2(f, x, i), LIST_2(f, x, (i) + 2)
#define LIST_8(f, x, i) LIST_4(f, x, i), LIST_4(f, x, (i) + 4)
#define LIST_16(f, x, i) LIST_8(f, x, i), LIST_8(f, x, (i) + 8)

#if LANES == 2
#define EACH_LANE LIST_2
#elif LANES == 4
#define EACH_LANE LIST_4
#elif LANES == 8
#define EACH_LANE LIST_8
#else
#define EACH_LANE LIST_16
#endif

/* The lanes of a and then b, by their numbers. `mask` is an integer vector of the same shape. */
#ifdef __clang__
#define PERMUTE(mask, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PERMUTE(mask, a, b, ...) __builtin_shuffle(a, b, (mask){__VA_ARGS__})
#endif

/* Lane i of the result is lane pattern(i, half) of a and b. */
#define SHUFFLE(a, b, pattern, half) PERMUTE(word, a, b, EACH_LANE(pattern, half, 0))

#define BLOCK_START(i) ((i) / BLOCK_LANES * BLOCK_LANES)

/* In each block: the first or second halves of a and b, alternately; and the reverse of that. */
#define ZIP(i, half)                                                                               \
    (BLOCK_START(i) + (half)*BLOCK_LANES / 2 + (i) % BLOCK_LANES / 2 + (i) % 2 * LANES)
#define UNZIP(i, half)                                                                             \
    (BLOCK_START(i) + (i)*2 % BLOCK_LANES + (half) + (i) % BLOCK_LANES * 2 / BLOCK_LANES * LANES)

/* The even or the odd blocks. */
#define UNZIP_BLOCKS(i, half) (((i) + BLOCK_START(i) + (half)*BLOCK_LANES) % (2 * LANES))
#define REVERSE(i, half) (LANES - 1 - (i))

ALWAYS_INLINE real load_reals(const lane_real *from) {
    real value;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE void store_reals(lane_real *to, real value) {
    memcpy(to, &value, sizeof value);
}

#define SAME(i, value) value

ALWAYS_INLINE real spread(lane_real value) {
    return (real){EACH_LANE(SAME, value, 0)};
}

ALWAYS_INLINE void zip_rows(word *rows) {
    word zipped[LANES];
    UNROLL(8)
    for (unsigned i = 0; i < LANES; i += 2) {
        const unsigned from = BLOCK_START(i) + i % BLOCK_LANES / 2;
        zipped[i] = SHUFFLE(rows[from], rows[from + BLOCK_LANES / 2], ZIP, 0);
        zipped[i + 1] = SHUFFLE(rows[from], rows[from + BLOCK_LANES / 2], ZIP, 1);
    }
    UNROLL(16)
    for (unsigned i = 0; i < LANES; i++) {
        rows[i] = zipped[i];
    }
}

ALWAYS_INLINE void unzip_row_blocks(word *rows) {
    word parted[LANES];
    UNROLL(8)
    for (unsigned i = 0; i < LANES / 2; i++) {
        const unsigned from = (i + BLOCK_START(i)) % LANES, next = (from + BLOCK_LANES) % LANES;
        parted[i] = SHUFFLE(rows[from], rows[next], UNZIP_BLOCKS, 0);
        parted[i + LANES / 2] = SHUFFLE(rows[from], rows[next], UNZIP_BLOCKS, 1);
    }
    UNROLL(16)
    for (unsigned i = 0; i < LANES; i++) {
        rows[i] = parted[i];
    }
}

/* Transposes a square of LANES vectors. */
ALWAYS_INLINE void transpose_lanes(word *rows) {
    UNROLL(2)
    for (unsigned lanes = 1; lanes < BLOCK_LANES; lanes *= 2) {
        zip_rows(rows);
    }
    UNROLL(2)
    for (unsigned blocks = 1; blocks < BLOCKS; blocks *= 2) {
        unzip_row_blocks(rows);
    }
}

#endif
