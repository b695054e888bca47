/* C = alpha A B + beta C, as both the matrix and the vector product are planned. */
#ifndef PARRUN_OPS_MATMUL_PRODUCT_H
#define PARRUN_OPS_MATMUL_PRODUCT_H

#include "ops/strided/strided.h"

enum {
    AXIS_M,
    AXIS_N,
    AXIS_K,
    AXIS_BATCH
};

/* A's and B's neighbours in memory differ along one of their two axes, and C's along n; but if n
 * is 1, B and C may have any steps. A B without a buffer is a column of ones. */
typedef struct parrun_product {
    parrun_strided a, b, c;
    parrun_axes extents;
    double alpha, beta;
} parrun_product;

typedef void parrun_product_planner(parrun_plan *plan, const parrun_product *product);

/* Plans a product in which k may be too long and C too small to keep a device busy. It is cut along
 * k into `slices` at most, whose results are then added up. */
void parrun_plan_sliced(parrun_plan *plan, const parrun_product *product, uint64_t slices,
                        parrun_product_planner *planner);

/* The multiplications and additions, or nearly UINT64_MAX if there are more. */
uint64_t parrun_product_work(parrun_axes extents);

/* C is not empty. */
void parrun_plan_product_cpu(parrun_plan *plan, const parrun_product *product);
void parrun_plan_product_gpu(parrun_plan *plan, const parrun_product *product);

static inline bool parrun_product_is_wide(const parrun_product *product) {
    return product->c.element_bytes == sizeof(double);
}

#endif
