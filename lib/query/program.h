/* A compiled query: a graph of simple per-row operations, and the passes that evaluate it.
 *
 * The front end has already dealt with promotion, missing cells, complex numbers, saturation and
 * stage order, so a code generator sees only what is here. Every operation is harmless on any
 * bits, because it also runs on rows that a filter has dropped and on padding. */
#ifndef PARRUN_QUERY_PROGRAM_H
#define PARRUN_QUERY_PROGRAM_H

#include <parrun/query.h>
#include <stdbool.h>
#include <string.h>

/* A node's index. Node 0 stands for "none", and operands come before the nodes that use them. */
typedef uint16_t parrun_node_id;

#define PARRUN_MAX_NODES 4096

/* The most buffers that a query reads, `present` ones included. */
#define PARRUN_MAX_INPUTS 30

/* The types that nodes compute in. */
typedef enum parrun_lane {
    PARRUN_LANE_BOOL,
    PARRUN_LANE_I32,
    PARRUN_LANE_U32,
    PARRUN_LANE_I64,
    PARRUN_LANE_U64,
    PARRUN_LANE_F32,
    PARRUN_LANE_F64
} parrun_lane;

/* Operands have the node's own lane type, unless a comment says otherwise. */
typedef enum parrun_opcode {
    PARRUN_OP_NONE,
    /* `bits` holds a bool as 0 or 1, an integer extended to 64 bits, or the bits of a double, which
     * for an f32 is exact. */
    PARRUN_OP_CONSTANT,
    /* The row's element of input number `bits`; of a complex one, the real part. 8- and 16-bit
     * integers arrive as I32, and text codes as U32. */
    PARRUN_OP_LOAD,
    PARRUN_OP_LOAD_IMAGINARY,
    /* The row's index in the whole stream: I32 or I64. */
    PARRUN_OP_INDEX,
    /* The number of earlier rows in the whole stream for which the bool `a` is true: I32 or I64.
     * `bits` is the numbering, whose pass has `a` as its mask and has run before. */
    PARRUN_OP_RANK,
    /* As a C cast from `a`'s lane type, which may be bool; never to bool. A float that is NaN or
     * out of an integer's range gives any value, and one in range is already whole. */
    PARRUN_OP_CONVERT,
    /* Integers, which wrap, and floats. NEGATE and ABS are never unsigned. */
    PARRUN_OP_ADD,
    PARRUN_OP_SUBTRACT,
    PARRUN_OP_MULTIPLY,
    PARRUN_OP_NEGATE,
    PARRUN_OP_ABS,
    /* NaN if either is NaN. */
    PARRUN_OP_MIN,
    PARRUN_OP_MAX,
    /* Integers: C's %, but 0 for a divisor of 0 or a signed -1. Floats: fmod. */
    PARRUN_OP_REMAINDER,
    /* Floats, as in C. ROUND goes half to even. */
    PARRUN_OP_DIVIDE,
    PARRUN_OP_FLOOR,
    PARRUN_OP_CEIL,
    PARRUN_OP_ROUND,
    PARRUN_OP_SQRT,
    PARRUN_OP_EXP,
    PARRUN_OP_LOG,
    PARRUN_OP_LOG2,
    PARRUN_OP_LOG10,
    PARRUN_OP_SIN,
    PARRUN_OP_COS,
    PARRUN_OP_TAN,
    PARRUN_OP_TANH,
    PARRUN_OP_POW,
    PARRUN_OP_ATAN2,
    /* Bools and integers. */
    PARRUN_OP_AND,
    PARRUN_OP_OR,
    PARRUN_OP_XOR,
    PARRUN_OP_NOT,
    /* Integers. The count `b` is below the width; a signed right shift keeps the sign. */
    PARRUN_OP_SHIFT_LEFT,
    PARRUN_OP_SHIFT_RIGHT,
    /* Bool results of two numbers of one lane type, as in C. */
    PARRUN_OP_LESS,
    PARRUN_OP_LESS_EQUAL,
    PARRUN_OP_EQUAL,
    PARRUN_OP_NOT_EQUAL,
    /* The bool `a` ? `b` : `c`, of any lane type. */
    PARRUN_OP_SELECT
} parrun_opcode;

typedef struct parrun_node {
    uint64_t bits;
    parrun_node_id a, b, c;
    uint8_t opcode; /* a parrun_opcode */
    uint8_t lane;   /* a parrun_lane */
} parrun_node;

/* A buffer that the program reads: a column's values, or its `present` bytes. */
typedef struct parrun_input {
    uint32_t column;
    parrun_type type;
    bool is_present;
} parrun_input;

/* What a reduction gathers beside its count. */
enum {
    PARRUN_WANT_SUM = 1 << 0,
    PARRUN_WANT_MIN = 1 << 1,
    PARRUN_WANT_MAX = 1 << 2,
    PARRUN_WANT_SPREAD = 1 << 3 /* always with the sum */
};

typedef enum parrun_pass_kind {
    /* Counts the rows of `mask`, tile by tile, so that later passes can rank them. */
    PARRUN_PASS_NUMBER,
    /* Tallies `value` over the rows of `mask`. With no `wants` there is no value. */
    PARRUN_PASS_REDUCE,
    /* Writes `value`, and `imaginary` for a complex type, as elements of `type`. Floats have that
     * precision already; integers and bools are extended or cut to it, and fit. With a `mask`,
     * which is that of `numbering`, only its rows are written, side by side from the start. */
    PARRUN_PASS_STORE
} parrun_pass_kind;

/* Where a pass's product goes. Only the code that records the step and builds the result cares. */
typedef enum parrun_target {
    PARRUN_TARGET_NONE,
    PARRUN_TARGET_REAL,
    PARRUN_TARGET_IMAGINARY,
    PARRUN_TARGET_SKIPPED,
    PARRUN_TARGET_VALUES,
    PARRUN_TARGET_PRESENT,
    PARRUN_TARGET_KEPT
} parrun_target;

/* One sweep over the rows. A filtered aggregate of an array is a single pass. */
typedef struct parrun_pass {
    parrun_pass_kind kind;
    parrun_node_id mask; /* a bool, or 0 for every row */
    parrun_node_id value, imaginary;
    uint32_t wants; /* a reduced value is never a bool */
    uint32_t numbering;
    parrun_type type;
    parrun_target target;
    uint32_t output;
    uint32_t work; /* roughly the simple operations for one row */
} parrun_pass;

typedef struct parrun_program {
    parrun_node *nodes;
    parrun_pass *passes; /* the numberings first, in order */
    parrun_input inputs[PARRUN_MAX_INPUTS];
    uint32_t node_count, pass_count, input_count, numbering_count;
} parrun_program;

static inline bool parrun_lane_is_float(parrun_lane lane) {
    return lane == PARRUN_LANE_F32 || lane == PARRUN_LANE_F64;
}

static inline bool parrun_lane_is_signed(parrun_lane lane) {
    return lane == PARRUN_LANE_I32 || lane == PARRUN_LANE_I64;
}

static inline bool parrun_lane_is_wide(parrun_lane lane) {
    return lane == PARRUN_LANE_I64 || lane == PARRUN_LANE_U64 || lane == PARRUN_LANE_F64;
}

static inline uint64_t parrun_bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double parrun_real_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Sets `needed[id]` to 1 for each node that the pass evaluates, and to 0 for the others. */
void parrun_pass_mark(const parrun_program *program, const parrun_pass *pass, uint8_t *needed);

#endif
