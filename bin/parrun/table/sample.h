/* The first rows of a table, from which its dialect is worked out. */
#ifndef TABLE_SAMPLE_H
#define TABLE_SAMPLE_H

#include "stream/layout.h"
#include "table/split.h"

enum {
    MAX_COLUMNS = 65536
};

/* For a table of one column. No text has it. */
#define NO_SEPARATOR '\0'

#define NO_ROW SIZE_MAX

typedef struct sample_row {
    const span_t *cells;
    size_t count;
    size_t filled;     /* the cells that are not empty */
    size_t start, end; /* offsets in the text */
    size_t paragraph;  /* the blank rows above it */
    bool is_comment;   /* it starts with # */
    bool is_remark;    /* and as starts_as_comment says, so that the reader may skip it */
} sample_row_t;

typedef struct sample {
    char separator;
    sample_row_t *rows; /* without the blank ones, or the comments among the data */
    size_t row_count;
    size_t width;   /* the commonest count of cells above 1, or 1 */
    size_t matches; /* the rows of that width */
    bool is_too_wide;
    char *text;
    span_t *cells;
} sample_t;

/* Splits the start of the text, as far as it is well formed. */
void sample_take(sample_t *sample, span_t text, char separator);
void sample_free(sample_t *sample);

/* What the cell would be in a column of numbers. One that the row lacks is missing. */
cell_kind_t sample_cell_kind(const sample_row_t *row, size_t column);

char guess_separator(span_t text, decimal_mark_t mark);

/* The row that names the columns, or NO_ROW. */
size_t guess_header(const sample_t *sample);

/* Whether the first row, taken for the header, may be data or a title. */
bool has_doubtful_header(const sample_t *sample);

/* In a table without a header, the first row below any title. */
size_t guess_first_row(const sample_t *sample);

/* Fills in each field's type and decimal mark from the rows from `first_row` on. */
void guess_types(const sample_t *sample, size_t first_row, decimal_mark_t mark, field_t *fields,
                 size_t field_count);

#endif
