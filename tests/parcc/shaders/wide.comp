// groups=4 tolerance=1e-12
#version 450
#extension GL_ARB_gpu_shader_int64 : require
// 64-bit integers and doubles.
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer Integers { uint64_t integers[]; };
layout(binding = 1) readonly buffer Reals { double reals[]; };
layout(binding = 2) buffer Whole { uint64_t whole[]; };
layout(binding = 3) buffer Results { double results[]; };
layout(push_constant) uniform Constants { double scale; uint64_t seed; };
const double weights[3] = double[](0.1lf, 1e100lf, -3.0lf);
shared double mirror[32];
uint row = 0u;
#define PUT(value) whole[128u * row++ + gl_GlobalInvocationID.x] = uint64_t(value)
#define PUT_REAL(value) results[128u * row++ + gl_GlobalInvocationID.x] = double(value)

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint64_t a = integers[i] + seed, b = integers[i + 128u] >> i % 64u | 1ul;
    int64_t s = int64_t(a), local[3] = int64_t[](s, -s, 5l);
    double x = reals[i] * scale, y = reals[uint(a % 100ul)] + 0.001lf, part;
    int exponent;
    mirror[i % 32u] = x;
    barrier();
    local[i % 3u] += int(a);
    PUT(a * b); PUT(a / b); PUT(a % b); PUT(s / -int64_t(b >> 1 | 1ul)); PUT(s >> i % 64u);
    PUT(a << 40); PUT(min(s, int64_t(b))); PUT(max(a, b)); PUT(abs(s)); PUT(sign(s)); PUT(s < 0l);
    PUT(local[uint(a % 3ul)]); PUT(packUint2x32(unpackUint2x32(a).yx)); PUT(int64_t(x * 1e12lf));
    PUT(int(x)); PUT(uint(abs(x))); PUT(unpackDouble2x32(x).y);
    PUT_REAL(x / y); PUT_REAL(sqrt(abs(x))); PUT_REAL(fma(x, y, mirror[31u - i % 32u]));
    PUT_REAL(floor(x)); PUT_REAL(roundEven(x)); PUT_REAL(ceil(x)); PUT_REAL(clamp(x, -1.0lf, 2.0lf));
    PUT_REAL(s); PUT_REAL(uint(a)); PUT_REAL(float(x)); PUT_REAL(weights[i % 3u]);
    PUT_REAL(modf(x, part) + 2.0lf * part); PUT_REAL(frexp(y, exponent)); PUT(exponent);
    PUT_REAL(ldexp(y, int(i) - 64)); PUT_REAL(length(dvec3(x, y, 1)));
    double sum = 0.0lf;
    for (uint k = 0u; k < i % 5u; k++) sum += x < y ? reals[k] : y;
    PUT_REAL(sum);
}
