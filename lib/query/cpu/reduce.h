/* The routines of one lane width that add a block's kept rows, at least one, to the tally. */
#ifndef PARRUN_QUERY_CPU_REDUCE_H
#define PARRUN_QUERY_CPU_REDUCE_H

#include "query/cpu/loops.h"

/* Functions with a `masked` are inlined twice, since a block often keeps every row. */
ALWAYS_INLINE bool drops_rows(const parrun_machine *machine) {
    return machine->kept != machine->chunks * CHUNK_ROWS;
}

ALWAYS_INLINE double sum_of_lanes(real lanes) {
    double halves[2] = {lanes[0], lanes[1]};
    UNROLL(16)
    for (unsigned lane = 2; lane < LANES; lane++) {
        halves[lane % 2] += lanes[lane];
    }
    return halves[0] + halves[1];
}

/* ---- Integer sums ---- */

ALWAYS_INLINE void add_to_integer_sum(parrun_tally *tally, uint64_t low, uint64_t high) {
    tally->sum_low += low;
    tally->sum_high += high + (tally->sum_low < low);
}

typedef struct word_sums {
    word wrapped, uppers;
} word_sums;

ALWAYS_INLINE word_sums sum_words_of(parrun_stream values, const parrun_machine *machine,
                                     lane_word flip, bool masked) {
    word_sums sums = {{0}, {0}};
    EACH_CHUNK {
        const unsigned char *from = parrun_next_chunk(&values);
        const uint64_t mask = machine->mask[chunk];
        EACH_CHAINED_VECTOR {
            word value = vector_at(from, row) ^ flip;
            value = masked ? only(LANES_WITH(mask), value) : value;
            sums.wrapped += value;
            sums.uppers += value >> WIDTH / 2;
        }
    }
    return sums;
}

/* Sums `a ^ flip` as unsigned. A block's upper halves cannot overflow a lane, and with them the
 * wrapped sum gives that of the lower halves. */
static void sum_flipped(const parrun_instruction *instruction, parrun_machine *machine,
                        lane_word flip) {
    const word_sums sums = drops_rows(machine) ? sum_words_of(LANES_OF(a), machine, flip, true)
                                               : sum_words_of(LANES_OF(a), machine, flip, false);
    const word lowers = sums.wrapped - (sums.uppers << WIDTH / 2);
    lane_word lower = 0, upper = 0;
    for (unsigned lane = 0; lane < LANES; lane++) {
        lower += lowers[lane];
        upper += sums.uppers[lane];
    }
    add_to_integer_sum(&machine->tally, lower, 0);
    add_to_integer_sum(&machine->tally, (uint64_t)upper << WIDTH / 2, BY_WIDTH(0, upper >> 32));
}

ROUTINE(sum_words) {
    sum_flipped(instruction, machine, 0);
}

/* Flipping the sign bit adds 2^(WIDTH - 1) to each value, which is then taken back. */
ROUTINE(sum_signed) {
    const uint64_t minus_kept = 0 - (uint64_t)machine->kept;
    sum_flipped(instruction, machine, SIGN_BIT);
    add_to_integer_sum(&machine->tally, minus_kept << (WIDTH - 1),
                       BY_WIDTH(UINT64_MAX, minus_kept >> 1 | SIGN_BIT));
}

/* ---- Extremes. Each is the least of the values with some bits flipped. ---- */

ALWAYS_INLINE double least_real_of(parrun_stream values, const parrun_machine *machine,
                                   lane_word flip, bool masked) {
    const real none = number(INFINITY);
    real least[CHAINS] = {none, none, none, none};
    truth ordered = equal(none, none);
    EACH_CHUNK {
        const unsigned char *from = parrun_next_chunk(&values);
        const uint64_t mask = machine->mask[chunk];
        EACH_CHAINED_VECTOR {
            real value = (real)(vector_at(from, row) ^ flip);
            value = masked ? pick(LANES_WITH(mask), value, none) : value;
            least[chain] = lesser(value, least[chain]);
            ordered = both(ordered, equal(value, value));
        }
    }
    const real lanes = lesser(lesser(least[0], least[1]), lesser(least[2], least[3]));
    lane_real result = lanes[0];
    for (unsigned lane = 1; lane < LANES; lane++) {
        result = lanes[lane] < result ? lanes[lane] : result;
    }
    return bits_of_truth(ordered) == ALL_LANES ? result : NAN;
}

static double least_flipped_real(const parrun_instruction *instruction, parrun_machine *machine,
                                 lane_word flip) {
    return drops_rows(machine) ? least_real_of(LANES_OF(a), machine, flip, true)
                               : least_real_of(LANES_OF(a), machine, flip, false);
}

ROUTINE(least_real) {
    const double least = least_flipped_real(instruction, machine, 0);
    if (machine->tally.count == 0 || least < machine->tally.min.real || isnan(least)) {
        machine->tally.min.real = least;
    }
}

ROUTINE(most_real) {
    const double most = -least_flipped_real(instruction, machine, SIGN_BIT);
    if (machine->tally.count == 0 || most > machine->tally.max.real || isnan(most)) {
        machine->tally.max.real = most;
    }
}

ALWAYS_INLINE word signed_min(word a, word b) {
    return pick_word(signed_less(a, b), a, b);
}

ALWAYS_INLINE word least_word_of(parrun_stream values, const parrun_machine *machine,
                                 lane_word flip, word start, bool masked) {
    word least[CHAINS] = {start, start, start, start};
    EACH_CHUNK {
        const unsigned char *from = parrun_next_chunk(&values);
        const uint64_t mask = machine->mask[chunk];
        EACH_CHAINED_VECTOR {
            const word value = vector_at(from, row) ^ flip;
            least[chain] = signed_min(masked ? pick_word(LANES_WITH(mask), value, start) : value,
                                      least[chain]);
        }
    }
    return signed_min(signed_min(least[0], least[1]), signed_min(least[2], least[3]));
}

/* Of `so_far` and the kept values, the one that is least as a signed number once flipped. */
static lane_word least_flipped(const parrun_instruction *instruction, parrun_machine *machine,
                               lane_word flip, uint64_t so_far) {
    const word start = pattern(machine->tally.count != 0 ? (lane_word)so_far ^ flip : SIGN_BIT - 1);
    const signed_word lanes =
        (signed_word)(drops_rows(machine)
                          ? least_word_of(LANES_OF(a), machine, flip, start, true)
                          : least_word_of(LANES_OF(a), machine, flip, start, false));
    lane_signed result = lanes[0];
    for (unsigned lane = 1; lane < LANES; lane++) {
        result = lanes[lane] < result ? lanes[lane] : result;
    }
    return (lane_word)result ^ flip;
}

ROUTINE(least_word) {
    uint64_t *least = &machine->tally.min.integer;
    *least = least_flipped(instruction, machine, SIGN_BIT, *least);
}

ROUTINE(most_word) {
    uint64_t *most = &machine->tally.max.integer;
    *most = least_flipped(instruction, machine, ~SIGN_BIT, *most);
}

ROUTINE(least_signed) {
    uint64_t *least = &machine->tally.min.integer;
    *least = (uint64_t)(lane_signed)least_flipped(instruction, machine, 0, *least);
}

ROUTINE(most_signed) {
    uint64_t *most = &machine->tally.max.integer;
    *most = (uint64_t)(lane_signed)least_flipped(instruction, machine, ~(lane_word)0, *most);
}

/* ---- Spread ---- */

#if WIDTH == 64

/* An integer's halves are exact as doubles, so one beyond 2^53 keeps its distance from a centre. */
ALWAYS_INLINE real distance(word value, real centre, parrun_lane lane) {
    if (lane == PARRUN_LANE_F64) {
        return (real)value - centre;
    }
    const bool is_signed = lane == PARRUN_LANE_I64;
    const word upper = (is_signed ? value ^ SIGN_BIT : value) >> 32 | (word)number(0x1p84);
    const word lower = (value & LOW_HALF) | (word)number(0x1p52);
    return ((real)upper - number(is_signed ? 0x1p84 + 0x1p63 : 0x1p84) - centre) +
           ((real)lower - number(0x1p52));
}

ALWAYS_INLINE word first_kept(parrun_stream values, const parrun_machine *machine) {
    size_t chunk = 0;
    while (machine->mask[chunk] == 0) {
        chunk++;
    }
    const lane_word *rows = (const void *)(values.at + chunk * values.step);
    lane_word value;
    memcpy(&value, rows + __builtin_ctzll(machine->mask[chunk]), sizeof value);
    return pattern(value);
}

/* Measures from one of the block's own values. The squares from there are at most BLOCK_ROWS + 1
 * times those from the mean, so one sweep loses under three digits to cancellation. */
ALWAYS_INLINE void add_spread(parrun_stream values, parrun_machine *machine, parrun_lane lane) {
    const real centre = distance(first_kept(values, machine), number(0), lane);
    real sums[CHAINS] = {{0}}, squares[CHAINS] = {{0}};
    EACH_CHUNK {
        const unsigned char *from = parrun_next_chunk(&values);
        const uint64_t mask = machine->mask[chunk];
        EACH_CHAINED_VECTOR {
            const real away =
                (real)only(LANES_WITH(mask), (word)distance(vector_at(from, row), centre, lane));
            sums[chain] += away;
            squares[chain] = mul_add(away, away, squares[chain]);
        }
    }
    const double sum = sum_of_lanes((sums[0] + sums[1]) + (sums[2] + sums[3]));
    const double square = sum_of_lanes((squares[0] + squares[1]) + (squares[2] + squares[3]));
    const double offset = sum / (double)machine->kept;
    const bool overflowed = isinf(square) && isfinite(sum);
    const parrun_tally piece = {.count = machine->kept,
                                .centre = centre[0],
                                .mean_offset = offset,
                                .squares = overflowed ? square : fabs(square - sum * offset)};
    parrun_tally_merge(&machine->spread, &piece, PARRUN_LANE_F64,
                       PARRUN_WANT_SUM | PARRUN_WANT_SPREAD);
}

ROUTINE(spread_reals) {
    add_spread(LANES_OF(a), machine, PARRUN_LANE_F64);
}

ROUTINE(spread_signed) {
    add_spread(LANES_OF(a), machine, PARRUN_LANE_I64);
}

ROUTINE(spread_words) {
    add_spread(LANES_OF(a), machine, PARRUN_LANE_U64);
}

#endif

#endif
