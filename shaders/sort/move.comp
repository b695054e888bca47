#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#ifdef BALLOT
#extension GL_KHR_shader_subgroup_ballot : require
#endif
// Moves a group's span to its places, a tile at a time. The tile is first sorted by digit in shared
// memory, so that neighbouring invocations write neighbouring words.
#include "pass.glsl"

layout(binding = 2) writeonly buffer To { uint to[]; };

const uint WARPS = GROUP / WIDTH;
const uint BLOCK = 16; // digits that are totalled together
const uint MASK_WORDS = WARPS * DIGITS;
const uint STAGE_WORDS = TILE * KEY_WORDS > MASK_WORDS ? TILE * KEY_WORDS : MASK_WORDS;

shared uint stage[STAGE_WORDS];
shared uint warp_counts[WARPS * DIGITS];
shared uint digit_counts[DIGITS];
shared uint block_counts[DIGITS / BLOCK];
shared uint places[DIGITS]; // of each digit's next key, less its place in the tile while that moves

uint self;
bool has_subgroups = false;
uvec2 keys[ITEMS];
uint ranks[ITEMS];

#define FOR_EACH_DIGIT for (uint digit = self; digit < DIGITS; digit += GROUP)
#define FOR_EACH_ITEM [[unroll]] for (uint i = 0; i < ITEMS; i++)

// Needs a barrier after the counts are written, and has one of its own.
void total_blocks() {
    if (self < DIGITS / BLOCK) {
        uint sum = 0;
        [[unroll]] for (uint i = 0; i < BLOCK; i++) {
            const uint count = digit_counts[self * BLOCK + i];
            digit_counts[self * BLOCK + i] = sum;
            sum += count;
        }
        block_counts[self] = sum;
    }
    barrier();
}

uint count_before(uint digit) {
    uint sum = digit_counts[digit];
    [[unroll]] for (uint block = 0; block < DIGITS / BLOCK - 1; block++) {
        sum += block < digit / BLOCK ? block_counts[block] : 0;
    }
    return sum;
}

void find_places() {
    FOR_EACH_DIGIT {
        digit_counts[digit] = totals[digit];
    }
    barrier();
    total_blocks();
    FOR_EACH_DIGIT {
        places[digit] = count_before(digit) + counts[digit * pass.groups + group_number()];
    }
}

// Ranks each key among its warp's keys of the same digit. A row past the end has the last digit.
void rank_with_barriers(uint row, uint end) {
    const uint own_bit = 1u << self % WIDTH;
    for (uint i = self; i < MASK_WORDS; i += GROUP) {
        stage[i] = 0;
    }
    FOR_EACH_ITEM {
        const uint slot = self / WIDTH * DIGITS + (row + i * WIDTH < end ? digit_of(keys[i]) : DIGITS - 1);
        barrier();
        atomicOr(stage[slot], own_bit);
        barrier();
        const uint peers = stage[slot];
        const uint before = warp_counts[slot];
        barrier();
        if ((peers & own_bit - 1) == 0) {
            warp_counts[slot] = before + bitCount(peers);
            stage[slot] = 0;
        }
        ranks[i] = slot << 16 | before + bitCount(peers & own_bit - 1);
    }
}

#ifdef BALLOT
uint warp_ballot(bool vote) {
    const uvec4 votes = subgroupBallot(vote);
    if (gl_NumSubgroups == WARPS) {
        return votes.x;
    }
    return votes[gl_SubgroupInvocationID / 32] >> gl_SubgroupInvocationID % 32 / WIDTH * WIDTH;
}

void rank_with_ballots(uint row, uint end) {
    const uint lower_bits = (1u << self % WIDTH) - 1;
    FOR_EACH_ITEM {
        const uint digit = row + i * WIDTH < end ? digit_of(keys[i]) : DIGITS - 1;
        const uint slot = self / WIDTH * DIGITS + digit;
        uint peers = ~0u >> 32 - WIDTH;
        [[unroll]] for (uint bit = 0; bit < 8; bit++) {
            const bool is_set = (digit & 1u << bit) != 0;
            peers &= warp_ballot(is_set) ^ (is_set ? 0 : ~0u);
        }
        const uint before = warp_counts[slot];
        subgroupBarrier();
        if ((peers & lower_bits) == 0) {
            warp_counts[slot] = before + bitCount(peers);
        }
        subgroupBarrier();
        ranks[i] = slot << 16 | before + bitCount(peers & lower_bits);
    }
}
#endif

// Makes `warp_counts` each warp's first place in the tile for each digit.
void place_warps(bool is_alone) {
    FOR_EACH_DIGIT {
        uint sum = 0;
        [[unroll]] for (uint warp = 0; warp < WARPS; warp++) {
            sum += warp_counts[warp * DIGITS + digit];
        }
        digit_counts[digit] = sum;
    }
    barrier();
    total_blocks();
    FOR_EACH_DIGIT {
        uint place = count_before(digit);
        places[digit] = is_alone ? 0 : places[digit] - place;
        [[unroll]] for (uint warp = 0; warp < WARPS; warp++) {
            const uint count = warp_counts[warp * DIGITS + digit];
            warp_counts[warp * DIGITS + digit] = place;
            place += count;
        }
        digit_counts[digit] = place;
    }
    barrier();
}

uvec2 staged_key(uint at) {
    return uvec2(stage[at], KEY_WORDS == 2 ? stage[(KEY_WORDS - 1) * TILE + at] : 0);
}

// Puts the keys in `stage` by digit, and their places there in `ranks`.
void stage_keys(uint row, uint end, bool is_alone) {
    for (uint i = self; i < WARPS * DIGITS; i += GROUP) {
        warp_counts[i] = 0;
    }
    barrier();
    if (!has_subgroups) {
        rank_with_barriers(row, end);
    }
#ifdef BALLOT
    if (has_subgroups) {
        rank_with_ballots(row, end);
    }
#endif
    barrier();
    place_warps(is_alone);
    FOR_EACH_ITEM {
        ranks[i] = warp_counts[ranks[i] >> 16] + (ranks[i] & 0xffff);
        for (uint word = 0; word < KEY_WORDS; word++) {
            stage[word * TILE + ranks[i]] = keys[i][word];
        }
    }
    barrier();
}

void move_tile(uint first, uint end, bool is_alone) {
    const uint row = first + self / WIDTH * WIDTH * ITEMS + self % WIDTH;
    FOR_EACH_ITEM {
        keys[i] = key_at(min(row + i * WIDTH, end - 1));
    }
    [[dont_unroll]] for (;; shift += 8) {
        stage_keys(row, end, is_alone);
        if (!ALL_PASSES || shift == 32 * KEY_WORDS - 8) {
            break;
        }
        FOR_EACH_ITEM {
            keys[i] = staged_key(row + i * WIDTH);
        }
        barrier();
    }
    uint targets[ITEMS];
    FOR_EACH_ITEM {
        const uint at = i * GROUP + self;
        const uvec2 key = staged_key(at);
        targets[i] = places[digit_of(key)] + at;
        for (uint word = 0; word < KEY_WORDS && first + at < end; word++) {
            to[targets[i] * KEY_WORDS + word] = key[word];
        }
    }
    for (uint word = 0; word < VALUE_WORDS; word++) {
        barrier();
        FOR_EACH_ITEM {
            stage[ranks[i]] = from[pass.values_at + min(row + i * WIDTH, end - 1) * VALUE_WORDS + word];
        }
        barrier();
        FOR_EACH_ITEM {
            if (first + i * GROUP + self < end) {
                to[pass.values_at + targets[i] * VALUE_WORDS + word] = stage[i * GROUP + self];
            }
        }
    }
    barrier();
    FOR_EACH_DIGIT {
        places[digit] += digit_counts[digit];
    }
}

void main() {
    self = gl_LocalInvocationID.x;
#ifdef BALLOT
    // The real size of a subgroup may not be the reported one.
    const uint lanes = GROUP / gl_NumSubgroups;
    has_subgroups = lanes * gl_NumSubgroups == GROUP && lanes % WIDTH == 0;
    self = has_subgroups ? gl_SubgroupID * lanes + gl_SubgroupInvocationID : self;
#endif
    const bool is_alone = ALL_PASSES || pass.rows <= TILE;
    if (!is_alone) {
        find_places();
    }
    const uint begin = group_number() * pass.span_tiles * TILE;
    const uint end = min(begin + pass.span_tiles * TILE, live_rows());
    for (uint first = begin; first < end; first += TILE) {
        move_tile(first, end, is_alone);
    }
}
