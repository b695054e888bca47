#version 450
// The total of each group's span.
#extension GL_GOOGLE_include_directive : require
#include "step.glsl"
#define HAS_ENDS false
#include "total.glsl"

const bool WITH_INDEX = MODE != 0;

total total_at(uvec2 bits, uint index) {
    total one = total_of(WITH_INDEX ? canonical(bits) : bits);
    if (WITH_INDEX) {
        one.value.zw = ~add64(pass.first, uvec2(index, 0));
    }
    return one;
}

total total_of_vector(uvec4 vector, uint first) {
    total all = NOTHING;
    UNROLLED for (uint i = 0; i < 16 / SIZE; i++) {
        all = combine(all, total_at(element_of(vector, i, SIZE).xy, first + i));
    }
    return all;
}

// Adds DEPTH vectors of f32 in pairs, unless one of them has a special value.
bool add_plain_floats(uint at, inout total mine) {
    vec4 sums[DEPTH];
    uvec4 largest = uvec4(0);
    UNROLLED for (uint i = 0; i < DEPTH; i++) {
        const uvec4 vector = input_vectors[at + i * GROUP];
        sums[i] = uintBitsToFloat(vector);
        largest = max(largest, vector << 1);
    }
    UNROLLED for (uint step = 1; step < DEPTH; step *= 2) {
        UNROLLED for (uint i = 0; i < DEPTH; i += 2 * step) {
            precise vec4 pair = sums[i] + sums[i + step];
            sums[i] = pair;
        }
    }
    precise float sum = (sums[0].x + sums[0].y) + (sums[0].z + sums[0].w);
    const bool is_plain = all(lessThan(largest, uvec4(infinity().x << 1)));
    mine.value = add_reals(mine.value, uvec4(is_plain ? floatBitsToUint(sum) : 0, 0, 0, 0));
    return is_plain;
}

void add_rows(uint at, inout total mine) {
    if (SUMS_FLOATS && TYPE == F32) {
        if (!add_plain_floats(at, mine)) {
            [[dont_unroll]] for (uint i = 0; i < DEPTH; i++) {
                mine = combine(mine, total_of_vector(input_vectors[at + i * GROUP], 0));
            }
        }
        return;
    }
    uvec4 held[DEPTH];
    UNROLLED for (uint i = 0; i < DEPTH; i++) {
        held[i] = input_vectors[at + i * GROUP];
    }
    UNROLLED for (uint i = 0; i < DEPTH; i++) {
        mine = combine(mine, total_of_vector(held[i], (at + i * GROUP) * (16 / SIZE)));
    }
}

// When no prefix is wanted the groups take tiles in turn, and so end together.
const bool TAKES_TURNS = PHASE != 0;

void main() {
    const uint self = gl_LocalInvocationID.x;
    const uint per_vector = 16 / SIZE;
    const uint tile = DEPTH * GROUP;
    const uint begin = gl_WorkGroupID.x * (TAKES_TURNS ? tile * per_vector : pass.span);
    const uint end = max(begin, TAKES_TURNS ? LIVE : min(begin + pass.span, LIVE));
    const uint vectors = end / per_vector;
    total mine = NOTHING;
    uint first = begin / per_vector;
    for (; first + tile <= vectors; first += TAKES_TURNS ? pass.groups * tile : tile) {
        add_rows(first + self, mine);
    }
    [[dont_unroll]] for (uint at = first + self; at < vectors; at += GROUP) {
        mine = combine(mine, total_of_vector(input_vectors[at], at * per_vector));
    }
    if (first <= vectors && self < end % per_vector) {
        const uint last = vectors * per_vector;
        mine = combine(mine, total_at(INPUT_AT(last, self).xy, last + self));
    }
    mine = group_total(mine);
    if (self == 0) {
        partials[gl_WorkGroupID.x] = mine;
    }
}
