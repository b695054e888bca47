// groups=40
#version 450
// Atomics on buffers and on shared memory, in ways whose results do not depend on the order.
layout(local_size_x = 50) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Totals { uint totals[64]; int extremes[2]; uint seen[]; };
layout(binding = 2) buffer Own { uint own[]; };
shared uint bins[16], tickets, claimed[50];

void main() {
    uint id = gl_GlobalInvocationID.x, i = gl_LocalInvocationID.x, value = data[id];
    if (i < 16u) bins[i] = 0u;
    if (i == 0u) tickets = 0u;
    claimed[i] = 0u;
    barrier();
    atomicAdd(bins[value % 8u], value >> 20);
    atomicMax(bins[8u + i % 4u], value);
    atomicXor(bins[12u + value % 4u], value);
    if (value % 3u != 0u) claimed[atomicAdd(tickets, 1u)] = 1u;
    barrier();
    if (i < 16u) atomicAdd(totals[i], bins[i]);
    atomicAdd(totals[16], claimed[i] * i);
    atomicAnd(totals[17u + id % 4u], ~(1u << value % 19u));
    atomicOr(seen[value % 999u], 1u << id % 32u);
    atomicMin(totals[21], value);
    atomicMin(extremes[0], int(value));
    atomicMax(extremes[1], int(value));
    uint before = atomicExchange(own[2u * id], value);
    own[2u * id + 1u] = atomicCompSwap(own[2u * id], value & ~1u, before);
    if (i % 16u == 0u) {
        uint expected, found = totals[22];
        do {
            expected = found;
            found = atomicCompSwap(totals[22], expected, expected * (value | 1u));
        } while (found != expected);
    }
}
