#include "query/text/token.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define MAX_DIGITS 400U
#define MAX_EXPONENT 100000L

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80) != 0;
}

/* A text pasted from a web page or a word processor may have these in place of spaces. */
static bool is_no_break_space(const char *at) {
    return strncmp(at, "\xC2\xA0", 2) == 0;
}

/* And these, of three bytes each, in place of signs. */
static const char *advice_on_typesetting(const char *at) {
    static const struct {
        const char *start, *ends, *advice;
    } signs[] = {{"\xE2\x80", "\x98\x99\x9C\x9D\x9E", "this is a curly quote: write \""},
                 {"\xE2\x80", "\x93\x94", "this is a dash: write -"},
                 {"\xE2\x88", "\x92", "this is a typeset minus: write -"},
                 {"\xE2\x89", "\xA0\xA4\xA5", "this is a typeset sign: write !=, <= or >="}};
    for (size_t i = 0; i < PARRUN_COUNT_OF(signs); i++) {
        if (strncmp(at, signs[i].start, 2) == 0 && at[2] != '\0' &&
            strchr(signs[i].ends, at[2]) != NULL) {
            return signs[i].advice;
        }
    }
    return NULL;
}

/* Names may hold dots, as in Sepal.Length. */
static size_t word_length(const char *at) {
    size_t length = 0;
    while ((is_letter(at[length]) || is_digit(at[length]) || at[length] == '.') &&
           !is_no_break_space(at + length) && advice_on_typesetting(at + length) == NULL) {
        length++;
    }
    return length;
}

bool parrun_is_plain_name(const char *name) {
    return is_letter(name[0]) && name[word_length(name)] == '\0';
}

static size_t exponent_length(const char *at) {
    if ((at[0] | 0x20) != 'e') {
        return 0;
    }
    const size_t prefix = at[1] == '+' || at[1] == '-' ? 2 : 1;
    const size_t digits = strspn(at + prefix, DIGITS);
    return digits > 0 ? prefix + digits : 0;
}

/* strtod's decimal point follows the locale, so it is given digits and an exponent alone. */
static double real_value(const char *at, size_t whole, size_t fraction, const char *exponent) {
    char plain[MAX_DIGITS + sizeof "e-9223372036854775808"];
    long power = exponent_length(exponent) > 0 ? strtol(exponent + 1, NULL, 10) : 0;
    power = power > MAX_EXPONENT ? MAX_EXPONENT : power < -MAX_EXPONENT ? -MAX_EXPONENT : power;
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, at, (int)fraction,
             at + whole + (fraction > 0), power - (long)fraction);
    return strtod(plain, NULL);
}

static parrun_token read_number(parrun_verdict *verdict, const char *at) {
    const bool is_hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
    char *end = NULL;
    errno = 0;
    parrun_token token = {.kind = PARRUN_TOKEN_INTEGER,
                          .integer = strtoull(at, &end, is_hexadecimal ? 16 : 10)};
    const bool overflows = errno == ERANGE;
    size_t length = (size_t)(end - at);
    bool is_too_long = overflows;
    if (!is_hexadecimal && (overflows || *end == '.' || exponent_length(end) > 0)) {
        const size_t whole = length;
        const size_t fraction = *end == '.' ? strspn(end + 1, DIGITS) : 0;
        length += fraction + (*end == '.');
        is_too_long = whole + fraction > MAX_DIGITS;
        token.kind = PARRUN_TOKEN_REAL;
        token.real = is_too_long ? 0 : real_value(at, whole, fraction, at + length);
        length += exponent_length(at + length);
    }
    token.phrase = (parrun_phrase){at, length + word_length(at + length)};
    if (token.phrase.length > length) {
        parrun_blame(verdict, PARRUN_MISTAKE_SYNTAX, token.phrase,
                     "'%.*s' is not a number: multiply with *, or put a column's name in "
                     "`backquotes`",
                     PARRUN_SHOWN(token.phrase));
    } else if (is_too_long) {
        parrun_blame(verdict, PARRUN_MISTAKE_SYNTAX, token.phrase,
                     "the number has too many digits");
    }
    return token;
}

/* A backslash escapes only the quote and itself, so that "C:\data" means what it says. */
static bool is_escape(const char *at, char quote) {
    return at[0] == '\\' && (at[1] == quote || at[1] == '\\');
}

static parrun_token read_quoted(parrun_verdict *verdict, const char *at) {
    size_t length = 1;
    while (at[length] != at[0] && at[length] != '\0') {
        length += is_escape(at + length, at[0]) ? 2 : 1;
    }
    if (at[length] == '\0') {
        parrun_blame(verdict, PARRUN_MISTAKE_SYNTAX, (parrun_phrase){at, 1},
                     "this %c is never closed", at[0]);
    }
    return (parrun_token){.kind = at[0] == '`' ? PARRUN_TOKEN_QUOTED_NAME : PARRUN_TOKEN_TEXT,
                          .phrase = {at, length + 1}};
}

static parrun_token read_sign(const char *at) {
    static const char pairs[][3] = {"<=", ">=", "==", "!=", "&&", "||", "<<",
                                    ">>", "**", "<>", "=<", "=>", "//"};
    size_t length = 1;
    for (size_t i = 0; i < PARRUN_COUNT_OF(pairs); i++) {
        length = strncmp(at, pairs[i], 2) == 0 ? 2 : length;
    }
    return (parrun_token){.kind = PARRUN_TOKEN_SIGN, .phrase = {at, length}};
}

parrun_token parrun_token_read(parrun_verdict *verdict, const char *at) {
    for (at += strspn(at, " \t\r\n"); is_no_break_space(at); at += strspn(at, " \t\r\n")) {
        at += 2;
    }
    const parrun_token end = {.kind = PARRUN_TOKEN_END, .phrase = {at, 0}};
    parrun_token token = end;
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        token = read_number(verdict, at);
    } else if (advice_on_typesetting(at) != NULL) {
        parrun_blame(verdict, PARRUN_MISTAKE_SYNTAX, (parrun_phrase){at, 3}, "%s",
                     advice_on_typesetting(at));
    } else if (is_letter(at[0])) {
        token = (parrun_token){.kind = PARRUN_TOKEN_WORD, .phrase = {at, word_length(at)}};
    } else if (at[0] == '"' || at[0] == '\'' || at[0] == '`') {
        token = read_quoted(verdict, at);
    } else if (at[0] != '\0') {
        token = read_sign(at);
    }
    return verdict->status == PARRUN_OK ? token : end;
}

size_t parrun_token_unquote(const parrun_token *token, char *to) {
    const parrun_phrase phrase = token->phrase;
    const size_t quotes = token->kind != PARRUN_TOKEN_WORD;
    size_t length = 0;
    for (size_t i = quotes; i < phrase.length - quotes; i++) {
        i += is_escape(phrase.start + i, phrase.start[0]);
        to[length++] = phrase.start[i];
    }
    to[length] = '\0';
    return length;
}
