/* The routines of one lane width, which narrow.c and wide.c compile. */
#ifndef PARRUN_QUERY_CPU_LANES_H
#define PARRUN_QUERY_CPU_LANES_H

#include "query/cpu/float_sums.h"
#include "query/cpu/reduce.h"
#include "simd/maths.h"

/* ---- Floats ---- */

SHORT_ROUTINE(add_reals, real, a + b)
SHORT_ROUTINE(subtract_reals, real, a - b)
SHORT_ROUTINE(multiply_reals, real, (a * b))
SHORT_ROUTINE(divide_reals, real, a / b)
SHORT_ROUTINE(negate_reals, real, -a)
SHORT_ROUTINE(abs_reals, real, magnitude(a))
SHORT_ROUTINE(sqrt_reals, real, square_root(a))
LONG_ROUTINE(min_reals, real, vector_min(a, b))
LONG_ROUTINE(max_reals, real, vector_max(a, b))
LONG_ROUTINE(floor_reals, real, round_down(a))
LONG_ROUTINE(ceil_reals, real, round_up(a))
LONG_ROUTINE(round_reals, real, nearest(a))
LONG_ROUTINE(fmod_reals, real, vector_fmod(a, b))
LONG_ROUTINE(exp_reals, real, vector_exp(a))
LONG_ROUTINE(log_reals, real, vector_log(a))
LONG_ROUTINE(log2_reals, real, vector_log2(a))
LONG_ROUTINE(log10_reals, real, vector_log10(a))
LONG_ROUTINE(sin_reals, real, vector_sin(a))
LONG_ROUTINE(cos_reals, real, vector_cos(a))
LONG_ROUTINE(tan_reals, real, vector_tan(a))
LONG_ROUTINE(tanh_reals, real, vector_tanh(a))
LONG_ROUTINE(pow_reals, real, vector_pow(a, b))
LONG_ROUTINE(atan2_reals, real, vector_atan2(a, b))
TEST_ROUTINE(less_reals, real, less(a, b))
TEST_ROUTINE(less_equal_reals, real, less_equal(a, b))
TEST_ROUTINE(equal_reals, real, equal(a, b))
TEST_ROUTINE(not_equal_reals, real, opposite(equal(a, b)))

/* ---- Integers ---- */

SHORT_ROUTINE(add_words, word, a + b)
SHORT_ROUTINE(subtract_words, word, a - b)
SHORT_ROUTINE(negate_words, word, -a)
SHORT_ROUTINE(and_words, word, (a & b))
SHORT_ROUTINE(or_words, word, a | b)
SHORT_ROUTINE(xor_words, word, a ^ b)
SHORT_ROUTINE(not_words, word, ~a)
LONG_ROUTINE(multiply_words, word, (a * b))
LONG_ROUTINE(min_words, word, pick_word(unsigned_less(a, b), a, b))
LONG_ROUTINE(max_words, word, pick_word(unsigned_less(a, b), b, a))
LONG_ROUTINE(shift_left_words, word, a << (b & (WIDTH - 1)))
LONG_ROUTINE(shift_right_words, word, a >> (b & (WIDTH - 1)))
TEST_ROUTINE(less_words, word, unsigned_less(a, b))
TEST_ROUTINE(less_equal_words, word, opposite(unsigned_less(b, a)))
TEST_ROUTINE(equal_words, word, same(a, b))
TEST_ROUTINE(not_equal_words, word, opposite(same(a, b)))

LONG_ROUTINE(abs_signed, word, pick_word(signed_less(a, pattern(0)), -a, a))
LONG_ROUTINE(min_signed, word, pick_word(signed_less(a, b), a, b))
LONG_ROUTINE(max_signed, word, pick_word(signed_less(a, b), b, a))
LONG_ROUTINE(shift_right_signed, signed_word, a >> (b & (WIDTH - 1)))
TEST_ROUTINE(less_signed, word, signed_less(a, b))
TEST_ROUTINE(less_equal_signed, word, opposite(signed_less(b, a)))

/* No instruction set divides vectors of integers, but doubles divide 32-bit ones exactly. */
#define WHOLE_REMAINDER(type, a, b) BY_WIDTH((a) - (type)((double)(a) / (b)) * (b), (a) % (b))

ALWAYS_INLINE lane_word word_remainder(lane_word a, lane_word b) {
    const lane_word divisor = b + (b == 0);
    return WHOLE_REMAINDER(lane_word, a, divisor);
}

ALWAYS_INLINE lane_signed signed_remainder(lane_signed a, lane_signed b) {
    const lane_signed divisor = (lane_word)b + 1 > 1 ? b : 1;
    return WHOLE_REMAINDER(lane_signed, a, divisor);
}

ROW_ROUTINE(remainder_words, lane_word, lane_word, word_remainder(a, b))
ROW_ROUTINE(remainder_signed, lane_signed, lane_signed, signed_remainder(a, b))

/* ---- Row numbers ---- */

ROUTINE(index_rows) {
    unsigned char *out = machine->slots[instruction->out].data;
    word indices = pattern((lane_word)machine->index);
    for (unsigned lane = 0; lane < LANES; lane++) {
        indices[lane] += lane;
    }
    for (unsigned row = 0, rows = (unsigned)machine->chunks * CHUNK_ROWS; row < rows;
         row += LANES) {
        put_vector(out, row, indices + row);
    }
}

ROUTINE(rank_rows) {
    parrun_stream out = LANES_OF(out), counted = BOOLS_OF(a);
    uint64_t rank = machine->ranks[instruction->detail];
    EACH_CHUNK {
        lane_word *to = parrun_next_chunk(&out);
        uint64_t bools = parrun_next_bools(&counted);
        UNROLL(8)
        for (unsigned row = 0; row < CHUNK_ROWS; row++, bools >>= 1) {
            to[row] = (lane_word)rank;
            rank += bools & 1;
        }
    }
    machine->next_ranks[instruction->detail] = rank;
}

/* ---- Moving lanes ---- */

ROUTINE(select_words) {
    parrun_stream out = LANES_OF(out), test = BOOLS_OF(a), yes = LANES_OF(b), no = LANES_OF(c);
    EACH_CHUNK {
        unsigned char *to = parrun_next_chunk(&out);
        const unsigned char *from_b = parrun_next_chunk(&yes), *from_c = parrun_next_chunk(&no);
        const uint64_t bools = parrun_next_bools(&test);
        EACH_CHAINED_VECTOR {
            const truth chosen = LANES_WITH(bools);
            put_vector(to, row, pick_word(chosen, vector_at(from_b, row), vector_at(from_c, row)));
        }
    }
}

ALWAYS_INLINE void from_bools(const parrun_instruction *instruction, parrun_machine *machine,
                              word one) {
    parrun_stream out = LANES_OF(out), test = BOOLS_OF(a);
    EACH_CHUNK {
        unsigned char *to = parrun_next_chunk(&out);
        const uint64_t bools = parrun_next_bools(&test);
        EACH_CHAINED_VECTOR {
            put_vector(to, row, only(LANES_WITH(bools), one));
        }
    }
}

ROUTINE(words_from_bools) {
    from_bools(instruction, machine, pattern(1));
}

ROUTINE(reals_from_bools) {
    from_bools(instruction, machine, (word)number(1));
}

typedef struct complex_lane {
    lane_real real_part, imaginary_part;
} complex_lane;

ROW_ROUTINE(real_parts, complex_lane, lane_real, a.real_part)
ROW_ROUTINE(imaginary_parts, complex_lane, lane_real, a.imaginary_part)

ALWAYS_INLINE void interleave(complex_lane *restrict to, const lane_real *restrict a,
                              const lane_real *restrict b) {
    for (size_t row = 0; row < CHUNK_ROWS; row++) {
        to[row] = (complex_lane){a[row], b[row]};
    }
}

ROUTINE(join_parts) {
    parrun_stream out = parrun_stream_of(machine, instruction->out, 2 * CHUNK_BYTES);
    parrun_stream first = LANES_OF(a), second = LANES_OF(b);
    EACH_CHUNK {
        interleave(parrun_next_chunk(&out), parrun_next_chunk(&first), parrun_next_chunk(&second));
    }
}

#if PACKS
ROUTINE(pack_words) {
    unsigned char *out = machine->slots[instruction->out].data;
    parrun_stream values = LANES_OF(a);
    EACH_CHUNK {
        const unsigned char *from = parrun_next_chunk(&values);
        const uint64_t mask = machine->mask[chunk];
        EACH_CHAINED_VECTOR {
            const unsigned lanes = (unsigned)(mask >> row) & ALL_LANES;
            store(out, pack(vector_at(from, row), lanes));
            out += (size_t)__builtin_popcount(lanes) * sizeof(lane_word);
        }
    }
}
#endif

const parrun_lane_routines BY_WIDTH(FOR_ISA(parrun_narrow_routines),
                                    FOR_ISA(parrun_wide_routines)) = {
    .of_reals =
        {
            [PARRUN_OP_LOAD] = real_parts,
            [PARRUN_OP_LOAD_IMAGINARY] = imaginary_parts,
            [PARRUN_OP_ADD] = add_reals,
            [PARRUN_OP_SUBTRACT] = subtract_reals,
            [PARRUN_OP_MULTIPLY] = multiply_reals,
            [PARRUN_OP_NEGATE] = negate_reals,
            [PARRUN_OP_ABS] = abs_reals,
            [PARRUN_OP_MIN] = min_reals,
            [PARRUN_OP_MAX] = max_reals,
            [PARRUN_OP_REMAINDER] = fmod_reals,
            [PARRUN_OP_DIVIDE] = divide_reals,
            [PARRUN_OP_FLOOR] = floor_reals,
            [PARRUN_OP_CEIL] = ceil_reals,
            [PARRUN_OP_ROUND] = round_reals,
            [PARRUN_OP_SQRT] = sqrt_reals,
            [PARRUN_OP_EXP] = exp_reals,
            [PARRUN_OP_LOG] = log_reals,
            [PARRUN_OP_LOG2] = log2_reals,
            [PARRUN_OP_LOG10] = log10_reals,
            [PARRUN_OP_SIN] = sin_reals,
            [PARRUN_OP_COS] = cos_reals,
            [PARRUN_OP_TAN] = tan_reals,
            [PARRUN_OP_TANH] = tanh_reals,
            [PARRUN_OP_POW] = pow_reals,
            [PARRUN_OP_ATAN2] = atan2_reals,
            [PARRUN_OP_LESS] = less_reals,
            [PARRUN_OP_LESS_EQUAL] = less_equal_reals,
            [PARRUN_OP_EQUAL] = equal_reals,
            [PARRUN_OP_NOT_EQUAL] = not_equal_reals,
            [PARRUN_CPU_FROM_BOOL] = reals_from_bools,
            [PARRUN_CPU_COMPLEX] = join_parts,
            [PARRUN_CPU_LEAST] = least_real,
            [PARRUN_CPU_MOST] = most_real,
            [PARRUN_CPU_SPREAD] = BY_WIDTH(NULL, spread_reals),
        },
    .float_sums =
        {
            [PARRUN_TERM_VALUE] = BY_GUARD(sum_reals),
            [PARRUN_TERM_PRODUCT] = BY_GUARD(sum_products),
            [PARRUN_TERM_QUOTIENT] = BY_GUARD(sum_quotients),
            [PARRUN_TERM_ROOT] = BY_GUARD(sum_roots),
        },
    .of_signed =
        {
            [PARRUN_OP_ABS] = abs_signed,
            [PARRUN_OP_MIN] = min_signed,
            [PARRUN_OP_MAX] = max_signed,
            [PARRUN_OP_REMAINDER] = remainder_signed,
            [PARRUN_OP_SHIFT_RIGHT] = shift_right_signed,
            [PARRUN_OP_LESS] = less_signed,
            [PARRUN_OP_LESS_EQUAL] = less_equal_signed,
            [PARRUN_CPU_SUM] = sum_signed,
            [PARRUN_CPU_LEAST] = least_signed,
            [PARRUN_CPU_MOST] = most_signed,
            [PARRUN_CPU_SPREAD] = BY_WIDTH(NULL, spread_signed),
        },
    .of_words =
        {
            [PARRUN_OP_INDEX] = index_rows,
            [PARRUN_OP_RANK] = rank_rows,
            [PARRUN_OP_ADD] = add_words,
            [PARRUN_OP_SUBTRACT] = subtract_words,
            [PARRUN_OP_MULTIPLY] = multiply_words,
            [PARRUN_OP_NEGATE] = negate_words,
            [PARRUN_OP_MIN] = min_words,
            [PARRUN_OP_MAX] = max_words,
            [PARRUN_OP_REMAINDER] = remainder_words,
            [PARRUN_OP_AND] = and_words,
            [PARRUN_OP_OR] = or_words,
            [PARRUN_OP_XOR] = xor_words,
            [PARRUN_OP_NOT] = not_words,
            [PARRUN_OP_SHIFT_LEFT] = shift_left_words,
            [PARRUN_OP_SHIFT_RIGHT] = shift_right_words,
            [PARRUN_OP_LESS] = less_words,
            [PARRUN_OP_LESS_EQUAL] = less_equal_words,
            [PARRUN_OP_EQUAL] = equal_words,
            [PARRUN_OP_NOT_EQUAL] = not_equal_words,
            [PARRUN_OP_SELECT] = select_words,
            [PARRUN_CPU_FROM_BOOL] = words_from_bools,
#if PACKS
            [PARRUN_CPU_PACK] = pack_words,
#endif
            [PARRUN_CPU_SUM] = sum_words,
            [PARRUN_CPU_LEAST] = least_word,
            [PARRUN_CPU_MOST] = most_word,
            [PARRUN_CPU_SPREAD] = BY_WIDTH(NULL, spread_words),
        },
};

#endif
