/* Kernels for the backends' tests. */
#ifndef TESTS_BACKEND_KERNELS_H
#define TESTS_BACKEND_KERNELS_H

#include <parrun.h>

#define AFFINE_GROUP 64U

typedef struct affine_constants {
    uint32_t count, factor, term;
} affine_constants;

/* to[i] = from[i] * factor + term, in words. It has native code, and SPIR-V if the build has. */
extern const parrun_kernel_desc affine_kernel;

/* A grid for that many words which fits every board, and has all three axes if it is large. */
parrun_grid affine_grid(uint32_t count);

#ifdef PARRUN_VULKAN
/* The shaders of these names. Only the last has native code too. */
extern const parrun_kernel_desc stray_kernel, sets_kernel, doubles_kernel;
#endif

#endif
