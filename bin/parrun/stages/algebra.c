#include "stages/algebra.h"

#include "base/budget.h"
#include "base/memory.h"

bool needs_f64(parrun_type type) {
    return type != PARRUN_F32 && type != PARRUN_C64 && parrun_type_size(type) > 2;
}

size_t array_bytes(const array_t *array) {
    return (size_t)shape_count(&array->shape) * parrun_type_size(array->type);
}

static bool has_room_for(const array_t *array, fault_t *fault) {
    if (shape_count(&array->shape) > SIZE_MAX / 2 / parrun_type_size(array->type)) {
        return FAIL(fault, "the result would not fit in memory");
    }
    return budget_has_room(array_bytes(array), fault);
}

bool array_allocate(array_t *array, fault_t *fault) {
    array->data = has_room_for(array, fault) ? allocate_aligned(array_bytes(array)) : NULL;
    return array->data != NULL;
}

bool array_allocate_plain(array_t *array, fault_t *fault) {
    array->data = has_room_for(array, fault) ? reallocate(NULL, array_bytes(array) + 1) : NULL;
    return array->data != NULL;
}

uint64_t integer_at(const array_t *array, size_t index) {
    switch (array->type) {
    case PARRUN_U8:
        return ((const uint8_t *)array->data)[index];
    case PARRUN_I8:
        return (uint64_t)((const int8_t *)array->data)[index];
    case PARRUN_U16:
        return ((const uint16_t *)array->data)[index];
    case PARRUN_I16:
        return (uint64_t)((const int16_t *)array->data)[index];
    case PARRUN_U32:
        return ((const uint32_t *)array->data)[index];
    case PARRUN_I32:
        return (uint64_t)((const int32_t *)array->data)[index];
    default:
        return ((const uint64_t *)array->data)[index];
    }
}

/* A complex element counts as two numbers. */
static double number_at(const array_t *array, size_t index) {
    switch (array->type) {
    case PARRUN_F32:
    case PARRUN_C64:
        return ((const float *)array->data)[index];
    case PARRUN_F64:
    case PARRUN_C128:
        return ((const double *)array->data)[index];
    case PARRUN_U64:
        return (double)integer_at(array, index);
    default:
        return (double)(int64_t)integer_at(array, index);
    }
}

void convert_elements(const array_t *array, parrun_type type, void *to) {
    const size_t count = (size_t)shape_count(&array->shape) * (is_complex_type(type) ? 2 : 1);
    const bool adds_zeros = is_complex_type(type) && !is_complex_type(array->type);
    const bool is_wide = needs_f64(type);
    for (size_t i = 0; i < count; i++) {
        const double value = !adds_zeros ? number_at(array, i)
                             : i % 2     ? 0
                                         : number_at(array, i / 2);
        if (is_wide) {
            ((double *)to)[i] = value;
        } else {
            ((float *)to)[i] = (float)value;
        }
    }
}

parrun_range array_job_use(array_job_t *run, const array_t *array) {
    parrun_buffer **buffer = &run->buffers[run->count++];
    if ((run->job == NULL && parrun_job_create(run->context, &run->job) != PARRUN_OK) ||
        parrun_buffer_wrap(run->context, array->data, array_bytes(array), 0, buffer) != PARRUN_OK) {
        out_of_memory();
    }
    return (parrun_range){.buffer = *buffer};
}

/* The job's scratch and tables must fit beside all that is held, and beside its arrays, which may
 * be new. */
static bool hold_scratch(const array_job_t *run, uint64_t *held, fault_t *fault) {
    parrun_scratch_use use = {.size = sizeof use};
    uint64_t arrays = 0;
    for (size_t i = 0; i < run->count; i++) {
        arrays += parrun_buffer_size(run->buffers[i]);
    }
    /* A job that cannot be planned says why when it is run. */
    return parrun_job_get_scratch_use(run->job, &use) != PARRUN_OK ||
           (budget_allows(arrays + use.host + use.plans, fault) &&
            budget_hold(held, use.host + use.plans, fault));
}

bool array_job_finish(array_job_t *run, meter_t *meter, fault_t *fault) {
    uint64_t held = 0;
    bool has_run = hold_scratch(run, &held, fault) && meter_run(meter, run->job, fault);
    if (has_run) {
        parrun_buffer *result = run->buffers[run->count - 1];
        const parrun_status status = parrun_buffer_acquire(result, PARRUN_READ, NULL);
        has_run = status == PARRUN_OK ? parrun_buffer_release(result) == PARRUN_OK
                                      : FAIL(fault, "%s", parrun_status_text(status));
    }
    parrun_job_destroy(run->job);
    budget_give_back(&held);
    for (size_t i = 0; i < run->count; i++) {
        parrun_buffer_destroy(run->buffers[i]);
    }
    return has_run;
}
