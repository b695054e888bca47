#include "table/sample.h"

#include "base/memory.h"

#include <string.h>

enum {
    SAMPLE_ROWS = 1000,
    SAMPLE_CELLS = 8 * MAX_COLUMNS
};

/* Among equally common widths the later wins, since titles come first. */
static void find_width(sample_t *sample) {
    size_t widest = 0;
    for (size_t i = 0; i < sample->row_count; i++) {
        widest = sample->rows[i].count > widest ? sample->rows[i].count : widest;
    }
    size_t *tally = allocate(widest + 1, sizeof *tally);
    sample->width = 1;
    for (size_t i = 0; i < sample->row_count; i++) {
        size_t count = sample->rows[i].count;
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
        add_row(sample, (sample_row_t){.cells = cells,
                                       .count = extent.count,
                                       .start = start,
                                       .end = end,
                                       .paragraph = paragraph});
        cells += extent.count;
        room -= extent.count;
    }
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
