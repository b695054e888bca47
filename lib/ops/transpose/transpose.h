/* Transposition, as other ops plan it. */
#ifndef PARRUN_OPS_TRANSPOSE_H
#define PARRUN_OPS_TRANSPOSE_H

#include "ops/strided/strided.h"

/* The input's rows and columns, the members of a batch, and the bytes of one cell. */
enum {
    TRANSPOSE_ROW,
    TRANSPOSE_COLUMN,
    TRANSPOSE_BATCH,
    TRANSPOSE_BYTE
};

/* Its arrays' elements are bytes. Make it with parrun_transposition_of. */
typedef struct parrun_transposition {
    parrun_strided from, to;
    parrun_axes extents;
} parrun_transposition;

/* One side of a transposition, with strides in bytes. */
typedef struct parrun_transposed {
    parrun_range range;
    uint64_t row_stride, batch_stride;
} parrun_transposed;

parrun_transposition parrun_transposition_of(parrun_transposed from, parrun_transposed to,
                                             parrun_axes extents);

/* For whichever device the plan has. */
void parrun_plan_transpose(parrun_plan *plan, const parrun_transposition *work);

void parrun_plan_transpose_cpu(parrun_plan *plan, const parrun_transposition *work);
void parrun_plan_transpose_gpu(parrun_plan *plan, const parrun_transposition *work);

#endif
