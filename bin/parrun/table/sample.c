#include "table/sample.h"

#include "base/memory.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 1000,
    SAMPLE_CELLS = 8 * MAX_COLUMNS
};

/* Among equally common widths the later wins, since titles come first. Remarks count only at
 * the top, where one may be the header. */
static void find_width(sample_t *sample) {
    size_t widest = 0;
    for (size_t i = 0; i < sample->row_count; i++) {
        widest = sample->rows[i].count > widest ? sample->rows[i].count : widest;
    }
    size_t *tally = allocate(widest + 1, sizeof *tally);
    sample->width = 1;
    bool is_at_top = true;
    for (size_t i = 0; i < sample->row_count; i++) {
        is_at_top &= sample->rows[i].is_remark;
        size_t count = is_at_top || !sample->rows[i].is_remark ? sample->rows[i].count : 0;
        if (count > 1 && ++tally[count] >= sample->matches) {
            sample->width = count;
            sample->matches = tally[count];
        }
    }
    free(tally);
}

static void add_row(sample_t *sample, sample_row_t row) {
    row.is_comment = row.cells[0].length > 0 && row.cells[0].text[0] == '#';
    /* NumPy and gnuplot put the names in a comment. */
    if (sample->separator == ' ' && row.is_comment && row.cells[0].length == 1 && row.count > 1) {
        row.cells++;
        row.count--;
    }
    for (size_t i = 0; i < row.count; i++) {
        row.filled += row.cells[i].length > 0;
    }
    sample->rows[sample->row_count++] = row;
}

static bool has_number(const sample_row_t *row) {
    for (size_t column = 0; column < row->count; column++) {
        if (is_number(sample_cell_kind(row, column))) {
            return true;
        }
    }
    return false;
}

/* Whether a remark between these rows is sure to be a comment, and no header or row. */
static bool is_among_data(const sample_t *sample, const sample_row_t *above,
                          const sample_row_t *remark, const sample_row_t *below) {
    const bool may_be_row = sample->separator != ' ' && remark->count == above->count &&
                            !is_number(sample_cell_kind(above, 0));
    return !may_be_row && (below == NULL || (below->count == above->count && has_number(above)));
}

/* They would otherwise count as evidence for the separator, the width and the types. */
static void drop_comments(sample_t *sample) {
    const sample_row_t *above = NULL;
    const sample_row_t *end = sample->rows + sample->row_count;
    const sample_row_t *below = sample->rows;
    sample_row_t *to = sample->rows;
    for (const sample_row_t *row = sample->rows; row < end; row++) {
        while (below < end && (below <= row || below->is_remark)) {
            below++;
        }
        if (!row->is_remark || above == NULL ||
            !is_among_data(sample, above, row, below < end ? below : NULL)) {
            above = row->is_remark ? above : to;
            *to++ = *row;
        }
    }
    sample->row_count = (size_t)(to - sample->rows);
}

void sample_take(sample_t *sample, span_t text, char separator) {
    size_t room = text.length < SAMPLE_CELLS ? text.length + 1 : SAMPLE_CELLS;
    *sample = (sample_t){.separator = separator,
                         .rows = allocate_aligned(SAMPLE_ROWS * sizeof(sample_row_t)),
                         .text = copy_text(text),
                         .cells = allocate_aligned(room * sizeof(span_t))};
    splitter_t splitter;
    splitter_start(&splitter, sample->text, text.length, separator);
    span_t *cells = sample->cells;
    size_t paragraph = 0;
    row_extent_t extent;
    for (size_t start = 0, end;
         sample->row_count < SAMPLE_ROWS && split_row(&splitter, cells, 1, room, &extent);
         start = end) {
        end = (size_t)(splitter.at - sample->text);
        sample->is_too_wide = extent.count > MAX_COLUMNS;
        if (sample->is_too_wide || extent.count > room) {
            break;
        }
        if (extent.filled == 0) {
            paragraph++;
            continue;
        }
        add_row(sample,
                (sample_row_t){.cells = cells,
                               .count = extent.count,
                               .start = start,
                               .end = end,
                               .paragraph = paragraph,
                               .is_remark = starts_as_comment(sample->text + start, separator)});
        cells += extent.count;
        room -= extent.count;
    }
    drop_comments(sample);
    find_width(sample);
}

void sample_free(sample_t *sample) {
    free(sample->rows);
    free(sample->text);
    free(sample->cells);
}

cell_kind_t sample_cell_kind(const sample_row_t *row, size_t column) {
    cell_value_t unused;
    return column < row->count ? parse_cell(row->cells[column], MARK_UNKNOWN, &unused)
                               : CELL_MISSING;
}
