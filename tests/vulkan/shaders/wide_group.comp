#version 450
// Has more invocations than the floor.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) buffer Values { uint values[]; };

void main() {
    values[gl_LocalInvocationIndex] = 1;
}
