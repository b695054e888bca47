#version 450
// The product of square matrices, by tiles in shared memory. The tile divides n.
#define TILE 16
layout(local_size_x = TILE, local_size_y = TILE) in;
layout(binding = 0) readonly buffer A { float a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Constants { uint n; };
shared float left[TILE][TILE], right[TILE][TILE];

void main() {
    uvec2 at = gl_GlobalInvocationID.xy, own = gl_LocalInvocationID.xy;
    float sum = 0.0;
    for (uint first = 0u; first < n; first += TILE) {
        left[own.y][own.x] = a[at.y * n + first + own.x];
        right[own.y][own.x] = b[(first + own.y) * n + at.x];
        barrier();
        for (uint k = 0u; k < TILE; k++) sum += left[own.y][k] * right[k][own.x];
        barrier();
    }
    c[at.y * n + at.x] = sum;
}
