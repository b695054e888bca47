#version 450
// One group, which adds the spans' totals to the carry.
#extension GL_GOOGLE_include_directive : require
#include "step.glsl"
#define HAS_ENDS (PHASE != 0)
#include "total.glsl"

// To write the result and find its index, or to turn each span's total into that of all before it
// and find the count of ends.
const uint RESULT = 0, PREFIXES = 1;

void main() {
    const uint self = gl_LocalInvocationID.x;
    total before = pass.chunk == 0 ? NOTHING : total(carry.value, carry.special, 0);
    total mine = NOTHING;
    if (PHASE == RESULT) {
        for (uint first = self; first < pass.groups; first += 4 * GROUP) {
            UNROLLED for (uint i = 0; i < 4; i++) {
                const total partial = partials[min(first + i * GROUP, pass.groups - 1)];
                mine = combine(mine, first + i * GROUP < pass.groups ? partial : NOTHING);
            }
        }
        before = combine(before, group_total(mine));
    } else {
        const uint each = (pass.groups + GROUP - 1) / GROUP;
        const uint end = min((self + 1) * each, pass.groups);
        for (uint i = self * each; i < end; i++) {
            mine = combine(mine, partials[i]);
        }
        total prefix = group_prefix(mine, before);
        for (uint i = self * each; i < end; i++) {
            const total partial = partials[i];
            partials[i] = prefix;
            prefix = combine(prefix, partial);
        }
    }
    if (self == 0) {
        carry = before;
        found = PHASE == RESULT ? ~before.value.zw : uvec2(before.ends, 0);
        if (PHASE == RESULT && pass.is_last != 0) {
            put(0, result_of(before), result_size());
        }
    }
}
