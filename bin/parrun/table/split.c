#include "table/split.h"

#include <string.h>

enum {
    BLANK = 1 << 0,
    ENDS_CELL = 1 << 1,
    ENDS_LINE = 1 << 2
};

static bool is_blank(char c, char separator) {
    return c == ' ' || (c == '\t' && separator != '\t');
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool has_class(const splitter_t *splitter, char c, unsigned char mask) {
    return (splitter->classes[(unsigned char)c] & mask) != 0;
}

void splitter_start(splitter_t *splitter, char *text, size_t length, char separator) {
    *splitter = (splitter_t){.at = text, .end = text + length, .separator = separator};
    splitter->has_blanks = memchr(text, ' ', length) != NULL ||
                           (separator != '\t' && memchr(text, '\t', length) != NULL);
    /* This ends every scan, so none has to watch for the end. */
    text[length] = '\n';
    splitter->classes['\n'] = splitter->classes['\r'] = ENDS_CELL | ENDS_LINE;
    splitter->classes[' '] = BLANK;
    splitter->classes['\t'] = separator == '\t' ? 0 : separator == ' ' ? BLANK | ENDS_CELL : BLANK;
    splitter->classes[(unsigned char)separator] |= ENDS_CELL;
}

static char *skip_blanks(const splitter_t *splitter, char *at) {
    while (has_class(splitter, *at, BLANK)) {
        at++;
    }
    return at;
}

static char *find_cell_end(const splitter_t *splitter, char *at) {
    while (!has_class(splitter, *at, ENDS_CELL)) {
        at++;
    }
    return at;
}

/* The offset of the quote that closes the one at the start; 0 if there is none. */
static size_t find_closing_quote(span_t text) {
    for (size_t at = 1; at < text.length; at += 2) {
        const char *quote = memchr(text.text + at, '"', text.length - at);
        if (quote == NULL) {
            break;
        }
        at = (size_t)(quote - text.text);
        if (at + 1 == text.length || quote[1] != '"') {
            return at;
        }
    }
    return 0;
}

static span_t undouble_quotes(char *text, size_t length) {
    if (memchr(text, '"', length) == NULL) {
        return (span_t){text, length};
    }
    size_t kept = 0;
    for (size_t at = 0; at < length; at += text[kept++] == '"' ? 2 : 1) {
        text[kept] = text[at];
    }
    /* Stale line ends would be counted twice. */
    memset(text + kept, ' ', length - kept);
    return (span_t){text, kept};
}

static char *split_plain(const splitter_t *splitter, char *start, span_t *cell) {
    char *end = find_cell_end(splitter, start);
    const char *last = end;
    while (last > start && has_class(splitter, last[-1], BLANK)) {
        last--;
    }
    *cell = (span_t){start, (size_t)(last - start)};
    return end;
}

/* Returns the cell's end, or NULL with a problem. */
static char *split_quoted(splitter_t *splitter, char *start, span_t *cell) {
    size_t closing = find_closing_quote((span_t){start, (size_t)(splitter->end - start)});
    if (closing > 0) {
        char *after = start + closing + 1;
        char *end = splitter->separator == ' ' ? after : skip_blanks(splitter, after);
        if (has_class(splitter, *end, ENDS_CELL)) {
            *cell = undouble_quotes(start + 1, closing - 1);
            return end;
        }
        /* The quotes are part of a text such as: "Hello" she said. */
        if (find_cell_end(splitter, start) >= after) {
            return split_plain(splitter, start, cell);
        }
    }
    splitter->at = start;
    splitter->problem = closing > 0 ? "a quote opens a cell, and the next one does not end it"
                                    : "a quote opens a cell and is never closed";
    return NULL;
}

/* Between spaces such a line is never a row, so its quotes need not pair up. */
static bool is_sure_comment(const char *line, char separator) {
    return separator == ' ' && starts_as_comment(line, separator);
}

/* Whether the quote at `start` opens a cell that ends on its line, as a name in a header does. */
static bool quotes_a_name(const splitter_t *splitter, const char *start) {
    const char *at = start + 1;
    while (!is_line_end(*at) && (*at != '"' || at[1] == '"')) {
        at += *at == '"' ? 2 : 1;
    }
    return *at == '"' && has_class(splitter, at[1], ENDS_CELL);
}

bool split_row(splitter_t *splitter, span_t *cells, size_t stride, size_t room, row_extent_t *row) {
    char *at = splitter->at;
    if (at >= splitter->end) {
        return false;
    }
    const bool is_comment = is_sure_comment(at, splitter->separator);
    size_t count = 0;
    size_t filled = 0;
    for (;; at++) {
        span_t cell;
        at = skip_blanks(splitter, at);
        const bool is_quoted = *at == '"' && (!is_comment || quotes_a_name(splitter, at));
        at = is_quoted ? split_quoted(splitter, at, &cell) : split_plain(splitter, at, &cell);
        if (at == NULL) {
            return false;
        }
        if (count < room) {
            cells[count * stride] = cell;
        }
        count++;
        filled = cell.length > 0 ? count : filled;
        if (splitter->separator == ' ' && has_class(splitter, *at, BLANK)) {
            char *next = skip_blanks(splitter, at);
            at = has_class(splitter, *next, ENDS_LINE) ? next : at;
        }
        if (has_class(splitter, *at, ENDS_LINE)) {
            break;
        }
    }
    at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    splitter->at = at < splitter->end ? at : splitter->end;
    *row = (row_extent_t){count, filled};
    return true;
}

static bool starts_cell(span_t text, size_t at, char separator) {
    for (; at > 0 && is_blank(text.text[at - 1], separator); at--) {
        if (separator == ' ') {
            return true;
        }
    }
    return at == 0 || text.text[at - 1] == separator || is_line_end(text.text[at - 1]);
}

size_t whole_rows_length(span_t text, char separator) {
    /* A last CR may be half of a CRLF. */
    text.length -= text.length > 0 && text.text[text.length - 1] == '\r';
    size_t length = 0;
    for (size_t at = 0; at < text.length;) {
        const char *found = memchr(text.text + at, '"', text.length - at);
        size_t quote = found != NULL ? (size_t)(found - text.text) : text.length;
        size_t end = quote;
        while (end > at && !is_line_end(text.text[end - 1])) {
            end--;
        }
        length = end > at ? end : length;
        at = quote + 1;
        if (found != NULL && starts_cell(text, quote, separator) &&
            !is_sure_comment(text.text + length, separator)) {
            size_t closing = find_closing_quote((span_t){found, text.length - quote});
            at = closing > 0 ? at + closing : text.length;
        }
    }
    return length;
}

static unsigned char ends_line(char c, char next) {
    return (unsigned char)((c == '\n') | ((c == '\r') & (next != '\n')));
}

size_t count_lines(span_t text) {
    /* Compilers turn a loop of fixed length into vector code. */
    enum {
        RUN = 128
    };
    size_t count = 0;
    size_t at = 0;
    for (; at + RUN < text.length; at += RUN) {
        const char *run = text.text + at;
        unsigned char in_run = 0;
        for (size_t i = 0; i < RUN; i++) {
            in_run = (unsigned char)(in_run + ends_line(run[i], run[i + 1]));
        }
        count += in_run;
    }
    for (; at + 1 < text.length; at++) {
        count += ends_line(text.text[at], text.text[at + 1]);
    }
    return count + (at < text.length && is_line_end(text.text[at]));
}
