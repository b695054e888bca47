/* The reference for queries: plain C that runs one stage at a time, a row at a time, in 64 bits.
 * It shares no code with the library. */
#ifndef TESTS_QUERY_MODEL_H
#define TESTS_QUERY_MODEL_H

#include "support/suite.h"

#include <stdbool.h>

#define MAX_COLUMNS 12
#define MAX_STAGES 6

typedef struct cell {
    uint64_t bits; /* of an integer, extended */
    double real;
    uint8_t type;
    uint8_t inputs; /* the kinds of column that went into it */
    bool is_condition, is_missing;
} cell;

/* Column N is called by the Nth letter from 'a'; a lone one is also x. */
typedef struct table {
    bool has_missing; /* it is a table, not arrays */
    size_t rows, column_count;
    uint8_t types[MAX_COLUMNS];
    cell *columns[MAX_COLUMNS];
    size_t *sources; /* each row's number in the input */
    uint64_t skipped;
} table;

/* With no operands, `name` is a column's letter, x, i or a number. */
typedef struct expression {
    const char *name;
    const struct expression *operands[3];
} expression;

#define OP(...) (&(const expression){__VA_ARGS__})
#define LEAF(name) OP(name, {NULL})

typedef enum stage_kind {
    STAGE_NONE,
    STAGE_MAP,
    STAGE_SET,
    STAGE_FILTER,
    STAGE_CAST,
    STAGE_TAKE,
    STAGE_AGGREGATE
} stage_kind;

typedef struct stage {
    stage_kind kind;
    /* The column that is set, the type, the number of rows or the parrun_statistic. */
    uint64_t argument;
    const expression *expression;
} stage;

typedef struct pipeline {
    stage stages[MAX_STAGES + 1];
} pipeline;

bool is_float_type(uint32_t type);
bool is_negative_cell(cell value);
long double cell_number(cell value);

/* The cell that an element holds, and the reverse. */
cell cell_read(uint32_t type, const void *elements, size_t index);
void cell_write(cell value, void *elements, size_t index);

cell cell_cast(cell value, uint32_t type, bool has_missing);
cell evaluate(const expression *self, const table *data, size_t row);

/* Random cells, among them each type's extremes. The types are set already. */
void table_fill(table *self, size_t rows, bool with_specials, uint64_t *seed);
table table_copy(const table *self);
void table_free(table *self);

/* An aggregate leaves the values that go into it, as the only column. */
void stage_apply(const stage *self, table *data);

void pipeline_print(const pipeline *self, char *text, size_t size);

#endif
