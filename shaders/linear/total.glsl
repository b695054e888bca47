// What some neighbouring elements amount to. All zeros is the total of none. The shader defines
// HAS_ENDS, without which the order of totals does not matter.
#include "key.glsl"

struct total {
    // An integer sum in xy; a float sum in xy and its rounding error in zw; or the best key in xy
    // and the complement of its index in zw.
    uvec4 value;
    uint special;
    uint ends; // elements that are kept, or that end a run; `value` is of those after the last
};

const total NOTHING = total(uvec4(0), 0, 0);
const bool SUMS_FLOATS = OPERATION == SUM && IS_FLOAT;
const uint ITEMS = 16; // for each invocation in a tile: whole vectors of any type

#ifndef STATE_ACCESS
#define STATE_ACCESS
#endif

layout(binding = 0) STATE_ACCESS buffer state {
    STATE_HEAD
    total carry; // of the chunks before
    total partials[];
};

#ifdef DOUBLES
#define real double
#define real_of(bits) packDouble2x32(bits)
#define bits_of(value) unpackDouble2x32(value)
#else
#define real float
#define real_of(bits) uintBitsToFloat((bits).x)
#define bits_of(value) uvec2(floatBitsToUint(value), 0)
#endif

uvec4 add_reals(uvec4 a, uvec4 b) {
    precise real sum = real_of(a.xy) + real_of(b.xy);
    precise real from_b = sum - real_of(a.xy);
    precise real lost = (real_of(a.xy) - (sum - from_b)) + (real_of(b.xy) - from_b);
    precise real error = (real_of(a.zw) + real_of(b.zw)) + lost;
    return uvec4(bits_of(sum), bits_of(error));
}

// `a` comes before `b`.
total combine(total a, total b) {
    if (HAS_ENDS && b.ends != 0) {
        return total(b.value, b.special, a.ends + b.ends);
    }
    if (SUMS_FLOATS) {
        return total(add_reals(a.value, b.value), a.special | b.special, a.ends);
    }
    if (OPERATION == SUM) {
        return total(uvec4(add64(a.value.xy, b.value.xy), 0, 0), 0, a.ends);
    }
    const bool b_wins =
        a.value.xy == b.value.xy ? less64(a.value.zw, b.value.zw) : less64(a.value.xy, b.value.xy);
    return total(b_wins ? b.value : a.value, 0, a.ends);
}

total total_of(uvec2 bits) {
    if (SUMS_FLOATS) {
        const uint special = special_of(bits);
        return total(uvec4(special == 0 ? bits : uvec2(0), 0, 0), special, 0);
    }
    return total(uvec4(OPERATION == SUM ? widened(bits, TYPE) : key_of(bits), 0, 0), 0, 0);
}

uvec4 result_of(total all) {
    uvec2 bits = OPERATION == SUM ? all.value.xy : bits_of_key(all.value.xy);
    if (SUMS_FLOATS && all.special != 0) {
        bits = bits_of_special(all.special);
    } else if (SUMS_FLOATS && special_of(bits) == 0) {
        precise real sum = real_of(all.value.xy) + real_of(all.value.zw);
        bits = bits_of(sum);
    }
    return uvec4(bits, 0, 0);
}

uint result_size() {
    return OPERATION == SUM && !IS_FLOAT ? 8 : SIZE;
}

shared uvec4 shared_values[GROUP];
shared uvec2 shared_flags[GROUP];

void share(uint slot, total mine) {
    shared_values[slot] = mine.value;
    shared_flags[slot] = uvec2(mine.special, mine.ends);
}

total shared_total(uint slot) {
    return total(shared_values[slot], shared_flags[slot].x, HAS_ENDS ? shared_flags[slot].y : 0);
}

// The total of the group's invocations, for the first of them.
total group_total(total mine) {
    const uint self = gl_LocalInvocationID.x;
    UNROLLED for (uint step = 1; step < GROUP; step *= 4) {
        if (self % step == 0) {
            share(self, mine);
        }
        barrier();
        if (self % (4 * step) == 0) {
            UNROLLED for (uint i = 1; i < 4; i++) {
                if (i * step < GROUP) {
                    mine = combine(mine, shared_total(self + i * step));
                }
            }
        }
    }
    barrier();
    return mine;
}

// The total of `before` and the invocations before this one. Then adds them all to `before`.
total group_prefix(total mine, inout total before) {
    const uint self = gl_LocalInvocationID.x;
    share(self, mine);
    barrier();
    UNROLLED for (uint step = 1; step < GROUP; step *= 2) {
        if (self >= step) {
            mine = combine(shared_total(self - step), mine);
        }
        barrier();
        share(self, mine);
        barrier();
    }
    const total prefix = self == 0 ? before : combine(before, shared_total(self - 1));
    before = combine(before, shared_total(GROUP - 1));
    barrier();
    return prefix;
}
