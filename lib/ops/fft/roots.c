#include "ops/fft/roots.h"

#include <math.h>

#define QUARTER_TURN 1.57079632679489661923

/* Whole quarter turns come off in integers, so the angle is small and the axes are exact. */
static parrun_complex exact_root(uint64_t k, uint64_t order) {
    const uint64_t quarters = (4 * k + order / 2) / order;
    const double angle = (double)(int64_t)(quarters * order - 4 * k) / (double)order * QUARTER_TURN;
    const double re = cos(angle), im = sin(angle);
    const parrun_complex turned[] = {{re, im}, {im, -re}, {-re, -im}, {-im, re}};
    return turned[quarters % 4];
}

static parrun_complex root_less_one(uint64_t k, uint64_t order) {
    const double half_angle = 2 * QUARTER_TURN * (double)k / (double)order;
    const double sine = sin(half_angle);
    return (parrun_complex){-2 * sine * sine, -2 * sine * cos(half_angle)};
}

bool parrun_roots_make(parrun_plan *plan, size_t order, parrun_roots *roots) {
    unsigned bits = 0;
    while (order >> 2 * bits > 16) {
        bits++;
    }
    const size_t fine_count = (size_t)1 << bits, coarse_count = (order >> bits) + 1;
    parrun_complex *fine = parrun_plan_allocate(plan, (fine_count + coarse_count) * sizeof *fine);
    if (fine == NULL) {
        return false;
    }
    for (size_t k = 0; k < fine_count; k++) {
        fine[k] = root_less_one(k, order);
    }
    for (size_t k = 0; k < coarse_count; k++) {
        fine[fine_count + k] = exact_root((uint64_t)k << bits, order);
    }
    *roots = (parrun_roots){fine, fine + fine_count, bits};
    return true;
}
