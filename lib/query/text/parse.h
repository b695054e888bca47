/* The grammar of queries. The parser keeps no tree: it hands over terms in postfix order. */
#ifndef PARRUN_QUERY_PARSE_H
#define PARRUN_QUERY_PARSE_H

#include "query/compile/operators.h"
#include "query/text/token.h"

typedef enum parrun_term_kind {
    PARRUN_TERM_OPERAND, /* a number, a text or a name */
    PARRUN_TERM_OPERATOR,
    /* Stages, each after its expression if it has one. */
    PARRUN_TERM_MAP,
    PARRUN_TERM_FILTER,
    PARRUN_TERM_CAST,
    PARRUN_TERM_TAKE,
    PARRUN_TERM_AGGREGATE
} parrun_term_kind;

typedef struct parrun_term {
    parrun_term_kind kind;
    parrun_phrase phrase;
    /* An operand; the N of `take`; the NAME of `map NAME =`, which is otherwise an end token. */
    parrun_token token;
    const parrun_operator *operation;
    parrun_type type;
    parrun_statistic statistic;
    uint32_t operands; /* the values that it takes from the stack */
} parrun_term;

typedef void parrun_term_fn(void *user, const parrun_term *term);

/* Reads `verdict->text`, and stops at the first mistake, one that `accept` finds too. */
void parrun_parse(parrun_verdict *verdict, parrun_term_fn *accept, void *user);

#endif
