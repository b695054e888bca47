#version 450
// Adds to the counts of a window of `width.x` bins. The other binding has their edges: the least
// key of each bin, and then the greatest of the last, as pairs of words. Regular bins need none:
// `low` has the least and the greatest key.
#extension GL_GOOGLE_include_directive : require
#define WORD_ACCESS coherent // so that a barrier puts the zeros before other invocations' atomics
#include "step.glsl"
#include "key.glsl"

// The first binding is the notes if the groups count there, and otherwise the state.
#define NOTES_BINDING 0
#include "notes.glsl"
layout(binding = 0) readonly buffer state { STATE_HEAD };
layout(binding = 3) readonly buffer other_as_edges { uvec2 edges[]; };

// A group counts in DEPTH copies of a table of MODE entries, whose neighbours lie in different
// banks; with a MODE of 0, straight into the output. The entries are bins, or the values of a byte.
shared uint table[MODE * DEPTH + 1];

const uint NO_BIN = ~0u;
const uint ROWS = 4;

#define LINE uintBitsToFloat(pass.extra.xy) // the window's lowest value, and the bins in a unit
#define SHIFT int(pass.extra.z)             // from a key to its regular bin, or -1
#define CLEARS (pass.extra.w == 1)          // the only group zeroes the output first
#define IS_NOTED (pass.extra.w == 2)        // the last group copies the counts from the notes

uint guess_bin(uvec2 bits) {
    const float value = TYPE == F32 ? uintBitsToFloat(bits.x)
                        : IS_SIGNED ? float(int(widened(bits, TYPE).x)) : float(bits.x);
    return min(uint(max((value - LINE.x) * LINE.y, 0)), pass.width.x - 1);
}

// The last bin that starts at or below the key.
uint bin_of(uvec2 bits) {
    const uvec2 key = key_of(bits);
    const uint bins = pass.width.x;
    if (SIZE <= 4 && !IS_FLOAT && SHIFT >= 0) {
        const uint place = key.x - pass.low.x;
        return place <= pass.low.y - pass.low.x ? min(place >> SHIFT, bins - 1) : NO_BIN;
    }
    if (less64(key, edges[0]) || less64(edges[bins], key)) {
        return NO_BIN;
    }
    const uint guess = guess_bin(bits);
    if (!less64(key, edges[guess]) && (guess == bins - 1 || less64(key, edges[guess + 1]))) {
        return guess;
    }
    uint bin = 0;
    for (uint step = 1u << findMSB(bins); step != 0; step /= 2) {
        bin += bin + step < bins && !less64(key, edges[bin + step]) ? step : 0;
    }
    return bin;
}

void add_to_output(uint bin, uint count) {
    if (bin != NO_BIN && IS_NOTED) {
        atomicAdd(counts[bin], count);
    } else if (bin != NO_BIN && atomicAdd(output_words[2 * bin], count) > ~count) {
        atomicAdd(output_words[2 * bin + 1], 1);
    }
}

void count_element(uvec2 bits) {
    const uint entry = SIZE == 1 ? bits.x : bin_of(bits);
    if (MODE == 0) {
        add_to_output(entry, 1);
    } else if (SIZE == 1 || entry != NO_BIN) {
        atomicAdd(table[entry * DEPTH + gl_LocalInvocationID.x % DEPTH], 1);
    }
}

void count_vector(uvec4 vector) {
    UNROLLED for (uint i = 0; i < 16 / SIZE; i++) {
        count_element(element_of(vector, i, SIZE).xy);
    }
}

void deliver_noted_counts() {
    memoryBarrierBuffer();
    barrier();
    if (arrives_last()) {
        for (uint bin = gl_LocalInvocationID.x; bin < pass.width.x; bin += GROUP) {
            output_words[2 * bin] = atomicExchange(counts[bin], 0);
            output_words[2 * bin + 1] = 0;
        }
    }
}

void main() {
    const uint self = gl_LocalInvocationID.x;
    const uint per_vector = 16 / SIZE;
    const uint begin = gl_WorkGroupID.x * pass.span;
    const uint end = max(begin, min(begin + pass.span, LIVE));
    const uint vectors = end / per_vector;
    for (uint i = self; i < MODE * DEPTH; i += GROUP) {
        table[i] = 0;
    }
    if (CLEARS) {
        for (uint i = self; i < 2 * pass.width.x; i += GROUP) {
            output_words[i] = 0;
        }
        memoryBarrierBuffer();
    }
    barrier();
    uint at = begin / per_vector + self;
    for (; SIZE == 1 && at + (ROWS - 1) * GROUP < vectors; at += ROWS * GROUP) {
        uvec4 held[ROWS];
        UNROLLED for (uint i = 0; i < ROWS; i++) {
            held[i] = input_vectors[at + i * GROUP];
        }
        UNROLLED for (uint i = 0; i < ROWS; i++) {
            count_vector(held[i]);
        }
    }
    for (; at < vectors; at += GROUP) {
        count_vector(input_vectors[at]);
    }
    if (self < end % per_vector) {
        count_element(input_at(vectors * per_vector + self).xy);
    }
    barrier();
    for (uint entry = self; entry < MODE; entry += GROUP) {
        uint count = 0;
        for (uint i = 0; i < DEPTH; i++) {
            count += table[entry * DEPTH + (i + self) % DEPTH];
        }
        if (count != 0) {
            add_to_output(SIZE == 1 ? bin_of(uvec2(entry, 0)) : entry, count);
        }
    }
    if (IS_NOTED) {
        deliver_noted_counts();
    }
}
