#version 450
// The last of three passes: each group scans its span, from the total of all before it.
#extension GL_GOOGLE_include_directive : require
#include "step.glsl"
#define HAS_ENDS false
#include "total.glsl"

const bool IS_EXCLUSIVE = MODE != 0;

uvec2 items[ITEMS];

uint packed_word(uint word) {
    if (OTHER_SIZE == 8) {
        return items[word / 2][word % 2];
    }
    uint bits = 0;
    UNROLLED for (uint i = 0; i < 4 / OTHER_SIZE; i++) {
        const uint item = items[word * (4 / OTHER_SIZE) + i].x;
        bits = bitfieldInsert(bits, item, int(i * OTHER_SIZE * 8), int(OTHER_SIZE * 8));
    }
    return bits;
}

void put_items(uint first, uint end) {
    if (first + ITEMS <= end) {
        UNROLLED for (uint i = 0; i < OTHER_SIZE; i++) {
            output_vectors[first / ITEMS * OTHER_SIZE + i] =
                uvec4(packed_word(4 * i), packed_word(4 * i + 1), packed_word(4 * i + 2),
                      packed_word(4 * i + 3));
        }
        return;
    }
    UNROLLED for (uint i = 0; i < ITEMS; i++) {
        if (first + i < end) {
            put(first + i, uvec4(items[i], 0, 0), OTHER_SIZE);
        }
    }
}

void main() {
    const uint begin = gl_WorkGroupID.x * pass.span;
    const uint end = min(begin + pass.span, LIVE);
    total before = partials[gl_WorkGroupID.x];
    for (uint tile = begin; tile < end; tile += GROUP * ITEMS) {
        // Whatever lies past the end spoils only the totals after it.
        const uint first = tile + gl_LocalInvocationID.x * ITEMS;
        total mine = NOTHING;
        UNROLLED for (uint i = 0; i < ITEMS; i++) {
            items[i] = INPUT_AT(first, i).xy;
            mine = combine(mine, total_of(items[i]));
        }
        total prefix = group_prefix(mine, before);
        UNROLLED for (uint i = 0; i < ITEMS; i++) {
            const total with_it = combine(prefix, total_of(items[i]));
            items[i] = result_of(IS_EXCLUSIVE ? prefix : with_it).xy;
            prefix = with_it;
        }
        put_items(first, end);
    }
}
