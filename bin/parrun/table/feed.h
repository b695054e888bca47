/* The text of an input that has been read and not yet used, as UTF-8. */
#ifndef TABLE_FEED_H
#define TABLE_FEED_H

#include "stream/input.h"

#include <iconv.h>

typedef struct feed {
    input_t *input;
    char *memory;
    size_t capacity;
    span_t text;
    uint64_t line;  /* on which the text starts */
    bool has_ended; /* nothing follows the text */

    const char *encoding; /* NULL if there is nothing to convert */
    iconv_t converter;
    char encoded[1 << 14];
    size_t encoded_count;
} feed_t;

bool encoding_exists(const char *encoding);

/* `encoding` is NULL, or one that exists. */
void feed_open(feed_t *feed, input_t *input, const char *encoding);
void feed_close(feed_t *feed);

/* Reads until the text is at least this long, or has ended. */
bool feed_fill(feed_t *feed, size_t length, fault_t *fault);

/* The same, but text that has to be read is put in the caller's `length` bytes if it can be. It
 * lies there until feed_keep. */
bool feed_fill_at(feed_t *feed, char *memory, size_t length, fault_t *fault);
void feed_keep(feed_t *feed);

/* Drops the start of the text, which does not end inside a CRLF. */
void feed_drop(feed_t *feed, size_t length);

/* Fails if text that starts on that line is not UTF-8. */
bool check_text(span_t text, uint64_t line, fault_t *fault);

#endif
