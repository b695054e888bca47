/* The loops that turn an operation on vectors into a routine. */
#ifndef PARRUN_QUERY_CPU_LOOPS_H
#define PARRUN_QUERY_CPU_LOOPS_H

#include "query/cpu/machine.h"
#include "simd/vector.h"

#define CHUNK_BYTES (CHUNK_ROWS * sizeof(lane_word))

#define ROUTINE(name)                                                                              \
    static void name(const parrun_instruction *instruction, parrun_machine *machine)

#define LANES_OF(slot) parrun_stream_of(machine, instruction->slot, CHUNK_BYTES)
#define BOOLS_OF(slot) parrun_stream_of(machine, instruction->slot, sizeof(uint64_t))
#define EACH_CHUNK for (size_t chunk = 0, chunks = machine->chunks; chunk < chunks; chunk++)

/* `row` is each vector's first within a chunk. */
#define EACH_VECTOR(unrolled)                                                                      \
    UNROLL(unrolled) for (unsigned row = 0; row < CHUNK_ROWS; row += LANES)

/* Separate chains of operations, which hide one another's latency. */
#define CHAINS 4

/* The same as EACH_VECTOR, in strips of one vector for each `chain`. The place of a vector's bools
 * within its strip's is a constant, which makes LANES_WITH cheap. */
#define EACH_CHAINED_VECTOR                                                                        \
    UNROLL(BY_WIDTH(2, 1))                                                                         \
    for (unsigned strip = 0; strip < CHUNK_ROWS; strip += CHAINS * LANES)                          \
    UNROLL(CHAINS) for (unsigned chain = 0, row = strip; chain < CHAINS; chain++, row += LANES)
#define LANES_WITH(bools) truth_of_bits((bools) >> strip, (chain * LANES))

extern const parrun_lane_routines FOR_ISA(parrun_narrow_routines), FOR_ISA(parrun_wide_routines);

ALWAYS_INLINE word vector_at(const unsigned char *chunk, unsigned row) {
    return load(chunk + row * sizeof(lane_word));
}

ALWAYS_INLINE void put_vector(unsigned char *chunk, unsigned row, word value) {
    store(chunk + row * sizeof(lane_word), value);
}

/* A routine that stores `result`, an expression of the vectors `a` and `b` of `type`. */
#define MAP_ROUTINE(name, type, unrolled, result)                                                  \
    ROUTINE(name) {                                                                                \
        parrun_stream out = LANES_OF(out), first = LANES_OF(a), second = LANES_OF(b);              \
        EACH_CHUNK {                                                                               \
            unsigned char *to = parrun_next_chunk(&out);                                           \
            const unsigned char *from_a = parrun_next_chunk(&first);                               \
            const unsigned char *from_b = parrun_next_chunk(&second);                              \
            EACH_VECTOR(unrolled) {                                                                \
                const type a = (type)vector_at(from_a, row), b = (type)vector_at(from_b, row);     \
                (void)b;                                                                           \
                put_vector(to, row, (word)(result));                                               \
            }                                                                                      \
        }                                                                                          \
    }

/* An operation of a few instructions, and one so long that unrolling it gains nothing. With one
 * operand, the instruction's `b` repeats its `a`. */
#define SHORT_ROUTINE(name, type, result) MAP_ROUTINE(name, type, 4, result)
#define LONG_ROUTINE(name, type, result) MAP_ROUTINE(name, type, 1, result)

/* The same for a `condition`, whose result is bools. */
#define TEST_ROUTINE(name, type, condition)                                                        \
    ROUTINE(name) {                                                                                \
        parrun_stream out = BOOLS_OF(out), first = LANES_OF(a), second = LANES_OF(b);              \
        EACH_CHUNK {                                                                               \
            const unsigned char *from_a = parrun_next_chunk(&first);                               \
            const unsigned char *from_b = parrun_next_chunk(&second);                              \
            uint64_t bools = 0;                                                                    \
            EACH_VECTOR(8) {                                                                       \
                const type a = (type)vector_at(from_a, row), b = (type)vector_at(from_b, row);     \
                bools |= (uint64_t)bits_of_truth(condition) << row;                                \
            }                                                                                      \
            *(uint64_t *)parrun_next_chunk(&out) = bools;                                          \
        }                                                                                          \
    }

/* A routine written row by row, for the compiler to vectorise: it knows best how each instruction
 * set changes a lane's width. `result` is an expression of the scalars `a` and `b`. */
#define ROW_ROUTINE(name, from_type, to_type, result)                                              \
    ALWAYS_INLINE void name##_chunk(to_type to[restrict], const from_type from_a[restrict],        \
                                    const from_type from_b[restrict]) {                            \
        for (size_t row = 0; row < CHUNK_ROWS; row++) {                                            \
            const from_type a = from_a[row], b = from_b[row];                                      \
            (void)b;                                                                               \
            to[row] = (to_type)(result);                                                           \
        }                                                                                          \
    }                                                                                              \
    ROUTINE(name) {                                                                                \
        const size_t bytes = CHUNK_ROWS * sizeof(from_type);                                       \
        parrun_stream first = parrun_stream_of(machine, instruction->a, bytes);                    \
        parrun_stream second = parrun_stream_of(machine, instruction->b, bytes);                   \
        unsigned char *out = machine->slots[instruction->out].data;                                \
        EACH_CHUNK {                                                                               \
            name##_chunk((void *)(out + chunk * CHUNK_ROWS * sizeof(to_type)),                     \
                         parrun_next_chunk(&first), parrun_next_chunk(&second));                   \
        }                                                                                          \
    }

#endif
