#version 450
// Each group's sum, by a tree in shared memory.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Values { float values[]; };
layout(binding = 1) writeonly buffer Sums { float sums[]; };
layout(push_constant) uniform Constants { uint n; };
shared float partial[256];

void main() {
    uint i = gl_LocalInvocationID.x;
    partial[i] = gl_GlobalInvocationID.x < n ? values[gl_GlobalInvocationID.x] : 0.0;
    barrier();
    for (uint gap = 128u; gap > 0u; gap >>= 1) {
        if (i < gap) partial[i] += partial[i + gap];
        barrier();
    }
    if (i == 0u) sums[gl_WorkGroupID.x] = partial[0];
}
