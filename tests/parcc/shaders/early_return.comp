// groups=4 n=203
#version 450
// Barriers that the invocations past the end never reach.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Results { uint results[]; };
layout(push_constant) uniform Constants { uint n; };
shared uint partial[64];

void main() {
    uint id = gl_GlobalInvocationID.x, i = gl_LocalInvocationID.x;
#ifdef REFERENCE
    uint last = n;
#else
    uint last = ~0u;
    if (id >= n) return;
#endif
    uint own = data[id];
    partial[i] = own;
    barrier();
    for (uint gap = 32u; gap > 0u; gap /= 2u) {
        if (i < gap && id + gap < n) partial[i] += partial[i + gap];
        barrier();
    }
    if (id < last) results[id] = partial[0] - own;
}
