/* Which of a table's columns hold numbers, and how they write them. */
#include "table/sample.h"

#include "base/memory.h"

typedef struct evidence {
    size_t numbers, texts;
    size_t points, commas;   /* numbers that can only have this decimal mark */
    bool has_doubtful_point; /* such as 1.234 */
    bool has_leading_zero;
} evidence_t;

static void weigh_cell(evidence_t *evidence, span_t cell) {
    cell_value_t unused;
    cell_kind_t with_point = parse_cell(cell, MARK_POINT, &unused);
    if (with_point == CELL_MISSING) {
        return;
    }
    cell_kind_t with_comma = parse_cell(cell, MARK_COMMA, &unused);
    if (with_point == CELL_TEXT && with_comma == CELL_TEXT) {
        evidence->texts++;
        return;
    }
    evidence->numbers++;
    evidence->points += with_comma == CELL_TEXT;
    evidence->commas += with_point == CELL_TEXT;
    evidence->has_doubtful_point |= with_point == CELL_REAL && with_comma == CELL_INTEGER;
    evidence->has_leading_zero |= cell.length > 1 && cell.text[0] == '0' && is_digit(cell.text[1]);
}

static bool is_numeric(const evidence_t *evidence) {
    return evidence->numbers >= evidence->texts;
}

static decimal_mark_t own_mark(const evidence_t *evidence) {
    if (evidence->points == 0 && evidence->commas == 0) {
        return MARK_UNKNOWN;
    }
    return evidence->commas > evidence->points ? MARK_COMMA : MARK_POINT;
}

/* The mark of all the columns of numbers that show one. */
static decimal_mark_t common_mark(const evidence_t *columns, size_t count) {
    decimal_mark_t common = MARK_UNKNOWN;
    for (size_t i = 0; i < count; i++) {
        decimal_mark_t mark = is_numeric(&columns[i]) ? own_mark(&columns[i]) : MARK_UNKNOWN;
        if (mark != MARK_UNKNOWN && common != MARK_UNKNOWN && mark != common) {
            return MARK_UNKNOWN;
        }
        common = mark != MARK_UNKNOWN ? mark : common;
    }
    return common;
}

static decimal_mark_t choose_mark(const evidence_t *evidence, decimal_mark_t common,
                                  char separator) {
    if (own_mark(evidence) != MARK_UNKNOWN) {
        return own_mark(evidence);
    }
    /* Between commas, another column's "1,2" is as likely a list as a number. */
    if (evidence->has_doubtful_point && (common == MARK_UNKNOWN || separator == ',')) {
        return MARK_POINT;
    }
    return common;
}

static parrun_type number_type(const sample_t *sample, size_t first_row, size_t column,
                               decimal_mark_t mark) {
    parrun_type type = PARRUN_I64;
    for (size_t i = first_row; i < sample->row_count && type != PARRUN_F64; i++) {
        const sample_row_t *row = &sample->rows[i];
        cell_value_t unused;
        cell_kind_t kind =
            column < row->count ? parse_cell(row->cells[column], mark, &unused) : CELL_MISSING;
        type = kind == CELL_REAL ? PARRUN_F64 : kind == CELL_LARGE_INTEGER ? PARRUN_U64 : type;
    }
    return type;
}

void guess_types(const sample_t *sample, size_t first_row, decimal_mark_t mark, field_t *fields,
                 size_t field_count) {
    evidence_t *columns = allocate(field_count, sizeof *columns);
    for (size_t i = first_row; i < sample->row_count; i++) {
        const sample_row_t *row = &sample->rows[i];
        for (size_t column = 0; column < row->count && column < field_count; column++) {
            weigh_cell(&columns[column], row->cells[column]);
        }
    }
    decimal_mark_t common = common_mark(columns, field_count);
    for (size_t i = 0; i < field_count; i++) {
        const evidence_t *seen = &columns[i];
        field_t *field = &fields[i];
        field->has_cells = true;
        field->mark = mark != MARK_UNKNOWN ? mark : choose_mark(seen, common, sample->separator);
        field->type =
            is_numeric(seen) ? number_type(sample, first_row, i, field->mark) : PARRUN_TEXT;
        field->starts_blank = seen->numbers + seen->texts == 0;
        /* Reading text as numbers names the first cell that is none, which says more than the
         * column's type would. */
        field->is_doubtful = field->starts_blank || seen->texts > 0 || seen->has_leading_zero;
    }
    free(columns);
}
