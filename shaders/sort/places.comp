#version 450
#extension GL_GOOGLE_include_directive : require
// For each digit, turns the groups' counts into the keys in the groups before, and a total.
layout(local_size_x = 128) in;
#include "state.glsl"

shared uint sums[gl_WorkGroupSize.x];

void main() {
    const uint self = gl_LocalInvocationID.x;
    const uint share = (pass.groups + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
    for (uint digit = gl_WorkGroupID.x; digit < DIGITS; digit += gl_NumWorkGroups.x) {
        const uint begin = digit * pass.groups + min(self * share, pass.groups);
        const uint end = digit * pass.groups + min((self + 1) * share, pass.groups);
        uint own = 0;
        for (uint i = begin; i < end; i++) {
            own += counts[i];
        }
        uint through = own;
        for (uint gap = 1; gap < gl_WorkGroupSize.x; gap *= 2) {
            sums[self] = through;
            barrier();
            through += self >= gap ? sums[self - gap] : 0;
            barrier();
        }
        for (uint i = end, after = through; i > begin; i--) {
            after -= counts[i - 1];
            counts[i - 1] = after;
        }
        if (self == gl_WorkGroupSize.x - 1) {
            totals[digit] = through;
        }
    }
}
