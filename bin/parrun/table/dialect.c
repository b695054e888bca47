#include "table/dialect.h"

#include "base/memory.h"
#include "table/sample.h"

#include <string.h>

const char *separator_name(char separator) {
    switch (separator) {
    case ',':
        return "commas";
    case ';':
        return "semicolons";
    case '\t':
        return "tabs";
    case ' ':
        return "spaces";
    case '|':
        return "bars";
    case NO_SEPARATOR:
        return "no separator";
    default:
        return "the given separator";
    }
}

static size_t filled_width(const sample_row_t *row) {
    size_t width = row->count;
    while (width > 1 && row->cells[width - 1].length == 0) {
        width--;
    }
    return width;
}

/* Separators at the end of every line make no columns. */
static size_t count_columns(const sample_t *sample, size_t header, size_t first_row, size_t most) {
    size_t count = header != NO_ROW ? filled_width(&sample->rows[header]) : 1;
    for (size_t i = first_row; i < sample->row_count; i++) {
        size_t width = filled_width(&sample->rows[i]);
        count = width > count ? width : count;
    }
    return count < most ? count : most;
}

static char *name_by_position(size_t column) {
    char name[24];
    snprintf(name, sizeof name, "c%zu", column + 1);
    return copy_text(span_of(name));
}

/* NumPy and gnuplot put the names in a comment. */
static span_t without_comment_mark(span_t title, char separator) {
    if (title.length < 2 || title.text[0] != '#' || (separator != ' ' && title.text[1] != ' ')) {
        return title;
    }
    do {
        title = (span_t){title.text + 1, title.length - 1};
    } while (title.length > 0 && title.text[0] == ' ');
    return title;
}

static int compare_titles(const void *a, const void *b) {
    return strcmp((*(field_t *const *)a)->title, (*(field_t *const *)b)->title);
}

/* A column whose title is empty, or is another's too, goes by its position. */
static void name_columns(field_t *fields, size_t count) {
    field_t **sorted = allocate(count, sizeof(field_t *));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &fields[i];
    }
    qsort(sorted, count, sizeof(field_t *), compare_titles);
    for (size_t i = 0; i < count; i++) {
        field_t *field = sorted[i];
        bool is_shared = (i > 0 && compare_titles(&sorted[i - 1], &sorted[i]) == 0) ||
                         (i + 1 < count && compare_titles(&sorted[i], &sorted[i + 1]) == 0);
        field->name = is_shared || field->title[0] == '\0'
                          ? name_by_position((size_t)(field - fields))
                          : copy_text(span_of(field->title));
    }
    free(sorted);
}

static void title_columns(layout_t *layout, const sample_t *sample, size_t header) {
    for (size_t i = 0; i < layout->field_count; i++) {
        if (header == NO_ROW) {
            layout->fields[i].title = name_by_position(i);
        } else {
            span_t title = sample->rows[header].cells[i];
            layout->fields[i].title =
                copy_text(i == 0 ? without_comment_mark(title, sample->separator) : title);
        }
    }
    name_columns(layout->fields, layout->field_count);
}

static size_t find_header(const sample_t *sample, const dialect_t *dialect) {
    if (sample->row_count == 0 || dialect->starts_with_data) {
        return NO_ROW;
    }
    return dialect->starts_with_header ? 0 : guess_header(sample);
}

static bool starts_with_numbers(const sample_t *sample, size_t first_row) {
    size_t numbers = 0;
    size_t texts = 0;
    for (size_t i = first_row; i < sample->row_count; i++) {
        const cell_kind_t kind = sample_cell_kind(&sample->rows[i], 0);
        numbers += !sample->rows[i].is_remark && is_number(kind);
        texts += !sample->rows[i].is_remark && kind == CELL_TEXT;
    }
    return numbers > 0 && numbers >= texts;
}

/* Now that the data's start is known, leaves only the remarks that the reader will take for rows.
 */
static void drop_last_comments(sample_t *sample, size_t first_row, size_t width) {
    const bool may_be_rows = sample->separator != ' ' && !starts_with_numbers(sample, first_row);
    size_t kept = first_row;
    for (size_t i = first_row; i < sample->row_count; i++) {
        const sample_row_t *row = &sample->rows[i];
        if (!row->is_remark || (may_be_rows && row->count >= width && filled_width(row) <= width)) {
            sample->rows[kept++] = *row;
        }
    }
    sample->row_count = kept;
}

static const char *doubt_about(const sample_t *sample, const dialect_t *dialect, size_t header) {
    if (sample->row_count == 0 || dialect->starts_with_data || dialect->starts_with_header) {
        return NULL;
    }
    if (header == NO_ROW) {
        return "no header was found: see --header, --separator and --decimal";
    }
    if (header > 0) {
        return "the first row was taken for a title: see --header and --skip";
    }
    return has_doubtful_header(sample)
               ? "the first row was taken for the header: see --skip and --no-header"
               : NULL;
}

bool dialect_settle(dialect_t *dialect, span_t text, layout_t *layout, size_t *body,
                    fault_t *fault) {
    if (!dialect->has_separator) {
        dialect->separator = guess_separator(text, dialect->mark);
    }
    sample_t sample;
    sample_take(&sample, text, dialect->separator);
    if (sample.is_too_wide) {
        sample_free(&sample);
        return FAIL(fault, "has more than %d columns, the most that parrun reads", MAX_COLUMNS);
    }
    size_t header = find_header(&sample, dialect);
    size_t first_row = header != NO_ROW            ? header + 1
                       : dialect->starts_with_data ? 0
                                                   : guess_first_row(&sample);
    const char *doubt = doubt_about(&sample, dialect, header);
    dialect->starts_with_header = header != NO_ROW;
    *body = first_row > 0 ? sample.rows[first_row - 1].end : 0;

    const size_t width = header != NO_ROW ? sample.rows[header].count : sample.width;
    drop_last_comments(&sample, first_row, width);
    size_t count = count_columns(&sample, header, first_row, width);
    *layout = (layout_t){.is_table = true,
                         .fields = allocate(count, sizeof(field_t)),
                         .field_count = count,
                         .doubt = doubt};
    title_columns(layout, &sample, header);
    guess_types(&sample, first_row, dialect->mark, layout->fields, count);
    sample_free(&sample);
    return true;
}

void dialect_free_fields(layout_t *layout) {
    for (size_t i = 0; i < layout->field_count; i++) {
        free((void *)layout->fields[i].name);
        free((void *)layout->fields[i].title);
    }
    free(layout->fields);
}
