/* What the CPU's planner and its vector code agree on. */
#ifndef PARRUN_OPS_MATMUL_CPU_H
#define PARRUN_OPS_MATMUL_CPU_H

#include "ops/matmul/product.h"

/* The steps along k that are taken at once: a few rows of A then fit the first cache. */
#define PRODUCT_DEPTH 256U

/* The elements from one packed row of A to the next, which put the rows in different cache sets. */
#define PRODUCT_PITCH (PRODUCT_DEPTH + 16U)

/* Multiples of the rows and of the columns that any instruction set keeps in registers. */
#define PRODUCT_ROWS 48U
#define PRODUCT_COLUMNS 32U

/* With a vector: the most rows in a tile, and the elements of the vector that are taken at once. */
#define VECTOR_SPAN 2048U

/* A tile of C for one thread. For a matrix, `scratch` holds PRODUCT_ROWS packed rows of A and
 * then a panel of B, as deep as one step and as wide as the tile. Otherwise it has two spans. */
typedef struct parrun_product_tile {
    const void *a, *b; /* `b` is NULL for ones */
    void *c;
    void *scratch;
    size_t m, n, k;
    size_t a_row_step, a_depth_step, b_column_step, b_depth_step, c_row_step;
    double alpha, beta;
    bool is_vector; /* the whole product has an n of 1 */
} parrun_product_tile;

typedef void parrun_multiply_fn(const parrun_product_tile *tile);

parrun_multiply_fn PARRUN_ALL_FORMS(parrun_multiply32), PARRUN_ALL_FORMS(parrun_multiply64);

#endif
