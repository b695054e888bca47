/* A source of a table of results that is held in memory. */
#ifndef STREAM_HELD_TABLE_H
#define STREAM_HELD_TABLE_H

#include "stream/flow.h"

typedef struct held_column {
    field_t field;
    void *data; /* the values, or the spans of the cells */
} held_column_t;

/* The source takes over each column's data, and frees it. Names and cells must outlive it. */
source_t *held_table_open(const held_column_t *columns, size_t count, size_t rows);

/* A column with room for its values. */
held_column_t held_column_of(const char *name, parrun_type type, size_t rows);

#endif
