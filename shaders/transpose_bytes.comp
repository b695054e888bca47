// Transposes elements of any size at any byte. An invocation gathers one word of an output row.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "algebra.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 0) const uint BYTES = 1;

// Places and steps are in bytes.
layout(push_constant) uniform Constants {
    uint rows, columns;
    uint from_first, from_row_step, from_batch_step;
    uint to_first, to_row_step, to_batch_step;
};

layout(binding = 0) readonly buffer From { uint from[]; };
layout(binding = 1) buffer To { uint to[]; };

void main() {
    uint column = gl_GlobalInvocationID.x;
    if (column >= columns) {
        return;
    }
    uint source = from_first + gl_WorkGroupID.z * from_batch_step + column * BYTES;
    uint start = to_first + gl_WorkGroupID.z * to_batch_step + column * to_row_step;
    uint word = start / 4 + gl_GlobalInvocationID.y;
    uint value = 0, mask = 0;
    EACH(e, 4) {
        uint byte = word * 4 + e - start; // wraps before the row's start
        if (byte < rows * BYTES) {
            uint at = source + byte / BYTES * from_row_step + byte % BYTES;
            value |= (from[at / 4] >> at % 4 * 8 & 255) << e * 8;
            mask |= 255u << e * 8;
        }
    }
    // The rest of a word at either end belongs to another row, or to the caller.
    if (mask == ~0u) {
        to[word] = value;
    } else if (mask != 0) {
        atomicAnd(to[word], ~mask);
        atomicOr(to[word], value);
    }
}
