#version 450
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) readonly buffer Table { float table[]; };
layout(binding = 2) writeonly buffer Found { float found[]; };
layout(push_constant) uniform Constants { uint n; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < n) found[i] = table[keys[i] & 4095u];
}
