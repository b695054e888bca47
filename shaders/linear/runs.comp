#version 450
// Reduces each run of equal keys, in passes as a selection of the runs' last elements does. Without
// a TYPE each value is 1.
#extension GL_GOOGLE_include_directive : require
#include "step.glsl"
#define HAS_ENDS true
#include "total.glsl"

const uint COUNT = 0, WRITE = 1;

total value_at(uint first, uint i) {
    return total_of(TYPE == NO_TYPE ? uvec2(1, 0) : INPUT_AT(first, i).xy);
}

bool ends_run(uint first, uint i, uint all) {
    const uvec4 following = first + i + 1 == pass.count ? element_of(next, 0, OTHER_SIZE)
                                                        : OTHER_AT(first, i + 1, OTHER_SIZE);
    return first + i + 1 == all || OTHER_AT(first, i, OTHER_SIZE) != following;
}

void main() {
    const uint begin = gl_WorkGroupID.x * pass.span;
    const uint end = min(begin + pass.span, LIVE);
    const uint all = live_up_to(count_in, pass.count + uint(pass.is_last == 0));
    const total end_of_run = total(uvec4(0), 0, 1);
    total before = NOTHING;
    if (PHASE == WRITE) {
        before = partials[gl_WorkGroupID.x];
    }
    for (uint tile = begin; tile < end; tile += GROUP * ITEMS) {
        const uint first = tile + gl_LocalInvocationID.x * ITEMS;
        total mine = NOTHING;
        uint marks = 0;
        UNROLLED for (uint i = 0; i < ITEMS; i++) {
            const bool ends = ends_run(first, i, all);
            const total value = value_at(first, i);
            if (first + i < end) {
                marks |= uint(ends) << i;
                mine = combine(mine, ends ? end_of_run : value);
            }
        }
        if (PHASE == COUNT) {
            before = combine(before, group_total(mine));
            continue;
        }
        total prefix = group_prefix(mine, before);
        UNROLLED for (uint i = 0; i < ITEMS; i++) {
            prefix = combine(prefix, value_at(first, i));
            if ((marks >> i & 1) != 0) {
                put(prefix.ends, result_of(prefix), result_size());
                prefix = combine(prefix, end_of_run);
            }
        }
    }
    if (PHASE == COUNT && gl_LocalInvocationID.x == 0) {
        partials[gl_WorkGroupID.x] = before;
    }
}
