// Prefix sums of words in a single pass, by decoupled fallback. A group publishes its tile's sum,
// and looks back over the tiles before it until one has published a sum of everything so far. Where
// a tile is late it stops waiting and sums that tile itself, so it needs no other group to make
// progress.
//
// Dispatches use the halves of `posts` in turn, and each clears the half for the next. `tickets`
// counts the dispatches above its low 16 bits, which are 0 between them.
//
// The shader defines `uint weight_of_vector(uint vector)`.
#define NOTES_BINDING 4
#include "notes.glsl"

const uint NEVER_WAITS = 1, REVERSED = 2; // bits of STRESS
const uint PATIENCE = 256;                // looks at a late tile
const uint TILE_VECTORS = GROUP * DEPTH;

// Each word of a post has half of the sum and the whole of its kind, so a torn one is seen as such.
const uint LATE = 0, OWN_SUM = 1, WHOLE_SUM = 2;

layout(binding = 0) buffer state {
    STATE_HEAD
    uint carries[4]; // of the chunks before, by the parity of this one
};

shared uint subgroup_sums[GROUP];
shared uint first_post, shared_ticket, shared_sum, shared_prefix, shared_late, shared_help;

uint weight_of_vector(uint vector);

// Tickets make the tiles start in order, in whatever order the groups do. A lone group has no notes.
uint take_tile() {
    if (pass.groups == 1) {
        return 0;
    }
    const uint in_half = posts.length() / 2;
    if (gl_LocalInvocationID.x == 0) {
        const uint drawn = atomicAdd(tickets, 1);
        shared_ticket = drawn & 0xffff;
        first_post = (drawn >> 16) % 2 * in_half;
        if (shared_ticket == pass.groups - 1) {
            atomicAdd(tickets, 0x10000 - pass.groups);
        }
    }
    barrier();
    for (uint i = gl_GlobalInvocationID.x; i < in_half; i += pass.groups * GROUP) {
        posts[in_half - first_post + i] = uvec2(LATE);
    }
    return (STRESS & REVERSED) != 0 ? pass.groups - 1 - shared_ticket : shared_ticket;
}

// A subgroup has neighbouring vectors of the tile, and takes them a row at a time.
uint first_vector(uint tile) {
    return tile * TILE_VECTORS + gl_SubgroupID * LANES * DEPTH + LANE;
}

void post(uint tile, uint kind, uint sum) {
    if (LANE == 0 && pass.groups > 1 && ((STRESS & NEVER_WAITS) == 0 || tile % 4 == 3)) {
        posts[first_post + tile] = uvec2(sum & 0xffff, sum >> 16) | kind << 16;
    }
}

// Turns the subgroups' sums into prefixes, and returns the tile's sum.
uint scan_subgroup_sums() {
    uint sum = 0;
    for (uint row = 0; row < gl_NumSubgroups; row += LANES) {
        const bool exists = row + LANE < gl_NumSubgroups;
        const uint mine = exists ? subgroup_sums[row + LANE] : 0;
        const uint prefix = sum + subgroupExclusiveAdd(mine);
        if (exists) {
            subgroup_sums[row + LANE] = prefix;
        }
        sum += subgroupAdd(mine);
    }
    return sum;
}

// Adds tiles to `prefix`, going back from the one before `left`, until it is whole or one is late.
void look_back(inout uint left, inout uint prefix) {
    uint patience = (STRESS & NEVER_WAITS) != 0 ? 1 : PATIENCE;
    while (left != 0 && patience != 0) {
        const uvec2 seen =
            LANE < left ? posts[first_post + left - 1 - LANE] : uvec2(WHOLE_SUM << 16);
        const uint kind = seen.x >> 16 == seen.y >> 16 ? seen.x >> 16 : LATE;
        const uint stop = subgroupMin(kind == OWN_SUM ? 2 * LANES : 2 * LANE + kind / 2);
        const uint usable = (stop + 1) / 2;
        prefix += subgroupAdd(LANE < usable ? (seen.x & 0xffff) | seen.y << 16 : 0);
        left = stop % 2 != 0 ? 0 : left - usable;
        patience -= uint(usable == 0);
    }
}

// The first subgroup's share, from the sum of each subgroup.
void post_tile(uint tile) {
    const uint sum = scan_subgroup_sums();
    post(tile, OWN_SUM, sum);
    if (LANE == 0) {
        shared_sum = sum;
    }
}

// Gives the sum of the subgroups before this one, and leaves the tile's in `shared_sum`.
uint prefix_in_tile(uint tile, uint subgroup_sum) {
    if (LANE == 0) {
        subgroup_sums[gl_SubgroupID] = subgroup_sum;
    }
    barrier();
    if (gl_SubgroupID == 0) {
        post_tile(tile);
    }
    barrier();
    return subgroup_sums[gl_SubgroupID];
}

// The sum of the tiles before this one.
uint prefix_of_tile(uint tile) {
    uint left = tile, prefix = 0;
    for (;;) {
        if (gl_SubgroupID == 0) {
            look_back(left, prefix);
            if (left == 0) {
                post(tile, WHOLE_SUM, prefix + shared_sum);
            }
            if (LANE == 0) {
                shared_late = left;
                shared_prefix = prefix;
                shared_help = 0;
            }
        }
        barrier();
        const uint late = shared_late;
        if (late == 0) {
            return shared_prefix;
        }
        uint mine = 0;
        for (uint i = 0; i < DEPTH; i++) {
            mine += weight_of_vector(first_vector(late - 1) + i * LANES);
        }
        mine = subgroupAdd(mine);
        if (LANE == 0) {
            atomicAdd(shared_help, mine);
        }
        barrier();
        prefix += shared_help;
        left--;
        barrier();
    }
}
