// Transforms of up to 16 points, which are held by one invocation. All indices are
// known once the shader is specialised.

// a * root(k, n) for a k below half of n.
real2 turned(real2 a, uint k, uint n) {
    const real near = real(0.92387953251128675613LF), far = real(0.38268343236508977173LF);
    const real half_root = real(0.70710678118654752440LF);
    if (16 % n != 0) {
        return k == 0 ? a : times(a, root(k, n));
    }
    uint sixteenths = k * (16 / n), rest = sixteenths % 4;
    a = sixteenths >= 4 ? real2(a.y, -a.x) : a;
    real2 w = rest == 1 ? real2(near, -far) : real2(far, -near);
    return rest == 0 ? a : rest == 2 ? real2(a.x + a.y, a.y - a.x) * half_root : times(a, w);
}

// Splits each transform of `size` points into those of its even and its odd frequencies.
void halve(uint first, uint radix, uint size) {
    EACH(pair, radix / 2) {
        uint k = pair % (size / 2), low = first + (pair - k) * 2 + k, high = low + size / 2;
        real2 difference = held(low) - held(high);
        hold(low, held(low) + held(high));
        hold(high, turned(difference, k, size));
    }
}

void transform_odd(uint first, uint size) {
    real2 sums[7], differences[7], roots[7], start = held(first);
    EACH(j, size / 2) {
        sums[j] = held(first + 1 + j) + held(first + size - 1 - j);
        differences[j] = held(first + 1 + j) - held(first + size - 1 - j);
        roots[j] = root(j + 1, size);
        hold(first, held(first) + sums[j]);
    }
    EACH(k, size / 2) {
        real2 even = start, odd = real2(0);
        EACH(j, size / 2) {
            uint turn = (j + 1) * (k + 1) % size, folded = min(turn, size - turn);
            real2 w = turn == 0 ? real2(1, 0) : roots[max(folded, 1) - 1];
            even += w.x * sums[j];
            odd += (turn == folded ? w.y : -w.y) * differences[j];
        }
        hold(first + 1 + k, even + real2(-odd.y, odd.x));
        hold(first + size - 1 - k, even - real2(-odd.y, odd.x));
    }
}

uint power_of_two_in(uint radix) {
    return radix & ~(radix - 1);
}

// Transforms `radix` points from `first`, and leaves frequency k at place_of(k).
void butterfly(uint first, uint radix) {
    uint twos = power_of_two_in(radix);
    EACH(level, 4) {
        if (twos >> level > 1) {
            halve(first, radix, radix >> level);
        }
    }
    if (twos != radix) {
        EACH(part, twos) {
            transform_odd(first + part * (radix / twos), radix / twos);
        }
    }
}

uint place_of(uint k, uint radix) {
    uint twos = power_of_two_in(radix), low = k % twos;
    uint reversed = (low & 1) << 3 | (low & 2) << 1 | (low & 4) >> 1 | low >> 3;
    return reversed * twos / 16 * (radix / twos) + k / twos;
}

// Multiplies point i by root(start + i * step, n). Roots for 1 and 4 steps are computed afresh,
// so that no chain of products is long enough to lose accuracy.
void twiddle(uint first, uint radix, bool has_start, uint start, uint step, uint n) {
    real2 by_1 = root(step, n), by_4 = root(4 * step, n), w[16];
    w[0] = root(start, n);
    EACH(i, radix) {
        if (i != 0) {
            uint rest = i - (i >= 4 ? 4 : 1);
            real2 factor = i >= 4 ? by_4 : by_1;
            w[i] = rest == 0 && !has_start ? factor : times(w[rest], factor);
        }
        if (i != 0 || has_start) {
            hold(first + i, times(held(first + i), w[i]));
        }
    }
}
