/* What the parser of stages shares with the parser of expressions. */
#ifndef PARRUN_QUERY_EXPRESSION_H
#define PARRUN_QUERY_EXPRESSION_H

#include "query/text/parse.h"

typedef struct parrun_parser {
    parrun_verdict *verdict;
    parrun_term_fn *accept;
    void *user;
    parrun_token token;   /* the next one */
    const char *read_end; /* of the token before it */
    uint32_t depth;
} parrun_parser;

/* Returns the next token, and moves past it. */
parrun_token parrun_parser_take(parrun_parser *parser);
parrun_token parrun_parser_peek(const parrun_parser *parser);
bool parrun_token_is(const parrun_token *token, const char *spelling);
void parrun_parser_emit(const parrun_parser *parser, const parrun_term *term);

/* Blames the next token for not being what is `wanted`. */
void parrun_parser_expected(const parrun_parser *parser, const char *wanted);

void parrun_parse_expression(parrun_parser *parser);

/* Blames the expression just read from `start` if it is only a text, meant as a column's name. */
void parrun_parser_refuse_lone_text(const parrun_parser *parser, const char *start);

#endif
