/* How a table is written, and what its columns are. */
#ifndef TABLE_DIALECT_H
#define TABLE_DIALECT_H

#include "base/fault.h"
#include "stream/layout.h"

/* What the user has not said is zero, and is worked out from the first rows. */
typedef struct dialect {
    bool has_separator;
    char separator;
    decimal_mark_t mark;
    bool starts_with_header, starts_with_data;
    uint64_t skipped_lines; /* before anything is looked at */
} dialect_t;

/* Completes the dialect and fills the layout from the start of a table's text. `*body` is the
 * offset of the first row of data. Free the layout's fields with dialect_free_fields. */
bool dialect_settle(dialect_t *dialect, span_t text, layout_t *layout, size_t *body,
                    fault_t *fault);
void dialect_free_fields(layout_t *layout);

/* Such as "commas". */
const char *separator_name(char separator);

#endif
