// Transposes elements of WORDS whole words, a square tile at a time through shared memory.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "algebra.glsl"

const uint THREADS = 128;
layout(local_size_x = THREADS) in;
layout(constant_id = 0) const uint WORDS = 1;
layout(constant_id = 1) const uint SIDE = 32;

// Places and steps are in words.
layout(push_constant) uniform Constants {
    uint rows, columns;
    uint from_first, from_row_step, from_batch_step;
    uint to_first, to_row_step, to_batch_step;
};

layout(binding = 0) readonly buffer From { uint from[]; };
layout(binding = 1) writeonly buffer To { uint to[]; };

const uint LINE = SIDE * WORDS;
const uint PITCH = LINE + WORDS;
const uint TURNS = (SIDE * LINE + THREADS - 1) / THREADS;
shared uint tile[SIDE * PITCH];

void main() {
    uint top = gl_WorkGroupID.y * SIDE, left = gl_WorkGroupID.x * SIDE;
    uint height = min(rows - top, SIDE), width = min(columns - left, SIDE);
    uint at = from_first + gl_WorkGroupID.z * from_batch_step + top * from_row_step + left * WORDS;
    uint words[TURNS];
    // Places past the edge read the edge again, so that no load waits behind a branch.
    EACH(turn, TURNS) {
        uint i = turn * THREADS + gl_LocalInvocationID.x;
        words[turn] = from[at + min(i / LINE, height - 1) * from_row_step +
                           min(i % LINE, width * WORDS - 1)];
    }
    EACH(turn, TURNS) {
        uint i = turn * THREADS + gl_LocalInvocationID.x;
        if (i < SIDE * LINE) {
            tile[i / LINE * PITCH + i % LINE] = words[turn];
        }
    }
    barrier();
    at = to_first + gl_WorkGroupID.z * to_batch_step + left * to_row_step + top * WORDS;
    EACH(turn, TURNS) {
        uint i = turn * THREADS + gl_LocalInvocationID.x, column = i / LINE, word = i % LINE;
        if (column < width && word < height * WORDS) {
            to[at + column * to_row_step + word] =
                tile[word / WORDS * PITCH + column * WORDS + word % WORDS];
        }
    }
}
