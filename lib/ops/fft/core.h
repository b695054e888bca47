/* The phases that transform, for phases.h. An inverse is a forward transform with the real and the
 * imaginary parts exchanged before and after. */

#define BAND_STRIPS (FFT_BAND_BYTES / sizeof(points))
#define BAND_COLUMNS (FFT_BAND_BYTES / (2 * sizeof(lane_real)))

/* Rows that are far apart are fetched this many ahead, as the processor will not guess them. */
#define ROWS_AHEAD 8U

/* Some neighbouring columns of a matrix. As vectors they are strips, each of all the rows. */
typedef struct band {
    lane_real *data;
    size_t row_step, rows, columns;
    bool is_inverse;
} band;

static band band_at(void *matrix, size_t row_step, size_t rows, size_t columns, size_t index,
                    bool is_inverse) {
    const size_t first = index * BAND_COLUMNS;
    return (band){(lane_real *)matrix + 2 * first, row_step, rows,
                  (size_t)parrun_min(BAND_COLUMNS, columns - first), is_inverse};
}

static size_t strips_of(band part) {
    return (part.columns + LANES - 1) / LANES;
}

ALWAYS_INLINE points exchanged(points value, bool is_inverse) {
    return is_inverse ? (points){value.im, value.re} : value;
}

ALWAYS_INLINE void fetch_row(band part, size_t row) {
    if (part.row_step > 2 * BAND_COLUMNS && row < part.rows) {
        UNROLL(4)
        for (size_t byte = 0; byte < FFT_BAND_BYTES; byte += PARRUN_CACHE_LINE) {
            __builtin_prefetch((char *)(part.data + row * part.row_step) + byte, 0, 2);
        }
    }
}

static void load_band(band part, points *strips) {
    const size_t whole = part.columns / LANES, rest = part.columns % LANES;
    for (size_t row = 0; row < part.rows; row++) {
        const lane_real *from = part.data + row * part.row_step;
        points *to = strips + row;
        fetch_row(part, row + ROWS_AHEAD);
        for (size_t strip = 0; strip < whole; strip++, from += 2 * LANES, to += part.rows) {
            *to = exchanged(load_points(from), part.is_inverse);
        }
        if (rest != 0) {
            *to = exchanged(load_some_points(from, rest), part.is_inverse);
        }
    }
}

static void store_band(band part, const points *strips, const uint32_t *places, double scale) {
    const size_t whole = part.columns / LANES, rest = part.columns % LANES;
    const real factor = number(scale);
    for (size_t row = 0; row < part.rows; row++) {
        lane_real *to = part.data + row * part.row_step;
        const points *from = strips + places[row];
        fetch_row(part, row + ROWS_AHEAD);
        for (size_t strip = 0; strip < whole; strip++, to += 2 * LANES, from += part.rows) {
            store_points(to, exchanged(scaled(*from, factor), part.is_inverse));
        }
        if (rest != 0) {
            store_some_points(to, exchanged(scaled(*from, factor), part.is_inverse), rest);
        }
    }
}

/* Twists LANES frequencies of a strip, and stores each of its columns as a vector of them. */
ALWAYS_INLINE void twist_square(const points *strip, const uint32_t *places,
                                const lane_real *strip_twists, const points *lane_twists,
                                points *to) {
    word re[LANES], im[LANES];
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++) {
        const size_t k = parrun_place_in_lane(lane, LANES, BLOCK_LANES);
        const points value =
            times(times(strip[places[k]], lane_twists[k]), spread_pair(strip_twists + 2 * k));
        re[lane] = (word)value.re;
        im[lane] = (word)value.im;
    }
    transpose_lanes(re);
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++) {
        to[parrun_place_in_lane(lane, LANES, BLOCK_LANES)].re = (real)re[lane];
    }
    transpose_lanes(im);
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++) {
        to[parrun_place_in_lane(lane, LANES, BLOCK_LANES)].im = (real)im[lane];
    }
}

static void twist_strip(const parrun_cpu_fft *fft, const points *strip, size_t index,
                        points *middle) {
    const size_t rows = fft->first.length, columns = fft->second.length;
    const size_t padded = (rows + LANES - 1) / LANES * LANES, left = columns - index * LANES;
    const lane_real *strip_twists = (const lane_real *)fft->strip_twists + 2 * index * padded;
    const points *lane_twists = fft->lane_twists;
    points *to = middle + index * LANES, edge[LANES];
    for (size_t k = 0; k < rows; k += LANES, to += columns) {
        twist_square(strip, fft->first.places + k, strip_twists + 2 * k, lane_twists + k,
                     left < LANES ? edge : to);
        for (size_t i = 0; left < LANES && i < left; i++) {
            to[i] = edge[i];
        }
    }
}

static void run_first(const parrun_phase_run *run, size_t index) {
    const parrun_cpu_fft *fft = run->fft;
    const size_t rows = fft->first.length, columns = fft->second.length;
    const band part =
        band_at(run->from.data, 2 * columns, rows, columns, index, run->phase->is_inverse);
    points *strips = run->scratch;
    load_band(part, strips);
    transform_strips(run, &fft->first, strips, index * BAND_STRIPS * rows, strips_of(part));
    for (size_t i = 0; i < strips_of(part); i++) {
        twist_strip(fft, strips + i * rows, index * BAND_STRIPS + i, run->to.data);
    }
}

static void run_second(const parrun_phase_run *run, size_t index) {
    const parrun_cpu_fft *fft = run->fft;
    const size_t rows = fft->second.length, columns = fft->first.length;
    const band part =
        band_at(run->to.data, 2 * columns, rows, columns, index, run->phase->is_inverse);
    points *strips = (points *)run->from.data + index * BAND_STRIPS * rows;
    transform_strips(run, &fft->second, strips, index * BAND_STRIPS * rows, strips_of(part));
    store_band(part, strips, fft->second.places, run->phase->scale);
}

static void run_columns(const parrun_phase_run *run, size_t index) {
    const parrun_fft_phase *phase = run->phase;
    const parrun_lane_fft *fft = &run->fft->first;
    const band from = band_at(run->from.data, run->from.stride / sizeof(lane_real), fft->length,
                              phase->count, index, phase->is_inverse);
    load_band(from, run->scratch);
    transform_strips(run, fft, run->scratch, 0, strips_of(from));
    store_band(band_at(run->to.data, run->to.stride / sizeof(lane_real), fft->length, phase->count,
                       index, phase->is_inverse),
               run->scratch, fft->places, phase->scale);
}

/* Transposing the signals' numbers makes vectors of their points. Here an inverse is the forward
 * transform with its frequencies reversed. */
static void run_short(const parrun_phase_run *run) {
    const parrun_lane_fft *fft = &run->fft->first;
    const size_t length = fft->length;
    const real factor = number(run->phase->scale);
    points *data = run->scratch, *ordered = data + length;
    if (run->signals < LANES) {
        memset(data, 0, length * sizeof *data);
    }
    FOR_VECTORS(parrun_turn)
    (&(parrun_turn){run->from.data, (unsigned char *)data, run->from.stride, sizeof(real),
                    run->signals, 2 * length});
    transform_strips(run, fft, data, 0, 1);
    const char *next_output =
        run->ahead != NULL ? (char *)run->to.data + LANES * run->to.stride : (char *)ordered;
    for (size_t k = 0; k < length; k++) {
        __builtin_prefetch(next_output + k * sizeof(points), 0, 2);
        __builtin_prefetch(next_output + k * sizeof(points) + sizeof(real), 0, 2);
        ordered[k] =
            scaled(data[fft->places[run->phase->is_inverse && k != 0 ? length - k : k]], factor);
    }
    FOR_VECTORS(parrun_turn)
    (&(parrun_turn){(unsigned char *)ordered, run->to.data, sizeof(real), run->to.stride,
                    2 * length, run->signals});
}
