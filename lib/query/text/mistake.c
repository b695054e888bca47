#include "query/text/mistake.h"

#include "core/object.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_SHOWN 64U

void parrun_blame(parrun_verdict *verdict, parrun_mistake_kind kind, parrun_phrase phrase,
                  const char *format, ...) {
    if (verdict->status != PARRUN_OK) {
        return;
    }
    verdict->status = PARRUN_BAD_QUERY;
    verdict->mistake = PARRUN_DESC(parrun_mistake, .kind = kind,
                                   .offset = (uint32_t)(phrase.start - verdict->text),
                                   .length = (uint32_t)phrase.length);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->mistake.message, sizeof verdict->mistake.message, format, arguments);
    va_end(arguments);
}

void parrun_blame_memory(parrun_verdict *verdict) {
    if (verdict->status == PARRUN_OK) {
        verdict->status = PARRUN_NO_MEMORY;
    }
}

parrun_status parrun_verdict_report(const parrun_verdict *verdict, parrun_mistake *mistake) {
    if (verdict->status == PARRUN_BAD_QUERY && mistake != NULL) {
        parrun_desc_write(mistake, &verdict->mistake, sizeof verdict->mistake);
    }
    return verdict->status;
}

bool parrun_phrase_is(parrun_phrase phrase, const char *word) {
    return strncmp(phrase.start, word, phrase.length) == 0 && word[phrase.length] == '\0';
}

int parrun_shown_length(parrun_phrase phrase) {
    size_t length = (size_t)parrun_min(phrase.length, MAX_SHOWN);
    /* Never half a UTF-8 character. */
    while (length > 0 && length < phrase.length && (phrase.start[length] & 0xC0) == 0x80) {
        length--;
    }
    return (int)length;
}

static bool same_letter(char a, char b) {
    const int small = a | 0x20;
    return a == b || (small == (b | 0x20) && small >= 'a' && small <= 'z');
}

/* The insertions, deletions, changes and swaps of neighbours between two words, case aside. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t rows[3][MAX_SHOWN + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        const uint8_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            uint64_t best = i + j;
            if (i > 0 && j > 0) {
                best = parrun_min(parrun_min(above[j], row[j - 1]) + 1,
                                  above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = parrun_min(best, two_above[j - 2] + 1U);
            }
            row[j] = (uint8_t)best;
        }
    }
    return rows[a_length % 3][b_length];
}

static void offer(parrun_guess *guess, const char *word, size_t distance) {
    if (guess->nearest == NULL || distance < guess->distance) {
        guess->nearest = word;
        guess->distance = distance;
    }
}

void parrun_guess_consider(parrun_guess *guess, const char *word) {
    const parrun_phrase written = guess->written;
    const size_t length = strnlen(word, MAX_SHOWN + 1);
    if (written.length > MAX_SHOWN || length > MAX_SHOWN) {
        return;
    }
    const size_t distance = edit_distance(written.start, written.length, word, length);
    const bool is_part_of_word = written.length >= 3 && distance + written.length == length;
    if (2 * distance <= parrun_max(written.length, length) || is_part_of_word) {
        /* Of two words as near, the one that only has more letters is the likelier. */
        offer(guess, word, 2 * distance + !is_part_of_word);
    }
}

void parrun_guess_synonyms(parrun_guess *guess, const char *word, const char *synonyms) {
    while (*synonyms != '\0') {
        const size_t length = strcspn(synonyms, " ");
        if (length == guess->written.length &&
            memcmp(synonyms, guess->written.start, length) == 0) {
            offer(guess, word, 0);
        }
        synonyms += length + (synonyms[length] == ' ');
    }
}
