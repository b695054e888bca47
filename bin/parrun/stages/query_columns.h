/* Between a piece's columns and the buffers that a query reads and writes. */
#ifndef STAGES_QUERY_COLUMNS_H
#define STAGES_QUERY_COLUMNS_H

#include "stages/query_forms.h"
#include "table/cells.h"

/* One piece's columns. All of it lies in the piece's memory. */
typedef struct query_columns {
    parrun_column *types; /* of the inputs, as they turned out */
    parrun_column_data *inputs;
    parrun_column_data *outputs;
    column_t *written;
    block_t *kept; /* NULL unless rows of the input columns are to be dropped */
    codebook_t texts;
} query_columns_t;

/* Lends the columns that the query reads, after converting their cells. */
bool query_lend_inputs(query_columns_t *columns, piece_t *piece, const query_forms_t *forms);

void query_lend_outputs(query_columns_t *columns, piece_t *piece, const parrun_query_info *info);

/* The layout of what a query writes, whose fields the caller frees. `places` gets the field of
 * each output. */
layout_t query_output_layout(const query_forms_t *forms, size_t *places);

/* Makes the piece hold the rows that the query wrote. */
bool query_collect(const query_columns_t *columns, piece_t *piece, const query_forms_t *forms,
                   const size_t *places, size_t field_count, size_t rows);

#endif
