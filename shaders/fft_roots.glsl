// Complex arithmetic and roots of unity. The roots are computed, because arithmetic is cheaper than
// a table's upload, and by our own series, because a GPU's sine may have only 11 good bits.

real2 times(real2 a, real2 b) {
    return real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

real2 conjugate(real2 a) {
    return real2(a.x, -a.y);
}

// The cosine and sine of an angle of at most an eighth of a turn, by Taylor's series.
real2 cosine_and_sine(real x) {
    real y = -x * x;
    real2 sum = real2(1.0LF / 3628800.0LF, 0);
#ifdef WIDE
    sum = real2(1.0LF / 20922789888000.0LF, 1.0LF / 355687428096000.0LF);
    sum = sum * y + real2(1.0LF / 87178291200.0LF, 1.0LF / 1307674368000.0LF);
    sum = sum * y + real2(1.0LF / 479001600.0LF, 1.0LF / 6227020800.0LF);
    sum = sum * y + real2(1.0LF / 3628800.0LF, 1.0LF / 39916800.0LF);
#endif
    sum = sum * y + real2(1.0LF / 40320.0LF, 1.0LF / 362880.0LF);
    sum = sum * y + real2(1.0LF / 720.0LF, 1.0LF / 5040.0LF);
    sum = sum * y + real2(1.0LF / 24.0LF, 1.0LF / 120.0LF);
    sum = sum * y + real2(1.0LF / 2.0LF, 1.0LF / 6.0LF);
    return real2(sum.x * y + 1, sum.y * y * x + x);
}

// exp(-2 pi i k / n), for a signed k of a few turns at most. Quarter turns come off in integers.
real2 root(uint k, uint n) {
    uint quarters = uint(int(floor(float(int(k)) * (4 / float(n)) + 0.5)));
    real2 w = cosine_and_sine(real(int(4 * k - quarters * n)) *
                              (real(-1.57079632679489661923LF) / real(n)));
    w = (quarters & 1) != 0 ? real2(w.y, -w.x) : w;
    return (quarters & 2) != 0 ? -w : w;
}

// A signed number below 2n in size that is a * b modulo n, where a * b / n is below 2^17.
uint product_modulo(uint a, uint b, uint n) {
    return a * b - uint(int(float(int(a)) * float(b) / float(n))) * n;
}

// exp(-pi i k^2 / n), for k < n <= 2^27.
real2 chirp(uint k, uint n) {
    uint high = product_modulo(product_modulo(k, k >> 14, 2 * n), 1 << 14, 2 * n);
    return root(high + product_modulo(k, k & 16383, 2 * n), 2 * n);
}
