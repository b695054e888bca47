/* Reporting what is wrong with a query's text. */
#ifndef PARRUN_QUERY_MISTAKE_H
#define PARRUN_QUERY_MISTAKE_H

#include "port/util.h"

#include <parrun/query.h>
#include <stdbool.h>

/* Part of the text. */
typedef struct parrun_phrase {
    const char *start;
    size_t length;
} parrun_phrase;

/* The first thing that went wrong while a text was read. Later ones follow from it. */
typedef struct parrun_verdict {
    const char *text;
    parrun_status status;
    parrun_mistake mistake;
} parrun_verdict;

void parrun_blame(parrun_verdict *verdict, parrun_mistake_kind kind, parrun_phrase phrase,
                  const char *format, ...) PARRUN_PRINTF(4, 5);
void parrun_blame_memory(parrun_verdict *verdict);

/* Returns the status, and with a mistake fills the caller's struct, which may be NULL. */
parrun_status parrun_verdict_report(const parrun_verdict *verdict, parrun_mistake *mistake);

bool parrun_phrase_is(parrun_phrase phrase, const char *word);

/* The arguments of a "%.*s" that shows as much of a phrase as suits a message. */
#define PARRUN_SHOWN(phrase) parrun_shown_length(phrase), (phrase).start
int parrun_shown_length(parrun_phrase phrase);

/* A search for the word that the writer of `written` most likely meant. */
typedef struct parrun_guess {
    parrun_phrase written;
    const char *nearest; /* NULL while no word has been near enough */
    size_t distance;
} parrun_guess;

void parrun_guess_consider(parrun_guess *guess, const char *word);

/* Considers `word` if the written one is among `synonyms`, which spaces separate. */
void parrun_guess_synonyms(parrun_guess *guess, const char *word, const char *synonyms);

#endif
