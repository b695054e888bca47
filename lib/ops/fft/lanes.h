/* The transform with a signal in each lane, for phases.h. */

ALWAYS_INLINE void butterfly2(points *v) {
    const points sum = plus(v[0], v[1]);
    v[1] = minus(v[0], v[1]);
    v[0] = sum;
}

ALWAYS_INLINE void butterfly4(points *v) {
    const points a = plus(v[0], v[2]), b = minus(v[0], v[2]);
    const points c = plus(v[1], v[3]), d = times_minus_i(minus(v[1], v[3]));
    v[0] = plus(a, c);
    v[1] = plus(b, d);
    v[2] = minus(a, c);
    v[3] = minus(b, d);
}

ALWAYS_INLINE void butterfly8(points *v) {
    const real half_root = number(0.70710678118654752440);
    points even[] = {v[0], v[2], v[4], v[6]}, odd[] = {v[1], v[3], v[5], v[7]};
    butterfly4(even);
    butterfly4(odd);
    const points first = plus(odd[1], times_minus_i(odd[1])), second = times_minus_i(odd[2]);
    const points third = minus(times_minus_i(odd[3]), odd[3]);
    v[0] = plus(even[0], odd[0]);
    v[4] = minus(even[0], odd[0]);
    v[1] = add_scaled(even[1], first, half_root);
    v[5] = add_scaled(even[1], first, -half_root);
    v[2] = plus(even[2], second);
    v[6] = minus(even[2], second);
    v[3] = add_scaled(even[3], third, half_root);
    v[7] = add_scaled(even[3], third, -half_root);
}

/* The roots of the radix are `step` numbers apart. Each pair of opposite frequencies is made from
 * the sums and the differences of opposite points. */
ALWAYS_INLINE void butterfly_odd(points *v, size_t radix, const lane_real *roots, size_t step) {
    points sums[FFT_LARGEST_PRIME / 2], differences[FFT_LARGEST_PRIME / 2];
    const points start = v[0];
    UNROLL(2)
    for (size_t j = 0; j < radix / 2; j++) {
        sums[j] = plus(v[1 + j], v[radix - 1 - j]);
        differences[j] = minus(v[1 + j], v[radix - 1 - j]);
        v[0] = plus(v[0], sums[j]);
    }
    UNROLL(2)
    for (size_t k = 1; k <= radix / 2; k++) {
        points even = add_scaled(start, sums[0], spread(roots[k * step]));
        points odd = scaled(differences[0], spread(roots[k * step + 1]));
        for (size_t j = 1, turn = k; j < radix / 2; j++) {
            turn = turn + k < radix ? turn + k : turn + k - radix;
            even = add_scaled(even, sums[j], spread(roots[turn * step]));
            odd = add_scaled(odd, differences[j], spread(roots[turn * step + 1]));
        }
        v[k] = minus(even, times_minus_i(odd));
        v[radix - k] = plus(even, times_minus_i(odd));
    }
}

/* One stage of decimation in frequency, on each block of `radix * gap` in `count` vectors. */
typedef struct stage {
    points *data;
    size_t count, gap;
    const lane_real *roots;
    size_t root_step;  /* the numbers from one root of a block's order to the next */
    const char *ahead; /* it prefetches half as many bytes from here as it works on */
} stage;

/* `twiddle_step` leads from the root of one output to that of the next; 0 if they are all 1. */
ALWAYS_INLINE void butterfly_at(stage *work, points *at, size_t radix, size_t twiddle_step) {
    points v[8];
    UNROLL(8)
    for (size_t byte = 0; byte < radix * sizeof(real); byte += PARRUN_CACHE_LINE) {
        __builtin_prefetch(work->ahead + byte, 0, 2);
    }
    work->ahead += radix * sizeof(real);
    UNROLL(8)
    for (size_t i = 0; i < radix; i++) {
        v[i] = at[i * work->gap];
    }
    if (radix == 8) {
        butterfly8(v);
    } else if (radix == 4) {
        butterfly4(v);
    } else if (radix == 2) {
        butterfly2(v);
    } else {
        butterfly_odd(v, radix, work->roots, work->gap * work->root_step);
    }
    UNROLL(8)
    for (size_t i = 0; i < radix; i++) {
        at[i * work->gap] = i == 0 || twiddle_step == 0
                                ? v[i]
                                : times(v[i], spread_pair(work->roots + i * twiddle_step));
    }
}

ALWAYS_INLINE void run_small_stage(stage work, size_t radix) {
    for (points *block = work.data; block != work.data + work.count; block += radix * work.gap) {
        butterfly_at(&work, block, radix, 0);
        /* Only the last stage has a radix of 2. */
        for (size_t j = 1; j < work.gap && radix != 2; j++) {
            const size_t twiddle_step = j * work.root_step;
            if (twiddle_step == 0) {
                __builtin_unreachable();
            }
            butterfly_at(&work, block + j, radix, twiddle_step);
        }
    }
}

static __attribute__((noinline)) void run_prime_stage(stage work, size_t radix) {
    points v[FFT_LARGEST_PRIME];
    for (points *block = work.data; block != work.data + work.count; block += radix * work.gap) {
        for (size_t j = 0; j < work.gap; j++) {
            v[0] = block[j];
            for (size_t i = 1; i < radix; i++) {
                v[i] = block[j + i * work.gap];
            }
            butterfly_odd(v, radix, work.roots, work.gap * work.root_step);
            block[j] = v[0];
            for (size_t i = 1; i < radix; i++) {
                block[j + i * work.gap] =
                    j == 0 ? v[i] : times(v[i], spread_pair(work.roots + i * j * work.root_step));
            }
        }
    }
}

static void run_stage(const stage *work, size_t radix) {
    switch (radix) {
    case 2:
        run_small_stage(*work, 2);
        break;
    case 3:
        run_small_stage(*work, 3);
        break;
    case 4:
        run_small_stage(*work, 4);
        break;
    case 5:
        run_small_stage(*work, 5);
        break;
    case 8:
        run_small_stage(*work, 8);
        break;
    default:
        run_prime_stage(*work, radix);
    }
}

/* Vectors that fit the first cache with room to spare. */
#define CACHED_POINTS (16384 / sizeof(points))

/* Vectors to transform, and as many bytes elsewhere that are needed soon. */
typedef struct run_of_points {
    points *data;
    size_t count;
    const char *ahead;
} run_of_points;

/* Transforms each `block` of the vectors by the stages from `radix` on. Blocks are taken one at a
 * time until what is left fits the cache. */
static void transform_blocks(const parrun_lane_fft *fft, const uint8_t *radix, run_of_points all,
                             size_t block) {
    for (size_t half = 0; block > 1; block /= *radix++, half++) {
        if (all.count > block && all.count > CACHED_POINTS) {
            const size_t most = (size_t)parrun_max(CACHED_POINTS / block, 1) * block;
            for (size_t done = 0; done < all.count; done += most) {
                const run_of_points part = {all.data + done,
                                            (size_t)parrun_min(most, all.count - done),
                                            all.ahead + done * sizeof(points)};
                transform_blocks(fft, radix, part, block);
            }
            return;
        }
        run_stage(&(stage){all.data, all.count, block / *radix, fft->roots, fft->length / block * 2,
                           all.ahead + half % 2 * all.count * sizeof(real)},
                  *radix);
    }
}

/* Transforms `strips` runs of the transform's length, which follow one another. They are the part
 * of the phase's work that starts `first` vectors into it. */
static void transform_strips(const parrun_phase_run *run, const parrun_lane_fft *fft, points *data,
                             size_t first, size_t strips) {
    const char *ahead =
        run->ahead != NULL ? (const char *)run->ahead + first * sizeof(points) : (const char *)data;
    transform_blocks(fft, fft->radices, (run_of_points){data, strips * fft->length, ahead},
                     fft->length);
}
