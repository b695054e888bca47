/* A table of numbers as an array, with a row for each of its rows. An array stays as it is. */
#ifndef TABLE_MATRIX_H
#define TABLE_MATRIX_H

#include "stream/layout.h"
#include "stream/piece.h"

/* The type that holds every column, as far as the layout tells. */
parrun_type matrix_type(const layout_t *layout);

/* Whether a piece of a table with that matrix_type may turn out to need f64. */
bool matrix_may_widen(const layout_t *layout);

/* The shape when the stream has had this many rows. A lone column gives one axis. */
shape_t matrix_shape(const layout_t *layout, uint64_t rows);

/* Gives the piece's elements, in its own memory. `*type` is the matrix_type, and becomes f64 if it
 * may widen and the piece has a fraction or a missing cell. */
bool matrix_of_piece(piece_t *piece, const layout_t *layout, parrun_type *type, void **elements);

/* Turns 64-bit integers into f64 where they lie. */
void matrix_widen(void *elements, parrun_type type, size_t count);

#endif
