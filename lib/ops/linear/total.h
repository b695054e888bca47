/* What some neighbouring elements amount to, on the CPU. All zeros is the total of none. */
#ifndef PARRUN_OPS_LINEAR_TOTAL_H
#define PARRUN_OPS_LINEAR_TOTAL_H

#include "ops/linear/key.h"
#include "ops/linear/linear.h"
#include "port/sum.h"

#include <string.h>

typedef struct parrun_total {
    uint64_t word;       /* a sum of integers, or the best key */
    parrun_sum parts[2]; /* a sum of floats: real and imaginary */
    /* The elements that are kept, or that end a run. The rest is of those after the last. */
    uint64_t ends;
} parrun_total;

void parrun_total_append(const parrun_linear *op, parrun_total *total, const parrun_total *next);

/* How an op's totals of real elements become results. */
typedef struct parrun_result_form {
    size_t size;
    bool is_real, is_key;
    parrun_coding coding;
} parrun_result_form;

static inline parrun_result_form parrun_result_form_of(const parrun_linear *op) {
    parrun_result_form form = {.size = parrun_size_of(parrun_result_type(op->type, op->operation)),
                               .is_real = parrun_sums_floats(op),
                               .is_key = op->operation != PARRUN_OPERATION_SUM};
    if (form.is_key) {
        form.coding = parrun_coding_for(op->type, op->operation);
    }
    return form;
}

static inline void parrun_result_store(const parrun_result_form *form, uint64_t whole,
                                       parrun_sum sum, void *result) {
    if (form->is_real && form->size == sizeof(float)) {
        memcpy(result, &(float){(float)parrun_sum_value(sum)}, sizeof(float));
    } else if (form->is_real) {
        memcpy(result, &(double){parrun_sum_value(sum)}, sizeof(double));
    } else if (form->is_key) {
        parrun_store_bits(result, form->size, parrun_bits_of_key(&form->coding, whole));
    } else {
        *(uint64_t *)result = whole;
    }
}

/* Writes it in the op's result type, which may be complex. */
void parrun_total_store(const parrun_linear *op, const parrun_total *total, void *result);

/* The total of `count` of the op's elements, which are not read if it has no type. */
parrun_total parrun_total_of(const parrun_linear *op, const unsigned char *elements, size_t count);

#endif
