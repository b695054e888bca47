#include "ops/common/binder.h"

#include "core/buffer.h"
#include "core/kernel.h"

static bool can_bind(const parrun_plan *plan, parrun_range range, uint32_t access) {
    const uint64_t alignment =
        parrun_max(parrun_plan_device(plan)->binding_alignment, PARRUN_DEVICE_PADDING);
    const bool owns_last_word = (access & PARRUN_WRITE) == 0 || range.size % 4 == 0 ||
                                range.buffer->is_scratch ||
                                range.offset + range.size == range.buffer->size;
    return range.offset % alignment == 0 && owns_last_word;
}

static parrun_range spare(parrun_binder *binder, uint32_t binding, size_t size) {
    parrun_range *kept = &binder->spares[binding];
    if (kept->size < size) {
        *kept = (parrun_range){parrun_plan_scratch(binder->plan, size), 0, size};
    }
    return (parrun_range){kept->buffer, 0, size};
}

void parrun_binder_dispatch(parrun_binder *binder, const parrun_dispatch *dispatch) {
    const parrun_grid groups = dispatch->groups;
    if (dispatch->kernel == NULL || groups.x == 0 || groups.y == 0 || groups.z == 0) {
        return;
    }
    const parrun_kernel_desc *desc = &dispatch->kernel->desc;
    parrun_range bound[PARRUN_BINDER_BINDINGS];
    parrun_range copies[PARRUN_BINDER_BINDINGS] = {{0}};
    for (uint32_t i = 0; i < desc->binding_count; i++) {
        bound[i] = dispatch->ranges[i];
        if (bound[i].buffer == NULL || bound[i].size == 0) {
            bound[i] = spare(binder, i, 1);
        } else if (!can_bind(binder->plan, bound[i], desc->bindings[i].access)) {
            bound[i] = copies[i] = spare(binder, i, bound[i].size);
            parrun_plan_copy(binder->plan, dispatch->ranges[i], copies[i]);
        }
        bound[i].size = (size_t)parrun_round_up(bound[i].size, PARRUN_DEVICE_PADDING);
    }
    parrun_dispatch rebound = *dispatch;
    rebound.ranges = bound;
    parrun_plan_dispatch(binder->plan, &rebound);
    for (uint32_t i = 0; i < desc->binding_count; i++) {
        if (copies[i].size != 0 && (desc->bindings[i].access & PARRUN_WRITE) != 0) {
            parrun_plan_copy(binder->plan, copies[i], dispatch->ranges[i]);
        }
    }
}
