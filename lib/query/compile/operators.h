/* The operators and functions of expressions: how each is written, and what it means. */
#ifndef PARRUN_QUERY_OPERATORS_H
#define PARRUN_QUERY_OPERATORS_H

#include "query/compile/value.h"

/* C's, from loose to tight. */
typedef enum parrun_precedence {
    PARRUN_PRECEDENCE_NONE,
    PARRUN_PRECEDENCE_OR,
    PARRUN_PRECEDENCE_AND,
    PARRUN_PRECEDENCE_BITOR,
    PARRUN_PRECEDENCE_BITXOR,
    PARRUN_PRECEDENCE_BITAND,
    PARRUN_PRECEDENCE_EQUALITY,
    PARRUN_PRECEDENCE_ORDER,
    PARRUN_PRECEDENCE_SHIFT,
    PARRUN_PRECEDENCE_SUM,
    PARRUN_PRECEDENCE_PRODUCT
} parrun_precedence;

/* What an operator or a stage takes besides integers. */
enum {
    PARRUN_TAKES_REAL = 1 << 0,
    PARRUN_TAKES_COMPLEX = 1 << 1,
    PARRUN_TAKES_TEXT = 1 << 2
};

typedef struct parrun_operator {
    const char *name; /* one that is a word may be called as a function */
    parrun_value (*apply)(parrun_graph *graph, parrun_opcode opcode, const parrun_value *operands);
    uint8_t opcode;
    uint8_t operands;
    uint8_t takes;
    uint8_t precedence; /* between its two operands, if it may stand there */
} parrun_operator;

/* The operator of that name with so many operands, or any number for 0; or NULL. */
const parrun_operator *parrun_operator_find(parrun_phrase name, uint32_t operands);

void parrun_guess_function(parrun_guess *guess);

/* Blames the graph's phrase unless it `takes` the value's type. */
bool parrun_value_check(parrun_graph *graph, const parrun_value *value, uint32_t takes);

parrun_value parrun_operator_apply(parrun_graph *graph, const parrun_operator *operation,
                                   const parrun_value *operands);

#endif
