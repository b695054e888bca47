// groups=5x3 width=75 height=21 radius=2
#version 450
// Clamped and wrapped neighbours, in a launch that overhangs the image.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) readonly buffer Source { float source[]; };
layout(binding = 1) writeonly buffer Results { vec2 results[]; };
layout(push_constant) uniform Constants { int width, height, radius; };

float at(ivec2 p) {
    p = clamp(p, ivec2(0), ivec2(width, height) - 1);
    return source[p.y * width + p.x];
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, ivec2(width, height)))) return;
    vec2 sums = vec2(p.x > 0 ? at(p - ivec2(1, 0)) : 9.0, 0);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) sums.x += at(p + ivec2(dx, dy));
    }
    for (int dx = -radius; dx <= radius; dx++) sums.y += at(p + ivec2(dx, 0));
    int index = p.y * width + p.x;
    sums.y += source[(p.x + width - 1) % width] + source[index / 33 * 7 + index % 33];
    results[index] = sums;
}
