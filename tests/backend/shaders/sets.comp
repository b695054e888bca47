#version 450
// Has a uniform binding, skips descriptor sets and binding numbers, and takes no constants.
layout(local_size_x = 4) in;
layout(set = 3, binding = 7) uniform Terms { uvec4 terms; };
layout(set = 1, binding = 2) buffer Sums { uint sums[]; };

void main() {
    sums[gl_LocalInvocationIndex] += terms[gl_LocalInvocationIndex];
}
