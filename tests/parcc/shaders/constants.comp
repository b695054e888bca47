// groups=2
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_ARB_gpu_shader_int64 : require
// Sizes that are worked out from specialisation constants, and loops of every fixed form.
layout(local_size_x_id = 0, local_size_x = 24) in;
layout(constant_id = 1) const int DEPTH = 3;
layout(constant_id = 2) const float GAIN = 2.0;
layout(constant_id = 3) const bool PADDED = true;
layout(constant_id = 4) const uint64_t BIG = 0x500000007ul;
const uint WIDTH = gl_WorkGroupSize.x + (PADDED && DEPTH > 2 ? 1u : 0u);
const ivec2 SHAPE = ivec2(DEPTH << 1, -DEPTH / 2).yx;
const uint SPARE = uint(DEPTH) % 2u + 4u + uint(PADDED);
layout(scalar, binding = 0) readonly buffer Data { uvec3 data[]; };
layout(binding = 1) buffer Results { uint head[DEPTH]; uint results[]; };
shared uint tile[DEPTH][WIDTH], line[gl_WorkGroupSize.x * 2u];

void main() {
    uint i = gl_LocalInvocationID.x, sums[SHAPE.y], spare[SPARE], total = uint(GAIN * 4.0);
    total += unpackUint2x32(BIG * 3ul).y;
    [[unroll]] for (int k = 0; k < DEPTH; ++k) tile[k][i] = data[gl_GlobalInvocationID.x][k];
    line[2u * i] = i;
    barrier();
    for (int k = SHAPE.y - 1; k >= 0; k--) sums[k] = tile[k / 2][(i + k) % 24u];
    for (uint k = 0u; k < SPARE; k++) spare[k] = k * i;
    for (uint k = 1u; k <= 6u; k += 2u) total = total * 3u + sums[k];
    for (int k = 10; k > -3; k -= 4) total = total * 5u + k;
    for (int k = -2; k <= 2; k++) for (int j = k; j < 2; j++) total = total * 7u + j;
    for (int k = 4; k < 4; k++) total = 0u;
    for (int k = 0; k < 4; k++) total ^= sums[k++];
    for (uint k = 0u; k < 3u; k++) { uint held = total; total = sums[0] + k; sums[0] = held; }
    [[unroll]] for (uint k = 0u; k < 500u; k++) total += k * k ^ i;
    results[gl_GlobalInvocationID.x] = total + sums[i % 6u] + spare[i % SPARE] + line[46u - 2u * i];
    head[1] = WIDTH + uint(SHAPE.x);
}
