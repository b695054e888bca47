#version 450
// Each group counts its share in shared memory, and adds that to the total.
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Bins { uint bins[256]; };
layout(push_constant) uniform Constants { uint n, per_group; };
shared uint own[256];

void main() {
    uint bin = gl_LocalInvocationID.x, first = gl_WorkGroupID.x * per_group;
    own[bin] = 0u;
    barrier();
    for (uint i = first + bin; i < min(first + per_group, n); i += 256u) {
        atomicAdd(own[values[i] >> 24], 1u);
    }
    barrier();
    atomicAdd(bins[bin], own[bin]);
}
