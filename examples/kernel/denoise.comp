#version 450
// Moves each pixel towards the mean of its 3 x 3 neighbourhood.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) readonly buffer Noisy { float noisy[]; };
layout(binding = 1) writeonly buffer Clean { float clean[]; };
layout(push_constant) uniform Constants { int width, height; float strength; };

float pixel(ivec2 at) {
    at = clamp(at, ivec2(0), ivec2(width, height) - 1);
    return noisy[at.y * width + at.x];
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x >= width || at.y >= height) return;
    float sum = 0.0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) sum += pixel(at + ivec2(dx, dy));
    }
    clean[at.y * width + at.x] = mix(pixel(at), sum / 9.0, strength);
}
