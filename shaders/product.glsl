// What the two shaders of C = alpha A B + beta C share. See lib/ops/matmul/gpu.c.
#include "algebra.glsl"

// In elements. `steps` are along m, n, k and the batch.
layout(push_constant) uniform Constants {
    uvec4 a_steps, b_steps, c_steps;
    uint m, n, k;
    uint a_first, b_first, c_first;
    real alpha, beta;
};

layout(binding = 0) readonly buffer A { real a[]; };
layout(binding = 1) readonly buffer B { real b[]; };
layout(binding = 2) buffer C { real c[]; };
layout(binding = 0) readonly buffer AQuads { real4 a_quads[]; };
layout(binding = 1) readonly buffer BQuads { real4 b_quads[]; };
layout(binding = 2) buffer CQuads { real4 c_quads[]; };

// With a beta of 0 the old value is not read, for it may be NaN.
void deliver(uint at, real sum) {
    real value = alpha * sum;
    if (beta != 0) {
        value += beta * c[at];
    }
    c[at] = value;
}
