/* CSV, TSV and columns of text. One thread at a time cuts off whole rows, and all split them. */
#include "formats/format.h"

#include "base/memory.h"
#include "table/cells.h"
#include "table/feed.h"
#include "table/split.h"

#include <inttypes.h>
#include <string.h>

enum {
    SAMPLE_BYTES = 1 << 20,
    LONGEST_ROW_MIB = 8,
    LONGEST_ROW = LONGEST_ROW_MIB << 20,
    /* Cells take up to eight times the room of their text, whatever the backend. */
    TEXT_PIECE_BYTES = 256 << 10
};

typedef struct text_reader {
    source_t source;
    feed_t feed;
    dialect_t dialect;
    bool is_quiet;
} text_reader_t;

/* Finds the whole rows in about `wanted` bytes, or in more if there is none. */
static bool find_rows(feed_t *feed, size_t wanted, char separator, span_t *rows, fault_t *fault) {
    for (;; wanted *= 2) {
        if (!feed_fill(feed, wanted + 1, fault)) {
            return false;
        }
        *rows = feed->text;
        if (rows->length <= wanted) {
            return true;
        }
        span_t start = {rows->text, wanted};
        rows->length = whole_rows_length(start, separator);
        if (rows->length > 0) {
            return true;
        }
        if (wanted >= LONGEST_ROW) {
            /* Zero bytes mean that it is no text at all, which is the likelier cause. */
            return check_text(
                       (span_t){start.text, strnlen(start.text, wanted) < wanted ? wanted : 0},
                       feed->line, fault) &&
                   FAIL(fault, "line %" PRIu64 ": the row is longer than %d MiB%s", feed->line,
                        LONGEST_ROW_MIB,
                        memchr(start.text, '"', wanted) ? ", or a quote is never closed" : "");
        }
    }
}

/* Only one thread at a time does this, so the text is read straight into the piece's memory. */
static bool claim_rows(source_t *self, piece_t *piece) {
    text_reader_t *reader = (text_reader_t *)self;
    feed_t *feed = &reader->feed;
    const size_t usual = feed->has_ended && feed->text.length <= TEXT_PIECE_BYTES
                             ? feed->text.length
                             : TEXT_PIECE_BYTES + 1;
    char *memory = piece_scratch(piece, usual + TEXT_PADDING);
    span_t rows;
    if (!feed_fill_at(feed, memory, usual, &piece->fault) ||
        !find_rows(feed, TEXT_PIECE_BYTES, reader->dialect.separator, &rows, &piece->fault)) {
        return false;
    }
    piece->first_line = feed->line;
    piece->text = rows.length <= usual ? memory : piece_scratch(piece, rows.length + TEXT_PADDING);
    piece->text_length = rows.length;
    feed_drop(feed, rows.length);
    if (rows.text == memory) {
        feed_keep(feed);
    } else {
        memcpy(piece->text, rows.text, rows.length);
    }
    memset(piece->text + rows.length, 0, TEXT_PADDING);
    piece->text_lines = (size_t)(feed->line - piece->first_line);
    piece->is_last = feed->has_ended && feed->text.length == 0;
    return true;
}

/* A line that starts with "# " is a comment, unless it may be a row whose first cell is such text.
 */
static bool is_comment(const text_reader_t *reader, const char *line, row_extent_t row) {
    const layout_t *layout = &reader->source.layout;
    return starts_as_comment(line, reader->dialect.separator) &&
           (reader->dialect.separator == ' ' || row.count < layout->field_count ||
            row.filled > layout->field_count || layout->fields[0].type != PARRUN_TEXT);
}

/* In a table of one column, "" is a missing cell. */
static bool is_blank_row(const layout_t *layout, const char *line, row_extent_t row) {
    return row.filled == 0 && (layout->field_count > 1 || line[0] != '"');
}

static bool refuse_row(const text_reader_t *reader, piece_t *piece, const char *line,
                       row_extent_t row) {
    const size_t width = reader->source.layout.field_count;
    const char last = piece->text[piece->text_length - 1];
    const bool is_cut =
        row.count < width && last != '\n' && last != '\r' &&
        count_lines((span_t){line, piece->text_length - (size_t)(line - piece->text)}) == 0;
    return FAIL(
        &piece->fault, "line %" PRIu64 " %shas %zu cell%s, and %s %zu (read with %s%s)",
        line_of(piece, line), is_cut ? "is cut short: it " : "", row.count, plural(row.count),
        reader->dialect.starts_with_header ? "the header has" : "other rows have", width,
        separator_name(reader->dialect.separator), is_cut ? "" : "; see --separator and --skip");
}

/* A spreadsheet often ends with its totals, but a row may as well be called so. */
static void note_total(const text_reader_t *reader, const piece_t *piece) {
    static const char *const labels[] = {"total", "totals", "total:", "grand total"};
    if (reader->is_quiet || piece->rows == 0 || reader->source.layout.field_count == 1) {
        return;
    }
    const span_t label = piece->columns[0].cells[piece->rows - 1];
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (span_equals_in_any_case(label, labels[i])) {
            report(reader->feed.input->name,
                   "the last row, '%.*s', is read as data: if it holds totals, filter it out",
                   (int)label.length, label.text);
        }
    }
}

static bool split_rows(source_t *self, piece_t *piece) {
    const text_reader_t *reader = (text_reader_t *)self;
    const layout_t *layout = &self->layout;
    const size_t width = layout->field_count;
    const span_t text = {piece->text, piece->text_length};
    if (!check_text(text, piece->first_line, &piece->fault)) {
        return false;
    }
    /* A row takes a byte for each cell, and one more row is split than is kept. */
    const size_t lines = piece->text_lines;
    const size_t room = (lines < text.length / width ? lines : text.length / width) + 2;
    span_t *cells = piece_scratch(piece, room * width * sizeof(span_t));
    piece->columns = piece_scratch(piece, width * sizeof(column_t));
    for (size_t i = 0; i < width; i++) {
        piece->columns[i] = (column_t){.cells = cells + i * room};
    }

    splitter_t splitter;
    splitter_start(&splitter, piece->text, text.length, reader->dialect.separator);
    for (;;) {
        piece->rows += split_usual_rows(&splitter, cells + piece->rows, room, width);
        const char *line = splitter.at;
        row_extent_t row;
        if (!split_row(&splitter, cells + piece->rows, room, width, &row)) {
            break;
        }
        if (is_blank_row(layout, line, row) || is_comment(reader, line, row)) {
            continue;
        }
        if (row.count < width || row.filled > width) {
            return refuse_row(reader, piece, line, row);
        }
        piece->rows++;
    }
    if (piece->is_last || piece->ends_input) {
        note_total(reader, piece);
    }
    return splitter.problem == NULL || FAIL(&piece->fault, "line %" PRIu64 ": %s",
                                            line_of(piece, splitter.at), splitter.problem);
}

static void close_reader(source_t *self) {
    feed_close(&((text_reader_t *)self)->feed);
    dialect_free_fields(&self->layout);
    free(self);
}

static size_t first_line_length(span_t text) {
    size_t length = 0;
    while (length < text.length && text.text[length] != '\n' && text.text[length] != '\r') {
        length++;
    }
    length += length + 1 < text.length && memcmp(text.text + length, "\r\n", 2) == 0;
    return length < text.length ? length + 1 : length;
}

static bool skip_preamble(feed_t *feed, uint64_t lines, fault_t *fault) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = sizeof byte_order_mark - 1;
    if (!feed_fill(feed, mark_length, fault)) {
        return false;
    }
    if (feed->text.length >= mark_length &&
        memcmp(feed->text.text, byte_order_mark, mark_length) == 0) {
        feed_drop(feed, mark_length);
    }
    while (feed->line <= lines && !(feed->has_ended && feed->text.length == 0)) {
        /* A line that reaches the end of the text may go on, if only with the LF of a CRLF. */
        size_t length = first_line_length(feed->text);
        if (length < feed->text.length || feed->has_ended) {
            feed_drop(feed, length);
        } else if (length > LONGEST_ROW) {
            return FAIL(fault, "line %" PRIu64 " is longer than %d MiB", feed->line,
                        LONGEST_ROW_MIB);
        } else if (!feed_fill(feed, length + SAMPLE_BYTES, fault)) {
            return false;
        }
    }
    return true;
}

static bool read_head(text_reader_t *reader, bool prefers_tabs, fault_t *fault) {
    feed_t *feed = &reader->feed;
    dialect_t *dialect = &reader->dialect;
    span_t sample;
    if (!skip_preamble(feed, dialect->skipped_lines, fault) ||
        !find_rows(feed, SAMPLE_BYTES, dialect->separator, &sample, fault) ||
        !check_text(sample, feed->line, fault)) {
        return false;
    }
    if (prefers_tabs && !dialect->has_separator && memchr(sample.text, '\t', sample.length)) {
        dialect->has_separator = true;
        dialect->separator = '\t';
    }
    size_t body;
    if (!dialect_settle(dialect, sample, &reader->source.layout, &body, fault)) {
        return false;
    }
    feed_drop(feed, body);
    snprintf(reader->source.description, sizeof reader->source.description,
             "text with %s, %s header, data from line %" PRIu64, separator_name(dialect->separator),
             dialect->starts_with_header ? "a" : "no", feed->line);
    return true;
}

static bool open_reader(input_t *input, const reading_t *reading, bool prefers_tabs,
                        source_t **source, fault_t *fault) {
    text_reader_t *reader = allocate(1, sizeof *reader);
    reader->source.claim = claim_rows;
    reader->source.load = split_rows;
    reader->source.close = close_reader;
    reader->dialect = reading->dialect;
    reader->is_quiet = reading->is_quiet;
    feed_open(&reader->feed, input, reading->encoding);
    if (!read_head(reader, prefers_tabs, fault)) {
        close_reader(&reader->source);
        return false;
    }
    if (input->position == 0 && notes_heads(reading)) {
        report(input->name, "is empty");
    }
    *source = &reader->source;
    return true;
}

bool text_read(input_t *input, const reading_t *reading, source_t **source, fault_t *fault) {
    return open_reader(input, reading, false, source, fault);
}

bool tsv_read(input_t *input, const reading_t *reading, source_t **source, fault_t *fault) {
    return open_reader(input, reading, true, source, fault);
}
