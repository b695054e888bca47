#include "ops/matmul/product.h"

/* Slices start on whole vectors. */
#define SLICE_GRAIN 64U

uint64_t parrun_product_work(parrun_axes extents) {
    const uint64_t *along = extents.along;
    const double work = 2 * (double)along[AXIS_M] * (double)along[AXIS_N] *
                        (double)parrun_max(along[AXIS_K], 1) * (double)along[AXIS_BATCH];
    return work < 0x1p63 ? (uint64_t)work : UINT64_C(1) << 63;
}

/* The sum of a batch of dense m by n matrices, as their product with a column of ones. */
static parrun_product sum_of(const parrun_product *product, parrun_range parts, uint64_t count) {
    const uint64_t m = product->extents.along[AXIS_M], n = product->extents.along[AXIS_N];
    const uint64_t row_step = product->c.steps.along[AXIS_M];
    const size_t size = product->c.element_bytes;
    const bool is_one_line = n == 1 || row_step == n;
    return (parrun_product){
        .a = {parts, size, {{1, 0, m * n, is_one_line ? 0 : n}}},
        .b = {.element_bytes = size},
        .c = {product->c.range, size, {{n == 1 ? row_step : 1, 0, 0, is_one_line ? 0 : row_step}}},
        .extents = {{is_one_line ? m * n : n, 1, count, is_one_line ? 1 : m}},
        .alpha = product->alpha,
        .beta = product->beta};
}

void parrun_plan_sliced(parrun_plan *plan, const parrun_product *product, uint64_t slices,
                        parrun_product_planner *planner) {
    const uint64_t *along = product->extents.along;
    if (slices < 2 || along[AXIS_BATCH] != 1 || along[AXIS_K] <= SLICE_GRAIN) {
        planner(plan, product);
        return;
    }
    const uint64_t depth = parrun_round_up(parrun_divide_up(along[AXIS_K], slices), SLICE_GRAIN);
    const uint64_t count = parrun_divide_up(along[AXIS_K], depth), whole = along[AXIS_K] / depth;
    const uint64_t area = along[AXIS_M] * along[AXIS_N];
    const size_t size = product->c.element_bytes, bytes = (size_t)(count * area) * size;
    const parrun_range parts = {parrun_plan_scratch(plan, bytes), 0, bytes};
    if (parts.buffer == NULL) {
        return;
    }
    parrun_product part = {.a = product->a,
                           .b = product->b,
                           .c = {parts, size, {{along[AXIS_N], 1, 0, area}}},
                           .extents = {{along[AXIS_M], along[AXIS_N], depth, whole}},
                           .alpha = 1};
    part.a.steps.along[AXIS_BATCH] = depth * part.a.steps.along[AXIS_K];
    part.b.steps.along[AXIS_BATCH] = depth * part.b.steps.along[AXIS_K];
    planner(plan, &part);
    if (whole != count) {
        const parrun_axes last = {.along[AXIS_BATCH] = whole};
        part.a = parrun_strided_from(&part.a, last);
        part.b = parrun_strided_from(&part.b, last);
        part.c = parrun_strided_from(&part.c, last);
        part.extents.along[AXIS_K] = along[AXIS_K] % depth;
        part.extents.along[AXIS_BATCH] = 1;
        planner(plan, &part);
    }
    const parrun_product sum = sum_of(product, parts, count);
    planner(plan, &sum);
}
