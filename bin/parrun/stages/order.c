#include "stages/order.h"

#include "stages/algebra.h"

#include <string.h>

bool order_values_open(values_t *values, const stage_t *stage, span_t expression,
                       const setting_t *setting, const layout_t *input, fault_t *fault) {
    if (expression.length == 0 && input->field_count > 1) {
        const span_t start = {stage->text.text, (size_t)(expression.text - stage->text.text)};
        const char *name = input->fields[0].name;
        const char *quote = strpbrk(name, " -.(/%") != NULL ? "`" : "";
        const int length = quoted_length(start) - (start.text[start.length - 1] == ' ');
        *values = (values_t){.step = NULL};
        return FAIL_AT(fault, stage->pipeline, stage->text,
                       "the table has %zu columns: name one, as in '%.*s %s%s%s'",
                       input->field_count, length, start.text, quote, name, quote);
    }
    return values_open(values, stage, expression, setting, input, fault) &&
           values_are_real(values, stage, fault);
}

size_t keep_present_numbers(piece_t *piece, column_t *column, const uint8_t **present) {
    const size_t rows = piece->rows;
    *column = widened_column(piece, column, rows);
    const uint8_t *marks = presence_of(piece, column);
    char *numbers = column->values->data;
    size_t count = marks != NULL ? 0 : rows;
    for (size_t row = 0; marks != NULL && row < rows; row++) {
        memmove(numbers + count * sizeof(double), numbers + row * sizeof(double), sizeof(double));
        count += marks[row] != 0;
    }
    if (present != NULL) {
        *present = marks;
    }
    return count;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the job writes the rows */
bool sort_numbers(const sorter_t *sorter, const array_t *keys, uint32_t *rows) {
    parrun_sort_desc desc =
        PARRUN_SORT(.key_type = keys->type, .count = keys->shape.length[0],
                    .flags = sorter->is_descending ? PARRUN_SORT_DESCENDING : 0);
    if (desc.count == 0) {
        return true;
    }
    array_job_t run = {.context = sorter->context};
    desc.keys = array_job_use(&run, keys);
    if (rows != NULL) {
        desc.value_type = PARRUN_U32;
        desc.values = desc.values_out =
            array_job_use(&run, &(array_t){PARRUN_U32, keys->shape, rows});
    } else {
        desc.keys_out = desc.keys;
    }
    parrun_sort(run.job, &desc);
    return array_job_finish(&run, sorter->meter, sorter->fault);
}
