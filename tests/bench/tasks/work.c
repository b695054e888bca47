#include "work.h"

/* A chain of multiplications, which no compiler shortens. */
static uint32_t churn(uint32_t value, uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        value = (value ^ value >> 15) * 0x2c1b3c6dU + 1;
    }
    return value;
}

void work_do_items(const work_items *items, size_t row, size_t begin, size_t end) {
    uint32_t *values = items->values + row * items->count;
    for (size_t i = begin; i < end; i++) {
        values[i] = churn(values[i] + (uint32_t)i, items->costs[i]);
    }
}

void work_do_cell(const work_wave *wave, size_t cell) {
    const uint32_t above = cell >= wave->side ? wave->cells[cell - wave->side] : 1;
    const uint32_t left = (uint32_t)cell % (uint32_t)wave->side != 0 ? wave->cells[cell - 1] : 1;
    wave->cells[cell] = churn(above + 3 * left, wave->steps);
}
