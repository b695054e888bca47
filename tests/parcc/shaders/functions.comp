// groups=4 tolerance=2e-3
#version 450
// The float functions of GLSL.std.450. Vulkan lets drivers be loose with several of them.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Data { vec4 data[]; };
layout(binding = 1) buffer Results { float results[]; };
uint row = 0u;
#define PUT(value) results[256u * row++ + gl_GlobalInvocationID.x] = float(value)
#define PUT3(value) PUT(dot(value, vec3(1, 2, 4)))

void main() {
    uint i = gl_GlobalInvocationID.x;
    vec4 u = data[i], v = data[i + 256u], w = data[i + 512u];
    float x = u.x, y = u.y, p = abs(u.z) + 0.125, whole;
    int exponent;
    PUT(round(x + 0.001)); PUT(roundEven(x)); PUT(trunc(x)); PUT(floor(x)); PUT(ceil(x));
    PUT(fract(x)); PUT(abs(x)); PUT(sign(x)); PUT(radians(x)); PUT(degrees(x)); PUT(mod(x, -0.75 - 0.001));
    PUT(sin(x)); PUT(cos(x)); PUT(tan(x / 3.0)); PUT(asin(x / 4.0)); PUT(acos(x / 4.0));
    PUT(atan(x)); PUT(atan(x + 0.001, y + 0.001)); PUT(sinh(x)); PUT(cosh(x)); PUT(tanh(x));
    PUT(asinh(x)); PUT(acosh(p + 1.0)); PUT(atanh(x / 4.5)); PUT(pow(p, y)); PUT(pow(p, 2.0));
    PUT(exp(x)); PUT(log(p)); PUT(exp2(x)); PUT(log2(p)); PUT(sqrt(p)); PUT(inversesqrt(p));
    PUT(min(x, y)); PUT(max(x, y)); PUT(clamp(x, -1.0, p)); PUT(mix(x, y, p)); PUT(step(x, y));
    PUT(smoothstep(-p, p, x)); PUT(fma(x, y, p)); PUT(ldexp(x, int(i % 40u) - 20));
    PUT(modf(x, whole)); PUT(whole); PUT(frexp(x, exponent)); PUT(exponent);
    PUT(isnan(x)); PUT(isinf(uintBitsToFloat(i % 2u * 0x7f800000u))); PUT(x != y); PUT(x <= y);
    vec3 normal = normalize(v.xyz + vec3(0.001));
    PUT(length(u)); PUT(distance(u.xy, v.xy)); PUT3(cross(u.xyz, v.xyz)); PUT3(normal);
    PUT3(faceforward(u.xyz, v.xyz, w.xyz)); PUT3(reflect(u.xyz, normal));
    PUT3(refract(normalize(w.xyz + vec3(0.001)), normal, 1.3));
    mat4 m = mat4(u, v, w, u * v / 4.0) + mat4(24.0);
    PUT(determinant(m)); PUT(determinant(mat3(m))); PUT(determinant(mat2(m)));
    PUT3((inverse(m) * w).xyw * 10.0); PUT3(inverse(mat3(m)) * u.xyz); PUT(inverse(mat2(m))[0][1]);
    PUT3(matrixCompMult(mat3(m), transpose(mat3(m)))[i % 3u]);
    PUT(sin(data[7].x) + floor(data[8].y) + sqrt(abs(data[9].z)) + min(data[1].x, data[2].x));
}
