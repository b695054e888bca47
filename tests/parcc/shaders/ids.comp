// groups=3x2x2
#version 450
// Every id of a three-dimensional launch, with a size that no vector divides.
layout(local_size_x_id = 0, local_size_x = 5, local_size_y = 3, local_size_z = 2) in;
layout(constant_id = 1) const uint SCALE = 3;
layout(constant_id = 2) const bool FLIP = true;
const uint ROW = SCALE * 2u - 1u;
layout(binding = 0) writeonly buffer Results { uvec4 results[]; };
layout(binding = 1) buffer Pairs { uvec2 pairs[]; };

void main() {
    uvec3 size = gl_NumWorkGroups * gl_WorkGroupSize;
    uvec3 id = gl_GlobalInvocationID;
    uint i = (id.z * size.y + id.y) * size.x + id.x;
    uint spare[ROW];
    for (uint k = 0; k < ROW; k++) spare[k] = k * SCALE;
    results[3u * i] = uvec4(FLIP ? id.zyx : id, gl_LocalInvocationIndex);
    results[3u * i + 1u] = uvec4(gl_LocalInvocationID, gl_GlobalInvocationID[i % 3u]);
    results[3u * i + 2u] = uvec4(gl_WorkGroupID, spare[i % ROW]);
    pairs[i] = pairs[i].yx + uvec2(1, i);
}
