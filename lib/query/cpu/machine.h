/* The machine that runs a pass on the CPU. Each instruction is a loop of vector code over a block
 * of rows, so decoding costs little and every intermediate value stays in the first cache. */
#ifndef PARRUN_QUERY_CPU_MACHINE_H
#define PARRUN_QUERY_CPU_MACHINE_H

#include "query/tally.h"

#include <stddef.h>

/* Rows go by whole chunks. A chunk of bools is one uint64_t, with its first row lowest. */
#define CHUNK_ROWS 64U

/* Eight 64-bit registers of this many chunks fill a 32 KiB cache. The bound on an f32 sum's error
 * also depends on it. */
#define BLOCK_CHUNKS 8U
#define BLOCK_ROWS (BLOCK_CHUNKS * CHUNK_ROWS)

/* How far ahead the inputs are fetched: enough to cover the memory's latency. */
#define PREFETCH_ROWS (2 * BLOCK_ROWS)

/* Where a value's rows are: in a register, an input or the output. A constant has one chunk. */
typedef struct parrun_slot_view {
    unsigned char *data;
    size_t advances; /* all ones, or 0 for a constant */
} parrun_slot_view;

typedef struct parrun_machine {
    size_t chunks;               /* in this block */
    uint64_t real_rows;          /* all ones, unless the block is one chunk that ends in padding */
    uint64_t index;              /* of the block's first row in the stream */
    uint64_t mask[BLOCK_CHUNKS]; /* the block's rows that the pass keeps */
    size_t kept;                 /* their number; at 0 the rest of the block is skipped */
    size_t fetched_inputs;       /* the first slots, which a lone float sum is to prefetch */
    uint64_t ranks[PARRUN_MAX_NUMBERINGS], next_ranks[PARRUN_MAX_NUMBERINGS];
    unsigned char *cursor; /* where a filtered store puts its next row */
    parrun_tally tally;    /* of the tile so far; its count leaves out this block */
    parrun_tally spread;   /* the same rows' mean and squares */
    parrun_slot_view slots[];
} parrun_machine;

typedef struct parrun_instruction parrun_instruction;
typedef void parrun_routine(const parrun_instruction *instruction, parrun_machine *machine);

/* `out` is never also an operand. */
struct parrun_instruction {
    parrun_routine *run;
    uint16_t out, a, b, c, d; /* slots */
    uint16_t detail;          /* a numbering, or an element's bytes */
};

/* What a lane type can do beside the program's opcodes. The last four add `a` to the tally. */
enum {
    PARRUN_CPU_FROM_BOOL = PARRUN_OP_SELECT + 1,
    PARRUN_CPU_COMPLEX, /* interleaves `a` and `b` */
    PARRUN_CPU_PACK,    /* moves the kept rows to the front */
    PARRUN_CPU_SUM,     /* integers only */
    PARRUN_CPU_LEAST,
    PARRUN_CPU_MOST,
    PARRUN_CPU_SPREAD, /* 64-bit lanes only */
    PARRUN_CPU_OPCODES
};

/* What a float sum adds up: `a`, `a * b`, `a / b` or `sqrt(a)`. */
typedef enum parrun_term {
    PARRUN_TERM_VALUE,
    PARRUN_TERM_PRODUCT,
    PARRUN_TERM_QUOTIENT,
    PARRUN_TERM_ROOT,
    PARRUN_TERMS
} parrun_term;

/* Its rows: those of the machine's mask, or those where `c < d` or `c <= d`, which it counts. */
typedef enum parrun_guard {
    PARRUN_GUARD_MASK,
    PARRUN_GUARD_LESS,
    PARRUN_GUARD_LESS_EQUAL,
    PARRUN_GUARDS
} parrun_guard;

/* The routines for one lane width, by opcode; for a comparison, the width of its operands. */
typedef struct parrun_lane_routines {
    parrun_routine *of_reals[PARRUN_CPU_OPCODES];
    parrun_routine *of_signed[PARRUN_CPU_OPCODES];
    parrun_routine *of_words[PARRUN_CPU_OPCODES]; /* unsigned, and what the others leave out */
    parrun_routine *float_sums[PARRUN_TERMS][PARRUN_GUARDS];
} parrun_lane_routines;

/* One instruction set's routines. */
typedef struct parrun_routines {
    const parrun_lane_routines *narrow, *wide;
    parrun_routine *of_bools[PARRUN_CPU_OPCODES];
    /* By parrun_type, from and to. NULL where the bits stay the same, or no program asks for it. */
    parrun_routine *convert[PARRUN_F64 + 1][PARRUN_F64 + 1];
    parrun_routine *keep; /* makes the bool `a` the machine's mask */
    /* These three take elements of `detail` bytes. */
    parrun_routine *copy;
    parrun_routine *pack;
    parrun_routine *append; /* writes packed rows at the cursor */
} parrun_routines;

extern const parrun_routines parrun_routines_plain, parrun_routines_sse2, parrun_routines_avx2,
    parrun_routines_avx512, parrun_routines_neon;

/* A routine's place in a slot. */
typedef struct parrun_stream {
    unsigned char *at;
    size_t step; /* to the next chunk */
} parrun_stream;

static inline parrun_stream parrun_stream_of(const parrun_machine *machine, uint16_t slot,
                                             size_t chunk_bytes) {
    const parrun_slot_view view = machine->slots[slot];
    return (parrun_stream){view.data, chunk_bytes & view.advances};
}

/* Returns the current chunk, and moves on. */
static inline void *parrun_next_chunk(parrun_stream *stream) {
    unsigned char *chunk = stream->at;
    stream->at += stream->step;
    return chunk;
}

static inline uint64_t parrun_next_bools(parrun_stream *stream) {
    return *(const uint64_t *)parrun_next_chunk(stream);
}

#endif
