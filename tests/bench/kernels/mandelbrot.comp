#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) writeonly buffer Counts { uint counts[]; };
layout(push_constant) uniform Constants { uint width, height, most; };

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    if (at.x >= width || at.y >= height) return;
    vec2 c = vec2(at) * (2.5 / float(width)) - vec2(2.0, 1.25), z = vec2(0);
    uint count = 0u;
    while (count < most && z.x * z.x + z.y * z.y <= 4.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        count++;
    }
    counts[at.y * width + at.x] = count;
}
