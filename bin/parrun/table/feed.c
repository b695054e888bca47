#include "table/feed.h"

#include "base/memory.h"
#include "table/split.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    /* No encoding's byte turns into more than this many of UTF-8. */
    MOST_GROWTH = 16
};

bool encoding_exists(const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    return (intptr_t)converter != -1 && iconv_close(converter) == 0;
}

void feed_open(feed_t *feed, input_t *input, const char *encoding) {
    *feed = (feed_t){.input = input, .text = {"", 0}, .line = 1, .encoding = encoding};
    if (encoding != NULL) {
        feed->converter = iconv_open("UTF-8", encoding);
    }
}

void feed_close(feed_t *feed) {
    if (feed->encoding != NULL) {
        iconv_close(feed->converter);
    }
    free(feed->memory);
}

/* Returns the end of the text, with room for this much more. */
static char *make_room(feed_t *feed, size_t size) {
    if (feed->memory == NULL || feed->capacity < feed->text.length + size) {
        feed->capacity = 2 * feed->text.length + size + 1;
        char *larger = memcpy(reallocate(NULL, feed->capacity), feed->text.text, feed->text.length);
        free(feed->memory);
        feed->memory = larger;
    } else if (feed->text.text != feed->memory) {
        memmove(feed->memory, feed->text.text, feed->text.length);
    }
    feed->text.text = feed->memory;
    return feed->memory + feed->text.length;
}

/* `end` is that of the text. */
static bool read_plain(feed_t *feed, char *end, size_t size, fault_t *fault) {
    size_t got;
    if (!input_read(feed->input, end, size, &got, fault)) {
        return false;
    }
    feed->text.length += got;
    feed->has_ended = got < size;
    return true;
}

static bool read_encoded(feed_t *feed, fault_t *fault) {
    const size_t wanted = sizeof feed->encoded - feed->encoded_count;
    size_t got;
    if (!input_read(feed->input, feed->encoded + feed->encoded_count, wanted, &got, fault)) {
        return false;
    }
    feed->encoded_count += got;
    feed->has_ended = got < wanted;

    char *from = feed->encoded;
    size_t room = MOST_GROWTH * sizeof feed->encoded;
    char *to = make_room(feed, room);
    size_t outcome = iconv(feed->converter, &from, &feed->encoded_count, &to, &room);
    feed->text.length = (size_t)(to - feed->memory);
    if (outcome == (size_t)-1 && (errno != EINVAL || feed->has_ended)) {
        return FAIL(fault, "line %" PRIu64 " is %s %s text", feed->line + count_lines(feed->text),
                    errno == EINVAL ? "cut short within a character of its" : "not",
                    feed->encoding);
    }
    memmove(feed->encoded, from, feed->encoded_count);
    return true;
}

bool feed_fill(feed_t *feed, size_t length, fault_t *fault) {
    while (feed->text.length < length && !feed->has_ended) {
        const size_t size = length - feed->text.length;
        if (feed->encoding != NULL ? !read_encoded(feed, fault)
                                   : !read_plain(feed, make_room(feed, size), size, fault)) {
            return false;
        }
    }
    return true;
}

bool feed_fill_at(feed_t *feed, char *memory, size_t length, fault_t *fault) {
    if (feed->encoding != NULL || feed->text.length >= length || feed->has_ended) {
        return feed_fill(feed, length, fault);
    }
    feed->text.text = memcpy(memory, feed->text.text, feed->text.length);
    return read_plain(feed, memory + feed->text.length, length - feed->text.length, fault);
}

void feed_keep(feed_t *feed) {
    make_room(feed, 0);
}

void feed_drop(feed_t *feed, size_t length) {
    feed->line += count_lines((span_t){feed->text.text, length});
    feed->text = (span_t){feed->text.text + length, feed->text.length - length};
}

bool check_text(span_t text, uint64_t line, fault_t *fault) {
    size_t valid = valid_text_length(text);
    return valid == text.length ||
           FAIL(fault,
                "line %" PRIu64 " is not UTF-8 text (byte 0x%02x): name its encoding, as in "
                "--encoding windows-1252 or --encoding utf-16, or give --type for raw numbers",
                line + count_lines((span_t){text.text, valid}), (unsigned char)text.text[valid]);
}
