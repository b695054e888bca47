#version 450
// Selection of 32-bit elements in one pass. Neighbouring invocations have neighbouring elements, so
// a ballot ranks a row, and what it keeps is written to neighbouring words.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#include "step.glsl"
#include "chain.glsl"
#include "key.glsl"
#include "test.glsl"

layout(binding = 5) writeonly buffer count_as_pair { uvec2 count_out; };

const uint ROWS = 4 * DEPTH; // at most 32, for a word of marks

bool keeps(uint item, uint index) {
    const uint word = min(index, pass.count - 1) / 4;
    return MODE == BY_FLAG ? (other_words[word] & 0xffu << index % 4 * 8) != 0
                           : is_in_window(uvec2(item, 0));
}

// A tile that another comes after is full.
uint weight_of_vector(uint vector) {
    const uvec4 items = input_vectors[vector];
    uint kept = 0;
    UNROLLED for (uint i = 0; i < 4; i++) {
        kept += uint(keeps(items[i], 4 * vector + i));
    }
    return kept;
}

void main() {
    const uint live = LIVE;
    const uint tile = take_tile();
    const uint last_tile = (max(live, 1) - 1) / (GROUP * ROWS);
    if (tile > last_tile) {
        return;
    }
    const uint first = 4 * (first_vector(tile) - LANE) + LANE;
    uint held[ROWS];
    UNROLLED for (uint i = 0; i < ROWS; i++) {
        held[i] = input_words[first + i * LANES];
    }
    uint marks = 0;
    UNROLLED for (uint i = 0; i < ROWS; i++) {
        marks |= uint(keeps(held[i], first + i * LANES)) << i;
    }
    const uint live_rows = first < live ? (live - first + LANES - 1) / LANES : 0;
    marks &= live_rows < 32 ? (1u << live_rows) - 1 : ~0u;
    uint before = prefix_in_tile(tile, subgroupAdd(bitCount(marks)));
    const uint prefix = prefix_of_tile(tile);
    before += prefix;
    UNROLLED for (uint i = 0; i < ROWS; i++) {
        const bool is_kept = (marks >> i & 1) != 0;
        const uvec4 ballot = subgroupBallot(is_kept);
        const uint to = before + subgroupBallotExclusiveBitCount(ballot);
        if (is_kept) {
            output_words[to] = OTHER_TYPE == NO_TYPE ? held[i] : pass.first.x + first + i * LANES;
        }
        before += subgroupBallotBitCount(ballot);
    }
    if (tile == last_tile && gl_LocalInvocationID.x == 0) {
        found = count_out = uvec2(prefix + shared_sum, 0);
    }
}
