#version 450
// Each body's acceleration. A body's w is its mass.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Bodies { vec4 bodies[]; };
layout(binding = 1) writeonly buffer Pulls { vec4 pulls[]; };
layout(push_constant) uniform Constants { uint n; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= n) return;
    vec3 here = bodies[i].xyz, pull = vec3(0);
    for (uint j = 0u; j < n; j++) {
        vec4 other = bodies[j];
        vec3 apart = other.xyz - here;
        float inverse = inversesqrt(dot(apart, apart) + 0.01);
        pull += apart * (other.w * inverse * inverse * inverse);
    }
    pulls[i] = vec4(pull, 0);
}
