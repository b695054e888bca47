// groups=3x2 rounds=3
#version 450
// Shared memory, with barriers in loops, in branches and in a function.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Results { uint results[]; };
layout(push_constant) uniform Constants { uint rounds; };
shared uint tile[8][17];
shared uint line[128];
shared bool changed;

uint scan(uint value) {
    uint i = gl_LocalInvocationIndex;
    for (uint gap = 1u; gap < 128u; gap *= 2u) {
        line[i] = value;
        barrier();
        if (i >= gap) value += line[i - gap];
        barrier();
    }
    return value;
}

void main() {
    uint i = gl_LocalInvocationIndex;
    uint first = (gl_WorkGroupID.y * 3u + gl_WorkGroupID.x) * 128u;
    uvec2 at = gl_LocalInvocationID.xy;
    uint kept[4] = uint[](1u, 2u, 3u, i), sum = 0u;
    for (uint round = 0u; round < rounds; round++) {
        uint source = first + round * 1000u + i;
        tile[at.y][at.x] = data[source];
        memoryBarrierShared();
        barrier();
        kept[tile[7u - at.y][15u - at.x] % 4u] += data[source + 1u];
        if ((round & 1u) == 0u) sum += scan(tile[at.x % 8u][at.y] >> 8);
        barrier();
    }
    uint level = data[first + i] % 40u;
    do {
        barrier();
        changed = false;
        line[i] = level;
        barrier();
        if (line[(i + 1u) % 128u] + 1u < level) {
            level = line[(i + 1u) % 128u] + 1u;
            changed = true;
        }
        barrier();
    } while (changed);
    results[first + i] = sum + kept[0] + 3u * kept[1] + 5u * kept[2] + 7u * kept[3] + level;
}
