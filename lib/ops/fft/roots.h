/* Many roots of unity, quickly: each is the product of two from short tables. */
#ifndef PARRUN_OPS_FFT_ROOTS_H
#define PARRUN_OPS_FFT_ROOTS_H

#include "core/step.h"

typedef struct parrun_complex {
    double re, im;
} parrun_complex;

typedef struct parrun_roots {
    const parrun_complex *fine, *coarse;
    unsigned fine_bits;
} parrun_roots;

/* Prepares the roots of an order. False if the plan has failed. */
bool parrun_roots_make(parrun_plan *plan, size_t order, parrun_roots *roots);

/* exp(-2 pi i k / order), for k below the order. */
static inline parrun_complex parrun_root(const parrun_roots *roots, size_t k) {
    const parrun_complex a = roots->coarse[k >> roots->fine_bits];
    const parrun_complex b = roots->fine[k & (((size_t)1 << roots->fine_bits) - 1)];
    /* The fine roots are stored less 1, which keeps the rounding of the products small. */
    return (parrun_complex){a.re + (a.re * b.re - a.im * b.im), a.im + (a.re * b.im + a.im * b.re)};
}

#endif
