/* The phases that work point by point, for phases.h. Each does the points of one signal from
 * `begin` up to `end`, which may be past the last. */

static void multiply_points(const parrun_fft_phase *phase, const lane_real *from, lane_real *to,
                            size_t begin, size_t end) {
    const lane_real *table = phase->table;
    const size_t stop = (size_t)parrun_min(end, phase->count);
    size_t k = begin;
    for (; k + LANES <= stop; k += LANES) {
        store_points(to + 2 * k, times(load_points(from + 2 * k), load_points(table + 2 * k)));
    }
    if (k < stop) {
        store_some_points(to + 2 * k,
                          times(load_some_points(from + 2 * k, stop - k),
                                load_some_points(table + 2 * k, stop - k)),
                          stop - k);
        k = stop;
    }
    end = (size_t)parrun_min(end, phase->total);
    if (k < end) {
        memset(to + 2 * k, 0, (end - k) * 2 * sizeof *to);
    }
}

ALWAYS_INLINE points reversed(points value) {
    return (points){SHUFFLE(value.re, value.re, REVERSE, 0),
                    SHUFFLE(value.im, value.im, REVERSE, 0)};
}

/* A point and its mirror image hold the spectra of the even and of the odd reals, as their sum and
 * their difference. The same steps, with other roots, lead back. */
ALWAYS_INLINE void untangle(points *low, points *high, points root, real factor) {
    const points even = plus(*low, conjugate(*high));
    const points odd = times(minus(*low, conjugate(*high)), root);
    *low = scaled(plus(even, odd), factor);
    *high = conjugate(scaled(minus(even, odd), factor));
}

/* The first and the last frequency are real, and share the first of the pairs. */
static void untangle_ends(const parrun_fft_phase *phase, const lane_real *from, lane_real *to) {
    const size_t last = 2 * phase->count;
    const lane_real a = from[0], b = from[phase->is_inverse ? last : 1];
    to[0] = a + b;
    to[phase->is_inverse ? 1 : last] = a - b;
    if (!phase->is_inverse) {
        to[1] = to[last + 1] = 0;
    }
}

static void untangle_points(const parrun_fft_phase *phase, const lane_real *from, lane_real *to,
                            size_t begin, size_t end) {
    const lane_real *table = phase->table;
    const real factor = number(phase->scale);
    size_t k = begin;
    if (k == 0) {
        untangle_ends(phase, from, to);
        k++;
    }
    end = (size_t)parrun_min(end, phase->count / 2 + 1);
    for (; k + LANES <= end; k += LANES) {
        const size_t mirror = phase->count - k - (LANES - 1);
        points low = load_points(from + 2 * k), high = reversed(load_points(from + 2 * mirror));
        untangle(&low, &high, load_points(table + 2 * k), factor);
        store_points(to + 2 * k, low);
        store_points(to + 2 * mirror, reversed(high));
    }
    for (; k < end; k++) {
        const size_t mirror = phase->count - k;
        points low = spread_pair(from + 2 * k), high = spread_pair(from + 2 * mirror);
        untangle(&low, &high, spread_pair(table + 2 * k), factor);
        to[2 * k] = low.re[0];
        to[2 * k + 1] = low.im[0];
        to[2 * mirror] = high.re[0];
        to[2 * mirror + 1] = high.im[0];
    }
}

static void convert_points(const parrun_fft_phase *phase, const lane_real *restrict from,
                           lane_real *restrict to, size_t begin, size_t end) {
    const size_t stop = (size_t)parrun_min(end, phase->count);
    if (phase->kind == PHASE_WIDEN) {
        for (size_t k = begin; k < stop; k++) {
            to[2 * k] = from[k];
            to[2 * k + 1] = 0;
        }
        return;
    }
    if (phase->kind == PHASE_NARROW) {
        for (size_t k = begin; k < stop; k++) {
            to[k] = from[2 * k];
        }
        return;
    }
    if (begin < stop) {
        memcpy(to + 2 * begin, from + 2 * begin, (stop - begin) * 2 * sizeof *to);
    }
    if (begin == 0) {
        to[1] = 0;
    }
    for (size_t k = (size_t)parrun_max(begin, stop); k < parrun_min(end, phase->total); k++) {
        to[2 * k] = from[2 * (phase->total - k)];
        to[2 * k + 1] = -from[2 * (phase->total - k) + 1];
    }
}

static void run_pointwise(const parrun_phase_run *run) {
    const parrun_fft_phase *phase = run->phase;
    const size_t begin = run->begin * FFT_CHUNK, end = run->end * FFT_CHUNK;
    for (size_t signal = 0; signal < run->signals; signal++) {
        const lane_real *from =
            (const lane_real *)run->from.data + signal * run->from.stride / sizeof *from;
        lane_real *to = (lane_real *)run->to.data + signal * run->to.stride / sizeof *to;
        if (phase->kind == PHASE_MULTIPLY) {
            multiply_points(phase, from, to, begin, end);
        } else if (phase->kind == PHASE_UNTANGLE) {
            untangle_points(phase, from, to, begin, end);
        } else {
            convert_points(phase, from, to, begin, end);
        }
    }
}
