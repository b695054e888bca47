/* The state of one compilation, which turns a query's terms into a program. */
#ifndef PARRUN_QUERY_COMPILER_H
#define PARRUN_QUERY_COMPILER_H

#include "query/query.h"
#include "query/text/parse.h"

/* A column that a stage has set. */
typedef struct parrun_set_column {
    const char *name;
    parrun_value value;
} parrun_set_column;

typedef struct parrun_compiler {
    parrun_graph graph;
    parrun_query *query;
    parrun_lane row_lane;
    bool uses_row_numbers;
    char *strings_end;
    parrun_value *stack_top;

    /* The columns that a stage sees: those that were set, over the inputs that remain. */
    const parrun_column *inputs;
    size_t input_count;
    parrun_set_column *set;
    uint32_t set_count;
    const char *lone_name; /* of the column that is also x, or NULL */

    /* The rows that are still in, or 0 for all; and those that a missing cell has put out, or 0. */
    parrun_node_id mask, skipped;
    bool is_filtered; /* so the rows that are in need not be the first ones */
    bool is_numbered; /* the latest numbering is of the rows that are in */
} parrun_compiler;

/* ---- Names and literals: scope.c ---- */

parrun_value parrun_compile_operand(parrun_compiler *compiler, const parrun_token *token);

/* The only column, for a stage that names none. */
parrun_value parrun_lone_column(parrun_compiler *compiler, const char *advice);

/* Sets the column that `name` names, or adds it. */
void parrun_set_named_column(parrun_compiler *compiler, const parrun_token *name,
                             parrun_value value);
void parrun_set_lone_column(parrun_compiler *compiler, parrun_value value);

/* Leaves one column, x. */
void parrun_replace_columns(parrun_compiler *compiler, parrun_value value);

/* ---- Stages and passes: stages.c ---- */

/* The row's number among those that are in: the language's `i`. */
parrun_value parrun_row_number(parrun_compiler *compiler);

/* `operand` is the stage's expression, or NULL. */
void parrun_compile_stage(parrun_compiler *compiler, const parrun_term *stage,
                          const parrun_value *operand);

/* Adds the passes that follow the last stage. */
void parrun_compile_end(parrun_compiler *compiler);

#endif
