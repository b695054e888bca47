#version 450
// Selection of 32-bit elements in one pass. A tile is packed in shared memory, so that neighbouring
// invocations write neighbouring words.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#include "step.glsl"
#include "chain.glsl"
#include "key.glsl"
#include "test.glsl"

layout(binding = 3) readonly buffer other_as_words { uint flag_words[]; };

shared uint packed[PHASE == 0 ? GROUP * 8 : 1];
layout(binding = 1) readonly buffer input_as_words { uint input_words[]; };

uint marks_of(uvec4 items, uint vector, uint live) {
    const uint flags = MODE == BY_FLAG ? flag_words[vector] : 0;
    uint marks = 0;
    UNROLLED for (uint i = 0; i < 4; i++) {
        const bool keeps =
            MODE == BY_FLAG ? (flags & 0xffu << 8 * i) != 0 : is_in_window(uvec2(items[i], 0));
        marks |= uint(keeps) << i;
    }
    return vector < live / 4 ? marks : vector == live / 4 ? marks & ((1u << live % 4) - 1) : 0;
}

uint weight_of_vector(uint vector, uint live) {
    return bitCount(marks_of(input_vectors[vector], vector, live));
}

void pack(uvec4 items, uint marks, uint vector, uint to) {
    UNROLLED for (uint i = 0; i < 4; i++) {
        if ((marks >> i & 1) != 0) {
            packed[to++] = OTHER_TYPE == NO_TYPE ? items[i] : pass.first.x + 4 * vector + i;
        }
    }
}

void main() {
    const uint live = LIVE;
    const uint tile = take_tile();
    const uint last_tile = (max(live, 1) - 1) / (TILE_VECTORS * 4);
    if (tile > last_tile) {
        return;
    }
    uint prefix;
    if (PHASE == 0) {
    const uint first = first_vector(tile);
    uvec4 held[DEPTH];
    UNROLLED for (uint i = 0; i < DEPTH; i++) {
        held[i] = input_vectors[first + i * LANES];
    }
    uint marks = 0; // four for each vector, so DEPTH is at most 8
    UNROLLED for (uint i = 0; i < DEPTH; i++) {
        marks |= marks_of(held[i], first + i * LANES, live) << 4 * i;
    }
    uint before = prefix_in_tile(tile, subgroupAdd(bitCount(marks)));
    prefix = prefix_of_tile(tile, live);
    before += prefix;
    const uint stage = gl_SubgroupID * LANES * 8;
    // One scan serves two rows, in the halves of a word.
    UNROLLED for (uint i = 0; i < DEPTH; i += 2) {
        const uvec2 rows = uvec2(marks >> 4 * i, marks >> 4 * i + 4) & 15u;
        const uint counts = bitCount(rows.x) | bitCount(rows.y) << 16;
        const uint prefixes = subgroupExclusiveAdd(counts), sums = subgroupAdd(counts);
        const uint kept = (sums & 0xffff) + (sums >> 16);
        pack(held[i], rows.x, first + i * LANES, stage + (prefixes & 0xffff));
        pack(held[i + 1], rows.y, first + (i + 1) * LANES, stage + (sums & 0xffff) + (prefixes >> 16));
        subgroupBarrier();
        UNROLLED for (uint row = 0; row < 8; row++) {
            const uint at = row * LANES + LANE;
            if (at < kept) {
                output_words[before + at] = packed[stage + at];
            }
        }
        subgroupBarrier();
        before += kept;
    }
    } else {
    const uint first = 4 * (first_vector(tile) - LANE) + LANE;
    uint held[4 * DEPTH];
    UNROLLED for (uint i = 0; i < 4 * DEPTH; i++) {
        held[i] = input_words[first + i * LANES];
    }
    uint marks = 0;
    UNROLLED for (uint i = 0; i < 4 * DEPTH; i++) {
        marks |= uint(is_in_window(uvec2(held[i], 0))) << i;
    }
    const uint mine = first < live ? (live - first + LANES - 1) / LANES : 0;
    marks &= mine < 32 ? (1u << mine) - 1 : ~0u;
    uint before = prefix_in_tile(tile, subgroupAdd(bitCount(marks)));
    prefix = prefix_of_tile(tile, live);
    before += prefix;
    UNROLLED for (uint i = 0; i < 4 * DEPTH; i++) {
        const bool keeps = (marks >> i & 1) != 0;
        const uvec4 ballot = subgroupBallot(keeps);
        const uint to = before + subgroupBallotExclusiveBitCount(ballot);
        if (keeps) {
            output_words[to] = held[i];
        }
        before += subgroupBallotBitCount(ballot);
    }
    }
    if (tile == last_tile && gl_LocalInvocationID.x == 0) {
        found = uvec2(prefix + shared_sum, 0);
    }
}
