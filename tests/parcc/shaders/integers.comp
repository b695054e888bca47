// groups=4
#version 450
// The 32-bit integer instructions, and packing.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Results { uint results[]; };
uint row = 0u;
#define PUT(value) results[256u * row++ + gl_GlobalInvocationID.x] = uint(value)

void main() {
    uint i = gl_GlobalInvocationID.x, a = data[i], b = data[i + 256u] >> i % 32u, high, low;
    int s = int(a), t = int(data[i + 256u]) >> i % 32u | 2, upper, lower;
    int offset = int(i % 17u), count = int(a % 16u);
    PUT(a / (b | 1u)); PUT(a % (b | 1u)); PUT(a / 7u); PUT(a % 10u);
    PUT(s / t); PUT(s / -5); PUT((s & 0x7fffffff) % abs(t >> 1 | 1));
    PUT(abs(s)); PUT(sign(t >> 2)); PUT(-s); PUT(~a); PUT(s >> offset);
    PUT(clamp(s, -1000000000, 5)); PUT(clamp(a, 7u, 3000000000u)); PUT(min(s, t)); PUT(max(a, b));
    PUT(findLSB(b)); PUT(findMSB(b)); PUT(findMSB(t)); PUT(bitCount(a)); PUT(bitfieldReverse(a));
    PUT(bitfieldExtract(a, offset, count)); PUT(bitfieldExtract(s, offset, count));
    PUT(bitfieldExtract(s, 0, 32)); PUT(bitfieldInsert(a, b, offset, count));
    low = uaddCarry(a, b, high); PUT(low); PUT(high);
    low = usubBorrow(b, a >> 3, high); PUT(low); PUT(high);
    umulExtended(a, b, high, low); PUT(low); PUT(high);
    imulExtended(s, t, upper, lower); PUT(lower); PUT(upper);
    bvec3 less = lessThan(ivec3(s, t, 0), ivec3(t, 5, s));
    PUT(any(less)); PUT(all(not(less))); PUT(mix(uvec3(1, 2, 4), uvec3(8, 16, 32), less)[i % 3u]);
    PUT(float(a >> 8)); PUT(int(float(s >> 8) * 0.75)); PUT(float(a & 0xffffff00u));
    PUT(packUnorm4x8(unpackUnorm4x8(a).wzyx)); PUT(packSnorm4x8(unpackSnorm4x8(a).yxwz));
    PUT(packUnorm2x16(unpackUnorm2x16(a).yx)); PUT(packSnorm2x16(unpackSnorm2x16(a).yx));
    vec2 halves = unpackHalf2x16(a & 0xbbffbbffu | 0x08000800u);
    PUT(packHalf2x16(halves.yx * 2.0)); PUT(floatBitsToUint(halves.x));
}
