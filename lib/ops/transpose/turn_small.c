/* Transposing cells of one or two bytes, in the 16-byte vectors that every build has. */
#include "ops/transpose/shuffle.h"
#include "ops/transpose/turn.h"

typedef uint8_t bytes __attribute__((vector_size(16)));

/* The lanes that interleave the first or the second halves of two vectors. */
#define ZIP_BYTES(i, half) ((half)*8 + (i) / 2 + (i) % 2 * 16)
#define ZIP_PAIRS(i, half) ((half)*8 + (i) / 4 * 2 + (i) % 2 + (i) / 2 % 2 * 16)

ALWAYS_INLINE void zip_all(bytes *rows, unsigned side) {
    bytes zipped[16];
    UNROLL(8)
    for (unsigned i = 0; i < side / 2; i++) {
        const bytes a = rows[i], b = rows[i + side / 2];
        zipped[2 * i] = side == 16 ? PERMUTE(bytes, a, b, LIST_16(ZIP_BYTES, 0, 0))
                                   : PERMUTE(bytes, a, b, LIST_16(ZIP_PAIRS, 0, 0));
        zipped[2 * i + 1] = side == 16 ? PERMUTE(bytes, a, b, LIST_16(ZIP_BYTES, 1, 0))
                                       : PERMUTE(bytes, a, b, LIST_16(ZIP_PAIRS, 1, 0));
    }
    UNROLL(16)
    for (unsigned i = 0; i < side; i++) {
        rows[i] = zipped[i];
    }
}

ALWAYS_INLINE void turn_square(const unsigned char *from, size_t from_stride, unsigned char *to,
                               size_t to_stride, unsigned side) {
    bytes rows[16];
    UNROLL(16)
    for (unsigned i = 0; i < side; i++) {
        memcpy(&rows[i], from + i * from_stride, sizeof(bytes));
    }
    UNROLL(4)
    for (unsigned done = 1; done < side; done *= 2) {
        zip_all(rows, side);
    }
    UNROLL(16)
    for (unsigned i = 0; i < side; i++) {
        memcpy(to + i * to_stride, &rows[i], sizeof(bytes));
    }
}

static void turn_bytes(const unsigned char *from, size_t from_stride, unsigned char *to,
                       size_t to_stride) {
    turn_square(from, from_stride, to, to_stride, 16);
}

static void turn_pairs(const unsigned char *from, size_t from_stride, unsigned char *to,
                       size_t to_stride) {
    turn_square(from, from_stride, to, to_stride, 8);
}

void parrun_turn8(const parrun_turn *block) {
    parrun_turn_squares(*block, 1, 16, turn_bytes);
}

void parrun_turn16(const parrun_turn *block) {
    parrun_turn_squares(*block, 2, 8, turn_pairs);
}
