/* The routines of fold.h, for one width and instruction set. */
#include "ops/linear/fold.h"
#include "ops/linear/lanes.h"

/* The wrapped sum of 32-bit lanes and that of their high halves give the whole of it. */
static uint64_t sum_integers(const unsigned char *from, size_t count, bool is_signed) {
    const lane_word bias = is_signed ? SIGN_BIT : 0;
    const size_t vectors = count / LANES;
    word wrapped = load_some(from + vectors * VECTOR_BYTES, count % LANES) ^ bias;
    word highs = wrapped >> 16;
    UNROLL(4)
    for (size_t i = 0; i < vectors; i++) {
        const word value = load(from + i * VECTOR_BYTES) ^ bias;
        wrapped += value;
        highs += value >> 16;
    }
    uint64_t sum = 0;
    for (unsigned lane = 0; lane < LANES; lane++) {
        const uint64_t high = LANE_BYTES == 4 ? (uint64_t)highs[lane] << 16 : 0;
        sum += high + (lane_word)(wrapped[lane] - high);
    }
    return sum - (uint64_t)bias * (vectors + 1) * LANES;
}

ALWAYS_INLINE real sum_of_four(const unsigned char *from) {
    return ((real)load(from) + (real)load(from + VECTOR_BYTES)) +
           ((real)load(from + 2 * VECTOR_BYTES) + (real)load(from + 3 * VECTOR_BYTES));
}

/* A processor's own prefetcher stops at the end of each page. */
#define PREFETCH_BYTES 4096U

/* Each element meets three plain roundings. */
static void sum_reals(const unsigned char *from, size_t count, parrun_sum *parts) {
    const size_t vectors = count / LANES;
    real sum = (real)load_some(from + vectors * VECTOR_BYTES, count % LANES);
    real error = {0};
    size_t i = 0;
    for (; i + 8 <= vectors; i += 8) {
        const unsigned char *at = from + i * VECTOR_BYTES;
        for (size_t line = 0; line < 8 * VECTOR_BYTES; line += PARRUN_CACHE_LINE) {
            __builtin_prefetch(at + line + PREFETCH_BYTES);
        }
        add_exactly(&sum, &error, sum_of_four(at) + sum_of_four(at + 4 * VECTOR_BYTES));
    }
    for (; i < vectors; i++) {
        add_exactly(&sum, &error, (real)load(from + i * VECTOR_BYTES));
    }
    for (unsigned lane = 0; lane < LANES; lane++) {
        parrun_sum_merge(&parts[lane % 2], (parrun_sum){sum[lane], error[lane]});
    }
}

static uint64_t best_key(const unsigned char *from, size_t count, const parrun_coding *coding) {
    const lane_coding lanes = coding_in_lanes(coding);
    const size_t pairs = count / LANES / 2;
    word even = {0};
    word odd = {0};
    for (size_t i = 0; i < pairs; i++, from += 2 * VECTOR_BYTES) {
        even = greater_word(even, keys_of(lanes, load(from)));
        odd = greater_word(odd, keys_of(lanes, load(from + VECTOR_BYTES)));
    }
    even = greater_word(even, odd);
    uint64_t best = 0;
    for (unsigned lane = 0; lane < LANES; lane++) {
        best = parrun_max(best, even[lane]);
    }
    for (size_t i = 0; i < count % (2 * LANES); i++) {
        lane_signed bits;
        memcpy(&bits, from + i * LANE_BYTES, sizeof bits);
        best = parrun_max(best, parrun_key_of(coding, (uint64_t)bits));
    }
    return best;
}

const parrun_folds FOR_LANES(parrun_folds) = {sum_integers, sum_reals, best_key};
