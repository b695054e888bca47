// The product where n is 1. SHARES invocations divide each row's sum among them, and whichever
// index runs along A's memory is the one in which neighbouring invocations differ.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "product.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint PLACES = 4;  // a group's rows, or its quads of rows
layout(constant_id = 2) const uint SHARES = 32; // a power of two
layout(constant_id = 3) const bool ALONG_K = true;
layout(constant_id = 4) const bool ALIGNED = false; // A, and B along k, can be read in whole quads
layout(constant_id = 5) const bool ONES = false;    // there is no B: add up A's rows

const uint UNROLLED = 4;
const uint ROWS_EACH = ALIGNED && !ALONG_K ? 4 : 1;
const uint DEPTH_EACH = ALIGNED && ALONG_K ? 4 : 1;

shared real4 partial[PLACES * SHARES];

real4 term(uint a_at, uint b_at, uint depth) {
    a_at += depth * (ALONG_K ? 1 : a_steps.z);
    real4 left = ALIGNED ? a_quads[a_at / 4] : real4(a[a_at], 0, 0, 0);
    if (ONES) {
        return left;
    }
    if (ALIGNED && ALONG_K) {
        return left * b_quads[(b_at + depth) / 4];
    }
    real right = b[b_at + depth * b_steps.z];
    return ALIGNED ? left * right : real4(left.x * right, 0, 0, 0);
}

real4 sum_of_share(uint row, uint share) {
    const uint stride = SHARES * DEPTH_EACH;
    uint a_at = a_first + gl_WorkGroupID.z * a_steps.w + row * a_steps.x;
    uint b_at = b_first + gl_WorkGroupID.z * b_steps.w;
    uint depth = share * DEPTH_EACH;
    real4 sum = real4(0);
    for (; depth + (UNROLLED - 1) * stride < k; depth += UNROLLED * stride) {
        sum += (term(a_at, b_at, depth) + term(a_at, b_at, depth + stride)) +
               (term(a_at, b_at, depth + 2 * stride) + term(a_at, b_at, depth + 3 * stride));
    }
    for (; depth < k; depth += stride) {
        sum += term(a_at, b_at, depth);
    }
    return sum;
}

void main() {
    uint id = gl_LocalInvocationID.x;
    uint share = ALONG_K ? id % SHARES : id / PLACES;
    uint row = (gl_WorkGroupID.y * PLACES + (ALONG_K ? id / SHARES : id % PLACES)) * ROWS_EACH;
    real4 sum = real4(0);
    if (row < m) {
        sum = sum_of_share(row, share);
    }
    for (uint half_way = SHARES / 2; half_way != 0; half_way /= 2) {
        if (share >= half_way && share < 2 * half_way) {
            partial[id] = sum;
        }
        barrier();
        if (share < half_way) {
            sum += partial[id + half_way * (ALONG_K ? 1 : PLACES)];
        }
    }
    if (share == 0 && row < m) {
        sum.x = ALIGNED && ALONG_K ? (sum.x + sum.y) + (sum.z + sum.w) : sum.x;
        EACH(e, ROWS_EACH) {
            deliver(c_first + gl_WorkGroupID.z * c_steps.w + (row + e) * c_steps.x, sum[e]);
        }
    }
}
