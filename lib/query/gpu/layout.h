/* What a pass's shader and the host agree on.
 *
 * A dispatch covers a chunk of the rows, and each group a tile of that. In every step of a group,
 * each invocation takes a quad of four neighbouring rows, so that it reads whole words of any type.
 * Nothing here needs more than the least that Vulkan 1.1 promises.
 *
 * The ledger is scratch of 32-bit words. It starts with a header for each numbering. Then come
 * each numbering's rows before each group, and each reduction's record for each group. */
#ifndef PARRUN_QUERY_GPU_LAYOUT_H
#define PARRUN_QUERY_GPU_LAYOUT_H

#include "query/tally.h"

#define PARRUN_GROUP_SIZE 128U
#define PARRUN_QUAD 4U
#define PARRUN_STEP_ROWS (PARRUN_GROUP_SIZE * PARRUN_QUAD)

typedef struct parrun_numbering_header {
    uint32_t before_low, before_high; /* the rows in earlier chunks and pieces */
    uint32_t kept;                    /* in this chunk */
    uint32_t unused;
} parrun_numbering_header;

#define PARRUN_HEADER_WORDS 4U

/* The push constants, by word. */
typedef enum parrun_pass_constant {
    PARRUN_CONSTANT_ROWS,
    PARRUN_CONSTANT_STEPS,
    /* A group's step N is the chunk's step `group * GROUP_STRIDE + N * STEP_STRIDE`. */
    PARRUN_CONSTANT_GROUP_STRIDE,
    PARRUN_CONSTANT_STEP_STRIDE,
    PARRUN_CONSTANT_FIRST_ROW_LOW,
    PARRUN_CONSTANT_FIRST_ROW_HIGH,
    PARRUN_CONSTANT_MOST_GROUPS, /* the length of each numbering's part of the ledger */
    PARRUN_CONSTANT_MOST_QUADS,  /* the length of each input, where they are packed in one buffer */
    PARRUN_CONSTANT_RECORDS,     /* where in the ledger this pass's records start */
    PARRUN_CONSTANT_COUNT
} parrun_pass_constant;

/* What a reduction gathers, in the order of a record's words. Each starts from all zeros. */
typedef enum parrun_gauge {
    PARRUN_GAUGE_COUNT,
    PARRUN_GAUGE_INTEGER_SUM,
    PARRUN_GAUGE_INTEGER_SQUARES,
    PARRUN_GAUGE_REAL_SUM, /* a float, and what rounding has dropped from it */
    /* The greatest key, where keys sort as the values do and NaN is the last. For the least value,
     * keys sort the other way, and NaN is the last again. */
    PARRUN_GAUGE_LEAST,
    PARRUN_GAUGE_GREATEST,
    /* Floats and 64-bit integers find their spread in a second sweep, about the group's mean. */
    PARRUN_GAUGE_CENTRE,
    PARRUN_GAUGE_DISTANCES,
    PARRUN_GAUGE_SQUARES,
    PARRUN_GAUGES
} parrun_gauge;

#define PARRUN_MAX_RECORD_WORDS 24U

typedef struct parrun_record_layout {
    parrun_lane lane;
    /* Each gauge's first word, and then the record's length. One that is not wanted has none. */
    uint8_t start[PARRUN_GAUGES + 1];
} parrun_record_layout;

static inline uint32_t parrun_gauge_words(const parrun_record_layout *layout, parrun_gauge gauge) {
    return (uint32_t)(layout->start[gauge + 1] - layout->start[gauge]);
}

/* An f32's square overflows above 2^64 and vanishes below 2^-75. So a group multiplies its values
 * by a power of two that brings the largest near 1: the float whose exponent field is
 * PARRUN_SCALE_PIVOT less that value's. Both of the extremes' keys hold the field as it is where
 * their top bit is set, so the greater key gives it. */
#define PARRUN_SCALE_PIVOT (254U << 23)
#define PARRUN_EXPONENT_FIELD (255U << 23)
#define PARRUN_MOST_SCALED_FIELD (253U << 23)

/* What a pass touches. It binds the ledger if it uses it, then its output, then its inputs. */
typedef struct parrun_pass_layout {
    uint32_t inputs;     /* a bit for each that it reads */
    uint32_t numberings; /* a bit for each whose ranks it uses */
    uint64_t features;
    uint64_t float_controls; /* the features that would keep its floats' special values */
    bool uses_ledger;
    parrun_record_layout record;
} parrun_pass_layout;

parrun_record_layout parrun_record_layout_of(const parrun_program *program,
                                             const parrun_pass *pass);
parrun_tally parrun_record_read(const parrun_record_layout *layout, const uint32_t *record);

#endif
