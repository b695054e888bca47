/* Splitting a table's text into rows and cells. Lines end in LF, CRLF or CR. A quote is special
 * only at the start of a cell. The separator ' ' stands for any run of spaces and tabs. */
#ifndef TABLE_SPLIT_H
#define TABLE_SPLIT_H

#include "base/text.h"

enum {
    /* The bytes after a text that split_usual_rows may read. */
    TEXT_PADDING = 64
};

typedef struct splitter {
    char *at, *end;
    char separator;
    bool has_blanks; /* anywhere */
    unsigned char classes[256];
    const char *problem; /* what is wrong with the cell at `at`, or NULL */
} splitter_t;

typedef struct row_extent {
    size_t count;  /* its cells */
    size_t filled; /* its cells up to the last that is not empty */
} row_extent_t;

/* Whether a line starts as a comment does. A byte follows its first, if only a zero. */
static inline bool starts_as_comment(const char *line, char separator) {
    return line[0] == '#' && separator != '#' &&
           (line[1] == ' ' || line[1] == '\r' || line[1] == '\n' || line[1] == '\0');
}

/* The text needs room for one more byte. Doubled quotes in it are undone in place. */
void splitter_start(splitter_t *splitter, char *text, size_t length, char separator);

/* Stores the next row's first `room` cells, `stride` apart, without their quotes or the blanks
 * around them. False at the end, or with a problem. */
bool split_row(splitter_t *splitter, span_t *cells, size_t stride, size_t room, row_extent_t *row);

/* The same, much faster, for rows of `width` cells, up to the first that may be blank, a comment or
 * at fault, or that has a line end or a quote within a cell. Returns their number, and may spoil
 * the next row's cells. */
size_t split_usual_rows(splitter_t *splitter, span_t *cells, size_t stride, size_t width);

/* The length of the whole rows in text that starts with a row and will go on; 0 if there is none.
 * It looks only at quotes, so that the parts can be split side by side. */
size_t whole_rows_length(span_t text, char separator);

/* The line ends in the text. */
size_t count_lines(span_t text);

#endif
