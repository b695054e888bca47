/* Pieces as lines of text. */
#ifndef TABLE_PRINT_H
#define TABLE_PRINT_H

#include "stream/layout.h"
#include "stream/piece.h"

typedef struct print_style {
    char separator;
    span_t prefix; /* starts every line */
} print_style_t;

/* The most bytes that print_cell writes. */
static inline size_t printed_cell_size(span_t cell) {
    return 2 * cell.length + 2;
}

/* Writes the cell, in quotes if it would not read back without them, and returns its end. */
char *print_cell(char *to, span_t cell, char separator);

/* These print into the piece's memory. The host must hold its values. */
span_t print_table(piece_t *piece, const layout_t *layout, const print_style_t *style);
span_t print_array(piece_t *piece, const layout_t *layout, const print_style_t *style);

#endif
