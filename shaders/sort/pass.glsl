// What the shaders of one pass of the sort share.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint WIDTH = 32; // of a warp: invocations that rank keys together
layout(constant_id = 2) const uint ITEMS = 16; // an invocation's keys in a tile
layout(constant_id = 3) const uint KEY_WORDS = 1;
layout(constant_id = 4) const bool IS_FLOAT = false;
layout(constant_id = 5) const uint VALUE_WORDS = 0;
layout(constant_id = 6) const bool ALL_PASSES = false; // at once, of one tile without values

const uint GROUP = gl_WorkGroupSize.x;
const uint TILE = GROUP * ITEMS;

#include "order.glsl"
#include "state.glsl"

layout(binding = 1) readonly buffer From { uint from[]; };

uint group_number() {
    return pass.first_group + gl_WorkGroupID.x;
}

uint live_rows() {
    return pass.has_count_in != 0 ? rows_before(count_in, uvec2(pass.first_low, pass.first_high), pass.rows) : pass.rows;
}

uvec2 key_at(uint row) {
    return uvec2(from[row * KEY_WORDS], KEY_WORDS == 2 ? from[row * 2 + 1] : 0);
}

uint shift = pass.shift;

uint digit_of(uvec2 key) {
    return byte_of(code_of(key, uvec2(pass.flip_low, pass.flip_high)), shift);
}
