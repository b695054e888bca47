/* A tile of a product with a vector, for multiply.h. A is read once, four lines at a time. */

#define LINES 4U

/* The span of the vector from `first`, without gaps. */
static const lane_real *vector_span(const parrun_product_tile *tile, size_t first, size_t count,
                                    lane_real *room) {
    const lane_real *b = tile->b;
    if (b != NULL && tile->b_depth_step == 1) {
        return b + first;
    }
    for (size_t i = 0; i < count; i++) {
        room[i] = b != NULL ? b[(first + i) * tile->b_depth_step] : 1;
    }
    return room;
}

ALWAYS_INLINE lane_real sum_of_lanes(real value) {
    lane_real lanes[LANES];
    store_reals(lanes, value);
    UNROLL(4)
    for (unsigned half = LANES / 2; half != 0; half /= 2) {
        UNROLL(8)
        for (unsigned lane = 0; lane < half; lane++) {
            lanes[lane] += lanes[lane + half];
        }
    }
    return lanes[0];
}

/* Adds the products of `lines` rows with x to their sums. */
ALWAYS_INLINE void add_rows(const lane_real *a, size_t step, const lane_real *x, size_t count,
                            lane_real *sums, unsigned lines) {
    const size_t pair = (size_t)2 * LANES, whole = count / pair * pair;
    real even[LINES] = {{0}}, odd[LINES] = {{0}};
    for (size_t i = 0; i < whole; i += pair) {
        UNROLL(4)
        for (unsigned line = 0; line < lines; line++) {
            const lane_real *row = a + line * step + i;
            even[line] = mul_add(load_reals(row), load_reals(x + i), even[line]);
            odd[line] = mul_add(load_reals(row + LANES), load_reals(x + i + LANES), odd[line]);
        }
    }
    lane_real totals[LINES];
    UNROLL(4)
    for (unsigned line = 0; line < lines; line++) {
        totals[line] = whole != 0 ? sum_of_lanes(even[line] + odd[line]) : 0;
    }
    for (size_t i = whole; i < count; i++) {
        UNROLL(4)
        for (unsigned line = 0; line < lines; line++) {
            totals[line] += a[line * step + i] * x[i];
        }
    }
    UNROLL(4)
    for (unsigned line = 0; line < lines; line++) {
        sums[line] += totals[line];
    }
}

/* Adds `lines` columns of `count` rows, each times its element of x, to the sums. */
ALWAYS_INLINE void add_columns(const lane_real *a, size_t step, const lane_real *x, size_t count,
                               lane_real *restrict sums, unsigned lines) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        real total = load_reals(a + i) * x[0];
        UNROLL(4)
        for (unsigned line = 1; line < lines; line++) {
            total = mul_add(load_reals(a + line * step + i), spread(x[line]), total);
        }
        store_reals(sums + i, load_reals(sums + i) + total);
    }
    for (; i < count; i++) {
        lane_real total = 0;
        UNROLL(4)
        for (unsigned line = 0; line < lines; line++) {
            total += a[line * step + i] * x[line];
        }
        sums[i] += total;
    }
}

static void add_span(const parrun_product_tile *tile, const lane_real *a, const lane_real *x,
                     size_t depth, lane_real *sums) {
    const size_t row_step = tile->a_row_step, depth_step = tile->a_depth_step;
    size_t line = 0;
    if (depth_step == 1) {
        for (; line + LINES <= tile->m; line += LINES) {
            add_rows(a + line * row_step, row_step, x, depth, sums + line, LINES);
        }
        for (; line < tile->m; line++) {
            add_rows(a + line * row_step, row_step, x, depth, sums + line, 1);
        }
        return;
    }
    for (; line + LINES <= depth; line += LINES) {
        add_columns(a + line * depth_step, depth_step, x + line, tile->m, sums, LINES);
    }
    for (; line < depth; line++) {
        add_columns(a + line * depth_step, depth_step, x + line, tile->m, sums, 1);
    }
}

static void multiply_by_vector(const parrun_product_tile *tile) {
    lane_real *sums = tile->scratch;
    /* Rows that lie along memory are finished a few at a time, so each is one long stream. */
    const size_t block = tile->a_depth_step == 1 && tile->b_depth_step == 1 && tile->k > VECTOR_SPAN
                             ? LINES
                             : tile->m;
    memset(sums, 0, tile->m * sizeof *sums);
    for (size_t row = 0; row < tile->m; row += block) {
        parrun_product_tile part = *tile;
        part.m = (size_t)parrun_min(block, tile->m - row);
        for (size_t first = 0; first < tile->k; first += VECTOR_SPAN) {
            const size_t depth = (size_t)parrun_min(VECTOR_SPAN, tile->k - first);
            add_span(&part,
                     (const lane_real *)tile->a + row * tile->a_row_step +
                         first * tile->a_depth_step,
                     vector_span(tile, first, depth, sums + VECTOR_SPAN), depth, sums + row);
        }
    }
    deliver_line(sums, tile->c, tile->c_row_step, tile->m, (lane_real)tile->alpha,
                 (lane_real)tile->beta);
}
