/* Vectors of complex numbers, for phases.h. */

typedef struct points {
    real re, im;
} points;

ALWAYS_INLINE points plus(points a, points b) {
    return (points){a.re + b.re, a.im + b.im};
}

ALWAYS_INLINE points minus(points a, points b) {
    return (points){a.re - b.re, a.im - b.im};
}

ALWAYS_INLINE points times(points a, points b) {
    return (points){mul_add(a.re, b.re, -(a.im * b.im)), mul_add(a.re, b.im, a.im * b.re)};
}

ALWAYS_INLINE points times_minus_i(points a) {
    return (points){a.im, -a.re};
}

ALWAYS_INLINE points conjugate(points a) {
    return (points){a.re, -a.im};
}

ALWAYS_INLINE points scaled(points a, real factor) {
    return (points){a.re * factor, a.im * factor};
}

ALWAYS_INLINE points add_scaled(points sum, points a, real factor) {
    return (points){mul_add(a.re, factor, sum.re), mul_add(a.im, factor, sum.im)};
}

ALWAYS_INLINE points spread_pair(const lane_real *pair) {
    return (points){spread(pair[0]), spread(pair[1])};
}

/* The first `count` numbers, which are fewer than two vectors' worth, as far as one holds them. */
#if defined(PARRUN_FOR_AVX512)
ALWAYS_INLINE real load_first_reals(const lane_real *from, size_t count) {
    return BY_WIDTH(_mm512_maskz_loadu_ps, _mm512_maskz_loadu_pd)((truth)((1U << count) - 1), from);
}

ALWAYS_INLINE void store_first_reals(lane_real *to, real value, size_t count) {
    BY_WIDTH(_mm512_mask_storeu_ps, _mm512_mask_storeu_pd)(to, (truth)((1U << count) - 1), value);
}
#else
/* The count is even and not 0. */
ALWAYS_INLINE real load_first_reals(const lane_real *from, size_t count) {
#if defined(PARRUN_FOR_AVX2)
#define LANE_NUMBER(i, unused) (i)
    const signed_word lanes = {EACH_LANE(LANE_NUMBER, 0, 0)};
    return AVX(maskload)(from, (__m256i)(lanes < (lane_signed)count));
#else
    return count >= LANES ? load_reals(from) : (real){from[0], from[1]};
#endif
}

ALWAYS_INLINE void store_first_reals(lane_real *to, real value, size_t count) {
    UNROLL(4)
    for (size_t lane = 0; lane < LANES; lane += 2) {
        if (lane < count) {
            to[lane] = value[lane];
            to[lane + 1] = value[lane + 1];
        }
    }
}
#endif

/* The lanes hold neighbours in memory in the order of parrun_place_in_lane. */
ALWAYS_INLINE points load_points(const lane_real *from) {
    const real low = load_reals(from), high = load_reals(from + LANES);
    return (points){SHUFFLE(low, high, UNZIP, 0), SHUFFLE(low, high, UNZIP, 1)};
}

ALWAYS_INLINE void store_points(lane_real *to, points value) {
    store_reals(to, SHUFFLE(value.re, value.im, ZIP, 0));
    store_reals(to + LANES, SHUFFLE(value.re, value.im, ZIP, 1));
}

/* Fewer than LANES points; the other lanes get zeros. */
ALWAYS_INLINE points load_some_points(const lane_real *from, size_t count) {
    const real low = load_first_reals(from, 2 * count);
    const real high =
        2 * count > LANES ? load_first_reals(from + LANES, 2 * count - LANES) : number(0);
    return (points){SHUFFLE(low, high, UNZIP, 0), SHUFFLE(low, high, UNZIP, 1)};
}

ALWAYS_INLINE void store_some_points(lane_real *to, points value, size_t count) {
    store_first_reals(to, SHUFFLE(value.re, value.im, ZIP, 0), 2 * count);
    if (2 * count > LANES) {
        store_first_reals(to + LANES, SHUFFLE(value.re, value.im, ZIP, 1), 2 * count - LANES);
    }
}
