#include "ops/linear/total.h"

void parrun_total_append(const parrun_linear *op, parrun_total *total, const parrun_total *next) {
    if (next->ends != 0) {
        const uint64_t ends = total->ends;
        *total = *next;
        total->ends += ends;
    } else if (parrun_sums_floats(op)) {
        parrun_sum_merge(&total->parts[0], next->parts[0]);
        parrun_sum_merge(&total->parts[1], next->parts[1]);
    } else if (op->operation == PARRUN_OPERATION_SUM) {
        total->word += next->word;
    } else {
        total->word = parrun_max(total->word, next->word);
    }
}

void parrun_total_store(const parrun_linear *op, const parrun_total *total, void *result) {
    parrun_result_form form = parrun_result_form_of(op);
    if (parrun_is_complex(op->type)) {
        form.size /= 2;
        parrun_result_store(&form, 0, total->parts[1], (unsigned char *)result + form.size);
    }
    parrun_result_store(&form, total->word, total->parts[0], result);
}
