#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 32
};

span_t span_of(const char *text) {
    return (span_t){text, strlen(text)};
}

bool span_equals(span_t a, span_t b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

bool span_equals_in_any_case(span_t a, const char *b) {
    return a.length == strlen(b) && strncasecmp(a.text, b, a.length) == 0;
}

bool read_count(const char **at, uint64_t *count) {
    const char *start = *at;
    for (*count = 0; is_digit(**at); ++*at) {
        uint64_t digit = (uint64_t)(**at - '0');
        if (*count > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *count = *count * 10 + digit;
    }
    return *at != start;
}

size_t character_size(span_t text) {
    const unsigned char *bytes = (const unsigned char *)text.text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > text.length) {
        return 0;
    }
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    /* Overlong forms, surrogates, and what lies past U+10FFFF. */
    unsigned lead = (unsigned)bytes[0] << 8 | bytes[1];
    bool is_barred = (lead >= 0xE080 && lead < 0xE0A0) || (lead >= 0xEDA0 && lead < 0xEE00) ||
                     (lead >= 0xF080 && lead < 0xF090) || lead >= 0xF490;
    return is_barred ? 0 : size;
}

size_t valid_text_length(span_t text) {
    const uint64_t ones = 0x0101010101010101;
    size_t at = 0;
    while (at < text.length) {
        uint64_t word = 0;
        if (text.length - at >= sizeof word) {
            memcpy(&word, text.text + at, sizeof word);
        }
        /* Eight bytes from 1 to 127 pass at once. */
        size_t size = ((word | (word - ones)) & ones << 7) == 0
                          ? sizeof word
                          : character_size((span_t){text.text + at, text.length - at});
        if (size == 0 || text.text[at] == '\0') {
            break;
        }
        at += size;
    }
    return at;
}

static bool is_control(const char *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] < 0x20 || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

void put_harmless(span_t text, FILE *stream) {
    while (text.length > 0) {
        size_t size = character_size(text);
        if (size == 0 || is_control(text.text)) {
            fprintf(stream, "\\x%02x", (unsigned char)text.text[0]);
            size = 1;
        } else {
            fwrite(text.text, 1, size, stream);
        }
        text.text += size;
        text.length -= size;
    }
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The insertions, deletions, changes and swaps of neighbours that turn one word into the other. */
static size_t edit_distance(span_t a, span_t b) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a.text[i - 1]) != b.text[j - 1];
            cost[i][j] =
                least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a.text[i - 1] == b.text[j - 2] &&
                a.text[i - 2] == b.text[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.length][b.length];
}

void suggestion_offer(suggestion_t *search, const char *candidate) {
    span_t right = span_of(candidate);
    if (search->word.length > LONGEST_WORD || right.length > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(search->word, right);
    size_t shared = least(search->word.length, right.length);
    bool is_near = distance <= (right.length + 1) / 3 ||
                   (shared >= 3 && strncasecmp(search->word.text, candidate, shared) == 0);
    if (is_near && (search->hint[0] == '\0' || distance < search->distance)) {
        search->distance = distance;
        snprintf(search->hint, sizeof search->hint, "; did you mean '%s'?", candidate);
    }
}
