/* Which character separates a table's cells. */
#include "table/sample.h"

#include <string.h>

/* Whether it splits at least half of the rows from `first` on. Remarks need not split. */
static bool splits_half(const sample_t *sample, size_t first) {
    size_t split = 0;
    size_t whole = 0;
    for (size_t i = first; i < sample->row_count; i++) {
        split += sample->rows[i].count > 1;
        whole += sample->rows[i].count == 1 && !sample->rows[i].is_remark;
    }
    return split > 0 && split >= whole;
}

/* How well the separator explains the text; 0 if it does not. Titles may outnumber a short table's
 * rows, so the lower half also counts alone. */
static size_t score(span_t text, char separator) {
    if (memchr(text.text, separator, text.length) == NULL) {
        return 0;
    }
    sample_t sample;
    sample_take(&sample, text, separator);
    bool splits = splits_half(&sample, 0) || splits_half(&sample, sample.row_count / 2);
    size_t score = sample.is_too_wide ? SIZE_MAX : splits ? sample.matches : 0;
    sample_free(&sample);
    return score;
}

static bool has_comma(span_t cell) {
    return memchr(cell.text, ',', cell.length) != NULL;
}

static bool commas_are_in_numbers(const sample_t *sample) {
    for (size_t i = 0; i < sample->row_count; i++) {
        const sample_row_t *row = &sample->rows[i];
        for (size_t j = 0; j < row->count; j++) {
            if (has_comma(row->cells[j]) && !is_number(sample_cell_kind(row, j))) {
                return false;
            }
        }
    }
    return true;
}

static bool has_row_without_comma(const sample_t *sample) {
    for (size_t i = 0; i < sample->row_count; i++) {
        if (!has_comma(sample->rows[i].cells[0])) {
            return true;
        }
    }
    return false;
}

/* Spaces also occur within a lone column's texts, so they must set some numbers apart. */
static bool has_spaced_numbers(const sample_t *sample) {
    size_t first = sample->row_count / 2;
    size_t rows = 0;
    for (size_t i = first; i < sample->row_count; i++) {
        const sample_row_t *row = &sample->rows[i];
        bool has_number = false;
        for (size_t j = 0; row->count > 1 && j < row->count && !has_number; j++) {
            has_number = is_number(sample_cell_kind(row, j));
        }
        rows += has_number;
    }
    return sample->is_too_wide || (rows > 0 && 2 * rows >= sample->row_count - first);
}

/* Decides between commas, spaces and a single column, where a comma may be a decimal one. */
static char weigh_spaces(span_t text, bool commas_split, decimal_mark_t mark) {
    sample_t spaced;
    sample_take(&spaced, text, ' ');
    char separator = has_spaced_numbers(&spaced) ? ' ' : NO_SEPARATOR;
    if (commas_split) {
        bool are_decimal =
            commas_are_in_numbers(&spaced) &&
            (separator == ' ' || mark == MARK_COMMA || has_row_without_comma(&spaced));
        if (!are_decimal) {
            separator = ',';
        }
    }
    sample_free(&spaced);
    return separator;
}

char guess_separator(span_t text, decimal_mark_t mark) {
    size_t tabs = score(text, '\t');
    size_t semicolons = score(text, ';');
    size_t commas = score(text, ',');
    if (tabs > 0 && tabs >= semicolons && tabs >= commas) {
        return '\t';
    }
    if (semicolons > 0 && semicolons >= commas) {
        return ';';
    }
    if (score(text, '|') > commas) {
        return '|';
    }
    return weigh_spaces(text, commas > 0, mark);
}
