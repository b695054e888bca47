/* The body of turn32.c and turn64.c. */
#include "ops/transpose/shuffle.h"
#include "ops/transpose/turn.h"

ALWAYS_INLINE void turn_square(const unsigned char *from, size_t from_stride, unsigned char *to,
                               size_t to_stride) {
    word rows[LANES];
    UNROLL(16)
    for (unsigned i = 0; i < LANES; i++) {
        rows[i] = load(from + i * from_stride);
    }
    transpose_lanes(rows);
    UNROLL(16)
    for (unsigned i = 0; i < LANES; i++) {
        store(to + i * to_stride, rows[i]);
    }
}

void FOR_VECTORS(parrun_turn)(const parrun_turn *block) {
    parrun_turn_squares(*block, sizeof(lane_word), LANES, turn_square);
}
