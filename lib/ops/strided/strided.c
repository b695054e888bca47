#include "ops/strided/strided.h"

#include <inttypes.h>

/* What aligning a binding's two ends can add to it. */
#define BINDING_SLACK 272U
#define QUAD_OF_DOUBLES 32U

static uint64_t span_of(parrun_recorder *recorder, uint64_t count, uint64_t stride, uint64_t last) {
    return count == 0 || last == 0 ? 0 : parrun_record_size(recorder, count - 1, stride, last);
}

void parrun_record_matrices(parrun_recorder *recorder, parrun_matrices *matrices) {
    const bool is_written = (matrices->access & PARRUN_WRITE) != 0;
    const uint64_t rows = matrices->rows, columns = matrices->columns, batch = matrices->batch;
    if (matrices->row_stride == 0) {
        matrices->row_stride = columns;
    }
    parrun_record_require(recorder, matrices->row_stride >= columns || matrices->rows_may_overlap,
                          "%s has rows of %" PRIu64 " elements and a row stride of %" PRIu64,
                          matrices->name, columns, matrices->row_stride);
    const uint64_t one = span_of(recorder, rows, matrices->row_stride, columns);
    if (matrices->batch_stride == 0 && batch > 1) {
        matrices->batch_stride = parrun_record_size(recorder, rows, matrices->row_stride, 0);
    }
    parrun_record_require(recorder, !is_written || batch == 1 || matrices->batch_stride >= one,
                          "each %s spans %" PRIu64 " elements and the batch stride is %" PRIu64,
                          matrices->name, one, matrices->batch_stride);
    const uint64_t all = span_of(recorder, batch, matrices->batch_stride, one);
    const bool fills = is_written && all == batch * rows * columns;
    matrices->range = parrun_record_array(recorder, matrices->name, matrices->range, matrices->type,
                                          all, matrices->access | (fills ? PARRUN_FILLS : 0));
}

uint64_t parrun_strided_bytes(const parrun_strided *array, parrun_axes extents) {
    uint64_t elements = array->range.buffer != NULL;
    for (int axis = 0; axis < PARRUN_AXES && elements != 0; axis++) {
        const uint64_t step = array->steps.along[axis], extent = extents.along[axis];
        elements = step != 0 && extent == 0 ? 0 : elements + (extent - 1) * step;
    }
    return elements * array->element_bytes;
}

parrun_strided parrun_strided_from(const parrun_strided *array, parrun_axes origin) {
    parrun_strided moved = *array;
    const size_t bytes = parrun_index_of(array->steps, origin) * array->element_bytes;
    moved.range.offset += bytes;
    moved.range.size -= bytes;
    return moved;
}

uint64_t parrun_strided_room(const parrun_plan *plan) {
    return parrun_min(parrun_plan_max_range(plan), UINT64_C(1) << 31) - BINDING_SLACK;
}

uint64_t parrun_halved(uint64_t extent) {
    return parrun_round_up(parrun_divide_up(extent, 2), extent > 512 ? 128 : extent > 8 ? 4 : 1);
}

void parrun_strided_fit(const parrun_strided *array, uint64_t bytes, parrun_axes *block) {
    while (parrun_strided_bytes(array, *block) > parrun_max(bytes, array->element_bytes)) {
        int widest = 0;
        for (int axis = 1; axis < PARRUN_AXES; axis++) {
            if ((block->along[axis] - 1) * array->steps.along[axis] >
                (block->along[widest] - 1) * array->steps.along[widest]) {
                widest = axis;
            }
        }
        block->along[widest] = parrun_halved(block->along[widest]);
    }
}

void parrun_fit_watchdog(const parrun_plan *plan, uint64_t work_each, parrun_axes *block) {
    const uint64_t most = parrun_plan_device(plan)->submission_work;
    while (most != 0) {
        double work = (double)work_each;
        int longest = 0;
        for (int axis = 0; axis < PARRUN_AXES; axis++) {
            work *= (double)block->along[axis];
            longest = block->along[axis] > block->along[longest] ? axis : longest;
        }
        if (work <= (double)most || block->along[longest] <= 1) {
            return;
        }
        block->along[longest] = parrun_halved(block->along[longest]);
    }
}

parrun_range parrun_strided_bind(const parrun_plan *plan, const parrun_strided *array,
                                 parrun_axes extents, uint32_t *skipped) {
    const uint64_t bytes = parrun_strided_bytes(array, extents);
    const uint64_t alignment =
        parrun_max(parrun_plan_device(plan)->binding_alignment, QUAD_OF_DOUBLES);
    *skipped = (uint32_t)(array->range.offset % alignment);
    if (bytes == 0) {
        return (parrun_range){0};
    }
    return (parrun_range){array->range.buffer, array->range.offset - *skipped,
                          (size_t)parrun_round_up(*skipped + bytes, sizeof(uint32_t))};
}

parrun_axes parrun_block_at(parrun_axes whole, parrun_axes block, parrun_axes origin) {
    for (int axis = 0; axis < PARRUN_AXES; axis++) {
        block.along[axis] = parrun_min(block.along[axis], whole.along[axis] - origin.along[axis]);
    }
    return block;
}

bool parrun_next_block(parrun_axes whole, parrun_axes block, parrun_axes *origin) {
    for (int axis = 0; axis < PARRUN_AXES; axis++) {
        origin->along[axis] += block.along[axis];
        if (origin->along[axis] < whole.along[axis]) {
            return true;
        }
        origin->along[axis] = 0;
    }
    return false;
}

parrun_grid parrun_native_groups(uint64_t count) {
    const uint64_t rows = parrun_max(parrun_divide_up(count, UINT32_MAX), 1);
    return (parrun_grid){(uint32_t)parrun_divide_up(count, rows), (uint32_t)rows, 1};
}
