/* The kernels as a C programmer would write them with OpenMP, and the sizes that all sides use. */
#ifndef TESTS_BENCH_KERNELS_PLAIN_H
#define TESTS_BENCH_KERNELS_PLAIN_H

#include <stdint.h>

enum {
    ELEMENTS = 1 << 22,
    IMAGE_SIDE = 2048,
    FRACTAL_SIDE = 768,
    FRACTAL_MOST = 256,
    BODIES = 4096,
    MATRIX_SIDE = 512,
    SUMMED = 256,
    BINS = 256,
    COUNTED_PER_GROUP = 16384,
    TABLE_ENTRIES = 4096
};

#define AXPB_A 1.5F
#define AXPB_B 0.25F

/* The buffers are in the order of the shader's bindings, so the result is the last. */
typedef void plain_kernel(void *const *buffers);

plain_kernel plain_axpb, plain_stencil, plain_mandelbrot, plain_nbody, plain_matmul,
    plain_reduction, plain_histogram, plain_lookup;

#endif
