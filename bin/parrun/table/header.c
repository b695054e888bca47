/* Which row names a table's columns. Rows above it are dropped, so where there is doubt the
 * earlier row is taken: then a wrong guess ends in a message, and loses no data. */
#include "table/sample.h"

#include "base/memory.h"

#include <ctype.h>

enum {
    FIRST_YEAR = 1800,
    LAST_YEAR = 2200
};

/* What the sample's lower half, which is surely data, looks like. */
typedef struct body {
    const sample_t *sample;
    bool *is_numeric; /* for each column */
    bool has_numbers;
    size_t filled; /* the most cells that a row fills */
} body_t;

static bool is_numeric_column(const sample_t *sample, size_t column) {
    size_t numbers = 0;
    size_t texts = 0;
    /* The upper half is asked only while the lower has nothing to say. */
    for (size_t i = sample->row_count; i-- > 0;) {
        if (i < sample->row_count / 2 && numbers + texts > 0) {
            break;
        }
        cell_kind_t kind = sample_cell_kind(&sample->rows[i], column);
        numbers += is_number(kind);
        texts += kind == CELL_TEXT;
    }
    return numbers > 0 && numbers >= texts;
}

static body_t study_body(const sample_t *sample) {
    body_t body = {.sample = sample, .is_numeric = allocate(sample->width, sizeof(bool))};
    for (size_t column = 0; column < sample->width; column++) {
        body.is_numeric[column] = is_numeric_column(sample, column);
        body.has_numbers |= body.is_numeric[column];
    }
    for (size_t i = sample->row_count / 2; i < sample->row_count; i++) {
        const sample_row_t *row = &sample->rows[i];
        if (row->count <= sample->width && row->filled > body.filled) {
            body.filled = row->filled;
        }
    }
    return body;
}

static bool has_text(const sample_row_t *row) {
    for (size_t column = 0; column < row->count; column++) {
        if (sample_cell_kind(row, column) == CELL_TEXT) {
            return true;
        }
    }
    return false;
}

/* Whether the row has a text, or else a number, in a column of numbers. */
static bool has_among_numbers(const body_t *body, const sample_row_t *row, bool text) {
    for (size_t column = 0; column < body->sample->width; column++) {
        cell_kind_t kind = sample_cell_kind(row, column);
        if (body->is_numeric[column] && (text ? kind == CELL_TEXT : is_number(kind))) {
            return true;
        }
    }
    return false;
}

static bool is_heading(const body_t *body, const sample_row_t *row) {
    return has_among_numbers(body, row, true);
}

static bool is_data(const body_t *body, const sample_row_t *row) {
    return has_among_numbers(body, row, false);
}

/* Whether it has a cell for every column. A column of row labels often has no name. */
static bool is_full(const body_t *body, const sample_row_t *row) {
    if (body->sample->separator == ' ' && row->count != body->sample->width) {
        return false;
    }
    return row->filled + (row->cells[0].length == 0) >= body->filled;
}

/* In the row's longest cell. */
static size_t most_spaces(const sample_row_t *row) {
    size_t most = 0;
    for (size_t column = 0; column < row->count; column++) {
        size_t spaces = 0;
        for (size_t at = 0; at < row->cells[column].length; at++) {
            spaces += row->cells[column].text[at] == ' ';
        }
        most = spaces > most ? spaces : most;
    }
    return most;
}

static bool has_space_after_separator(const sample_row_t *row) {
    return row->count > 1 && row->cells[1].text[-1] == ' ';
}

/* Whether a row that happens to have the table's width is a sentence above a row of names. */
static bool is_prose_above(const sample_row_t *upper, const sample_row_t *row) {
    if (upper->count == 1) {
        return most_spaces(upper) > most_spaces(row) && isalpha((unsigned char)*row->cells[0].text);
    }
    return has_space_after_separator(upper) && !has_space_after_separator(row) &&
           most_spaces(upper) > 0;
}

/* A full heading is only a title if another follows, and something sets it apart from that. */
static size_t last_heading(const body_t *body, size_t header) {
    const sample_t *sample = body->sample;
    for (size_t i = header + 1; i < sample->row_count && !is_data(body, &sample->rows[i]); i++) {
        const sample_row_t *upper = &sample->rows[header];
        const sample_row_t *row = &sample->rows[i];
        bool is_apart = upper->paragraph != row->paragraph || upper->is_comment ||
                        is_prose_above(upper, row) ||
                        (upper->count != sample->width && row->count == sample->width);
        if (is_apart && is_full(body, row) && is_heading(body, row)) {
            header = i;
        }
    }
    return header;
}

/* Whether the row has consecutive years, and nothing else, in two or more columns of numbers. */
static bool has_years(const body_t *body, const sample_row_t *row) {
    size_t years = 0;
    int64_t last = 0;
    for (size_t column = 0; column < body->sample->width && column < row->count; column++) {
        cell_value_t year;
        if (!body->is_numeric[column]) {
            continue;
        }
        if (parse_cell(row->cells[column], MARK_UNKNOWN, &year) != CELL_INTEGER ||
            year.integer < FIRST_YEAR || year.integer > LAST_YEAR ||
            (years > 0 && year.integer != last + 1)) {
            return false;
        }
        last = year.integer;
        years++;
    }
    return years > 1;
}

/* Statistics often have a column for each year. In data, the next row would have years too. */
static bool names_years(const body_t *body, size_t index) {
    const sample_t *sample = body->sample;
    if (index + 1 == sample->row_count || !has_years(body, &sample->rows[index])) {
        return false;
    }
    const sample_row_t *next = &sample->rows[index + 1];
    for (size_t column = 0; column < sample->width && column < next->count; column++) {
        cell_value_t value;
        if (parse_cell(next->cells[column], MARK_UNKNOWN, &value) == CELL_INTEGER &&
            value.integer >= FIRST_YEAR && value.integer <= LAST_YEAR) {
            return false;
        }
    }
    return true;
}

static size_t header_above_numbers(const body_t *body) {
    const sample_t *sample = body->sample;
    size_t partial = NO_ROW; /* the best heading that leaves columns unnamed */
    for (size_t i = 0; i < sample->row_count && has_text(&sample->rows[i]); i++) {
        const sample_row_t *row = &sample->rows[i];
        if (is_full(body, row)) {
            bool is_header = is_heading(body, row) && (partial == NO_ROW || !is_data(body, row));
            return is_header ? last_heading(body, i) : names_years(body, i) ? i : partial;
        }
        if (sample->separator != ' ' && is_heading(body, row) && row->filled > 1 &&
            (partial == NO_ROW || row->filled >= sample->rows[partial].filled)) {
            partial = i;
        }
    }
    return partial;
}

static size_t header_above_text(const body_t *body) {
    const sample_t *sample = body->sample;
    for (size_t i = 0; i < sample->row_count && has_text(&sample->rows[i]); i++) {
        const sample_row_t *row = &sample->rows[i];
        if (is_full(body, row) || (row->count >= sample->width && row->filled > 1)) {
            return i;
        }
    }
    return NO_ROW;
}

size_t guess_header(const sample_t *sample) {
    body_t body = study_body(sample);
    size_t header = body.has_numbers ? header_above_numbers(&body) : header_above_text(&body);
    free(body.is_numeric);
    return header;
}

bool has_doubtful_header(const sample_t *sample) {
    body_t body = study_body(sample);
    const bool is_doubtful = is_data(&body, &sample->rows[0]) ||
                             (sample->row_count > 1 && is_heading(&body, &sample->rows[1]));
    free(body.is_numeric);
    return is_doubtful;
}

size_t guess_first_row(const sample_t *sample) {
    size_t first = 0;
    for (; first + 1 < sample->row_count; first++) {
        const sample_row_t *row = &sample->rows[first];
        bool stands_alone = sample->separator == ' '
                                ? row->count != sample->width
                                : row->filled == 1 && sample->width > 1 &&
                                      (row->count == 1 || is_numeric_column(sample, 0));
        if (!row->is_comment && !(stands_alone && sample_cell_kind(row, 0) == CELL_TEXT)) {
            break;
        }
    }
    return first;
}
