// groups=3 n=190
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
// 8- and 16-bit integers and f16, in arithmetic and in memory.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Bytes { uint8_t bytes[]; };
layout(binding = 1) buffer Shorts { int16_t shorts[]; };
layout(binding = 2) buffer Halves { float16_t halves[]; };
layout(binding = 3) buffer Results { uint results[]; };
layout(push_constant) uniform Constants { uint n; };
shared i8vec2 neighbours[64];
uint row = 0u;
#define PUT(value) results[192u * row++ + gl_GlobalInvocationID.x] = uint(value)

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint8_t a = bytes[i], b = bytes[1000u + 3u * i];
    int16_t s = shorts[i], t = shorts[1000u + uint(a)];
    neighbours[i % 64u] = i8vec2(a, b);
    barrier();
    if (i >= n) return;
    i8vec2 other = neighbours[(i + 1u) % 64u];
    PUT(a + b); PUT(a * b); PUT(a - b); PUT(~a); PUT(a / (b | uint8_t(1))); PUT(a << (i % 8u));
    PUT(int(other.x >> 2)); PUT(other.x < other.y); PUT(int(min(other.x, other.y)));
    PUT(int(s * t)); PUT(int(s / int16_t(-7))); PUT(int(abs(s))); PUT(s >= t); PUT(int(int8_t(s)));
    PUT(pack32(u8vec4(a, b, b, 1))); PUT(unpack16(results[9999u + i]).y); PUT(int(float(s)));
    float16_t h = float16_t(other.x) * float16_t(0.25);
    halves[i] = h + float16_t(a % uint8_t(16));
    halves[1000u + 2u * i] = max(-h, float16_t(2));
    PUT(packFloat2x16(f16vec2(h, 1)));
    bytes[i] = a ^ b;
    bytes[5000u + 7u * i] = a;
    shorts[5000u - i] = s - t;
}
