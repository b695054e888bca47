#version 450
// The total of each group's share. In a reduction the group that ends last goes on to the result.
#extension GL_GOOGLE_include_directive : require
#ifdef SUBGROUPS
#extension GL_KHR_shader_subgroup_shuffle : require
#endif
#include "step.glsl"
#define HAS_ENDS false
#define STATE_ACCESS coherent
#include "total.glsl"
#define NOTES_BINDING 3
#include "notes.glsl"

const bool WITH_INDEX = MODE != 0;
const bool CONCLUDES = PHASE != 0;

#ifdef SUBGROUPS
total subgroup_total(total mine) {
    for (uint gap = 1; gap < LANES; gap *= 2) {
        total other = NOTHING;
        other.value = subgroupShuffleXor(mine.value, gap);
        other.imaginary = SUMS_COMPLEX ? subgroupShuffleXor(mine.imaginary, gap) : uvec4(0);
        other.special = SUMS_FLOATS ? subgroupShuffleXor(mine.special, gap) : 0;
        mine = combine(mine, other);
    }
    return mine;
}

// A barrier must come before the next call.
total total_of_group(total mine) {
    mine = subgroup_total(mine);
    if (LANE == 0) {
        share(gl_SubgroupID, mine);
    }
    barrier();
    mine = NOTHING;
    for (uint slot = LANE; slot < gl_NumSubgroups; slot += LANES) {
        mine = combine(mine, shared_total(slot));
    }
    return subgroup_total(mine);
}
#else
#define total_of_group group_total
#endif

total total_at(uvec4 bits, uint index) {
    total one = total_of(WITH_INDEX ? uvec4(canonical(bits.xy), 0, 0) : bits);
    if (WITH_INDEX) {
        one.value.zw = ~add64(pass.first, uvec2(index, 0));
    }
    return one;
}

total total_of_vector(uvec4 vector, uint first) {
    total all = NOTHING;
    UNROLLED for (uint i = 0; i < 16 / SIZE; i++) {
        all = combine(all, total_at(element_of(vector, i, SIZE), first + i));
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
            ROLLED for (uint i = 0; i < 4 * DEPTH; i++) {
                mine = combine(mine, total_of(input_at(4 * (at + i / 4 * GROUP) + i % 4)));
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

// Up to four elements, whose loads overlap.
void add_last_rows(uint at, uint end, inout total mine) {
    uvec4 held[4];
    UNROLLED for (uint i = 0; i < 4; i++) {
        held[i] = input_at(min(at + i * GROUP, end - 1));
    }
    UNROLLED for (uint i = 0; i < 4; i++) {
        if (at + i * GROUP < end) {
            mine = combine(mine, total_at(held[i], at + i * GROUP));
        }
    }
}

// A scan needs each group to have one span. In a reduction the groups take tiles in turn, which
// memory serves a little faster.
total total_of_share() {
    const uint self = gl_LocalInvocationID.x;
    const uint tile = DEPTH * GROUP * (16 / SIZE);
    const uint stride = CONCLUDES ? pass.groups * tile : tile;
    uint first = gl_WorkGroupID.x * (CONCLUDES ? tile : pass.span);
    const uint end = CONCLUDES ? LIVE : min(first + pass.span, LIVE);
    total mine = NOTHING;
    for (; first + tile <= end; first += stride) {
        add_rows(first / (16 / SIZE) + self, mine);
    }
    ROLLED for (uint at = first + self; at < end; at += 4 * GROUP) {
        add_last_rows(at, end, mine);
    }
    return total_of_group(mine);
}

total total_of_partials() {
    total mine = NOTHING;
    for (uint first = gl_LocalInvocationID.x; first < pass.groups; first += 4 * GROUP) {
        UNROLLED for (uint i = 0; i < 4; i++) {
            const total partial = partials[min(first + i * GROUP, pass.groups - 1)];
            if (first + i * GROUP < pass.groups) {
                mine = combine(mine, partial);
            }
        }
    }
    return total_of_group(mine);
}

void conclude(total all) {
    if (pass.chunk != 0) {
        const total before = carry;
        all = combine(before, all);
    }
    carry = all;
    found = ~all.value.zw;
    if (pass.is_last != 0) {
        put(0, result_of(all), result_size());
    }
}

void main() {
    const bool is_first = gl_LocalInvocationID.x == 0;
    total all = total_of_share();
    if (is_first) {
        partials[gl_WorkGroupID.x] = all;
    }
    if (CONCLUDES && pass.groups > 1) {
        if (!arrives_last()) {
            return;
        }
        all = total_of_partials();
    }
    if (CONCLUDES && is_first) {
        conclude(all);
    }
}
