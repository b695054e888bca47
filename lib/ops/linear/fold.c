#include "ops/linear/fold.h"

#include "ops/linear/blocks.h"

/* An array of this size is likely to be in the last cache. */
#define CACHED_BYTES (8U << 20)

parrun_total parrun_total_of(const parrun_linear *op, const unsigned char *elements, size_t count) {
    parrun_total total = {0};
    if (op->type == PARRUN_NO_TYPE) {
        total.word = count;
        return total;
    }
    const size_t parts = parrun_is_complex(op->type) ? 2 : 1;
    const size_t size = parts == 1 ? parrun_size_of(op->type) : parrun_size_of(op->type) / 2;
    const size_t lane_size = (size_t)parrun_max(size, 4);
    const size_t stretch = size == lane_size ? PARRUN_FOLD_LANES : PARRUN_BLOCK;
    const parrun_folds *folds = PARRUN_LANE_TABLE(parrun_folds, lane_size, op->isa);
    const bool are_cached = op->count * parts * size <= CACHED_BYTES;
    parrun_sum alternate[2] = {{0, 0}, {0, 0}};
    parrun_block block;
    for (size_t first = 0; first < count * parts; first += stretch) {
        const size_t taken = (size_t)parrun_min(stretch, count * parts - first);
        const unsigned char *lanes =
            parrun_as_lanes(op->isa, op->type, lane_size, elements + first * size, taken, &block);
        const parrun_lanes given = {taken, are_cached};
        if (parrun_sums_floats(op)) {
            folds->sum_reals(lanes, given, alternate);
        } else if (op->operation == PARRUN_OPERATION_SUM) {
            total.word += folds->sum_integers(lanes, given, parrun_is_signed(op->type));
        } else {
            const parrun_coding coding = parrun_coding_for(op->type, op->operation);
            total.word = parrun_max(total.word, folds->best_key(lanes, given, &coding));
        }
    }
    total.parts[0] = alternate[0];
    if (parts == 1) {
        parrun_sum_merge(&total.parts[0], alternate[1]);
    } else {
        total.parts[1] = alternate[1];
    }
    return total;
}
