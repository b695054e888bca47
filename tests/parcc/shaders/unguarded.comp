// groups=9 bytes=2000 far=1000000
#version 450
// Reads and writes past both ends of the buffers, by every kind of index.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Forwards { uint forwards[]; };
layout(binding = 2) buffer Backwards { uint backwards[]; };
layout(binding = 3) buffer Scattered { uint scattered[]; };
layout(push_constant) uniform Constants { uint far; };

void main() {
    uint i = gl_GlobalInvocationID.x, sum = data[far] + data[i - 3u] + data[3u * i];
    for (uint k = 0u; k < far % 7u + 2u; k++) sum += data[i + k * 77u] + data[k * far];
    forwards[i] = sum + data[data[i] % 1000u];
    backwards[520u - i] = sum;
    backwards[far] = 1u;
    scattered[i * 37u % 577u] = i;
    atomicAdd(scattered[500u + i], 1u);
}
