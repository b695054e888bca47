// The order of elements, as unsigned codes of one or two words, low first. See lib/ops/sort/order.h.
// The shader defines KEY_WORDS and IS_FLOAT.

uvec2 code_of(uvec2 bits, uvec2 flip) {
    bits ^= flip;
    if (!IS_FLOAT) {
        return bits;
    }
    const uint top = KEY_WORDS == 2 ? bits.y : bits.x;
    const uint low = KEY_WORDS == 2 ? bits.x : 0;
    const uint magnitude = top & 0x7fffffffu;
    if ((magnitude | uint(low != 0)) > (KEY_WORDS == 2 ? 0x7ff00000u : 0x7f800000u)) {
        return uvec2(~0u, KEY_WORDS == 2 ? ~0u : 0);
    }
    const bool is_negative = top != magnitude;
    const uint high = 0x80000000u + (is_negative ? -magnitude - uint(low != 0) : magnitude);
    return KEY_WORDS == 2 ? uvec2(is_negative ? -low : low, high) : uvec2(high, 0);
}

uint byte_of(uvec2 code, uint shift) {
    return bitfieldExtract(KEY_WORDS == 2 && shift >= 32 ? code.y : code.x, int(shift % 32), 8);
}

// How many of the `rows` from `first` on come before `count`.
uint rows_before(uvec2 count, uvec2 first, uint rows) {
    uint borrow;
    const uint low = usubBorrow(count.x, first.x, borrow);
    if (count.y < first.y + borrow) {
        return 0;
    }
    return count.y > first.y + borrow ? rows : min(low, rows);
}
