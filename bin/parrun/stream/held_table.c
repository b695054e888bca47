#include "stream/held_table.h"

#include "base/memory.h"

#include <string.h>

enum {
    PIECE_ROWS = 16384
};

typedef struct held_table {
    source_t source;
    char **data; /* of each column */
    size_t rows, claimed;
} held_table_t;

static bool claim_rows(source_t *self, piece_t *piece) {
    held_table_t *table = (held_table_t *)self;
    const size_t left = table->rows - table->claimed;
    piece->is_numbered = true;
    piece->first_row = table->claimed;
    piece->is_last = left <= PIECE_ROWS;
    piece->rows = piece->is_last ? left : PIECE_ROWS;
    table->claimed += piece->rows;
    return true;
}

static bool load_rows(source_t *self, piece_t *piece) {
    const held_table_t *table = (held_table_t *)self;
    piece->columns = piece_zeros(piece, self->layout.field_count, sizeof(column_t));
    for (size_t i = 0; i < self->layout.field_count; i++) {
        const field_t *field = &self->layout.fields[i];
        const size_t size = field->has_cells ? sizeof(span_t) : parrun_type_size(field->type);
        block_t *block = piece_block(piece, piece->rows * size);
        memcpy(block->data, table->data[i] + (size_t)piece->first_row * size, piece->rows * size);
        piece->columns[i] = field->has_cells ? (column_t){.cells = block->data}
                                             : (column_t){.type = field->type, .values = block};
    }
    return true;
}

static void close_table(source_t *self) {
    held_table_t *table = (held_table_t *)self;
    for (size_t i = 0; i < self->layout.field_count; i++) {
        free(table->data[i]);
    }
    free(table->data);
    free(self->layout.fields);
    free(table);
}

source_t *held_table_open(const held_column_t *columns, size_t count, size_t rows) {
    held_table_t *table = allocate(1, sizeof *table);
    *table = (held_table_t){.source = {.layout = {.is_table = true,
                                                  .is_summary = true,
                                                  .fields = allocate(count, sizeof(field_t)),
                                                  .field_count = count},
                                       .claim = claim_rows,
                                       .load = load_rows,
                                       .close = close_table},
                            .data = allocate(count, sizeof(char *)),
                            .rows = rows};
    for (size_t i = 0; i < count; i++) {
        table->source.layout.fields[i] = columns[i].field;
        table->data[i] = columns[i].data;
    }
    return &table->source;
}

held_column_t held_column_of(const char *name, parrun_type type, size_t rows) {
    return (held_column_t){{.name = name, .title = name, .type = type},
                           allocate(rows, parrun_type_size(type))};
}
