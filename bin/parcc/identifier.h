/* Turning the user's names into C. */
#ifndef PARCC_IDENTIFIER_H
#define PARCC_IDENTIFIER_H

#include "util.h"

/* The text with underscores for what an identifier cannot hold. */
const char *identifier_from(const char *text);

/* An identifier that is no keyword of C or C++ and is not in `taken`, to which it is added. */
const char *unique_identifier(strings *taken, const char *text);

/* A string literal. */
const char *quoted(const char *text);

#endif
