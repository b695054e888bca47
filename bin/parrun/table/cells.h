/* Between cells as they were typed and the values that stages compute with. Cells are converted
 * only when a stage asks, so a column that none reads may hold anything. */
#ifndef TABLE_CELLS_H
#define TABLE_CELLS_H

#include "stream/layout.h"
#include "stream/piece.h"

/* The file's line that holds this byte of the piece's text. */
uint64_t line_of(const piece_t *piece, const char *at);

/* Reads the piece's cells as the field's type, or as a wider one if they need it. */
bool cells_to_numbers(piece_t *piece, const field_t *field, const span_t *cells, column_t *numbers);

/* The texts that a piece's PARRUN_TEXT codes stand for. */
typedef struct codebook {
    span_t *texts;
    uint32_t count;
    uint32_t *slots; /* a hash table of codes plus one */
    uint32_t slot_mask;
} codebook_t;

void codebook_open(codebook_t *book, piece_t *piece, size_t most_texts);

/* New texts get the codes 0, 1, 2 and so on. */
uint32_t codebook_add(codebook_t *book, span_t text);

/* An empty cell is missing. So are NA and its like if the cells `may_be_numbers`. */
void cells_to_codes(piece_t *piece, codebook_t *book, const span_t *cells, bool may_be_numbers,
                    column_t *codes);

/* The host must hold the codes. */
span_t *codes_to_cells(piece_t *piece, const codebook_t *book, const column_t *codes, size_t rows);

#endif
