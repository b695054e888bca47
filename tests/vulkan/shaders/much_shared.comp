#version 450
// Has one word more shared memory than the floor.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { uint values[]; };
shared uint words[4097];

void main() {
    words[gl_LocalInvocationIndex] = values[gl_LocalInvocationIndex];
    barrier();
    values[gl_LocalInvocationIndex] = words[63 - gl_LocalInvocationIndex];
}
