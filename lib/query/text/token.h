/* Cutting a query's text into tokens. */
#ifndef PARRUN_QUERY_TOKEN_H
#define PARRUN_QUERY_TOKEN_H

#include "query/text/mistake.h"

typedef enum parrun_token_kind {
    PARRUN_TOKEN_END,
    PARRUN_TOKEN_WORD,
    PARRUN_TOKEN_QUOTED_NAME,
    PARRUN_TOKEN_TEXT,
    PARRUN_TOKEN_INTEGER,
    PARRUN_TOKEN_REAL,
    PARRUN_TOKEN_SIGN
} parrun_token_kind;

typedef struct parrun_token {
    parrun_token_kind kind;
    parrun_phrase phrase;
    uint64_t integer;
    double real;
} parrun_token;

/* The first token at or after `at`. After any mistake, that is the end. */
parrun_token parrun_token_read(parrun_verdict *verdict, const char *at);

/* Writes a word, a name or a text without its quotes and escapes, and a zero. Returns its length.
 */
size_t parrun_token_unquote(const parrun_token *token, char *to);

/* Whether `name` can be written without backquotes. */
bool parrun_is_plain_name(const char *name);

#endif
