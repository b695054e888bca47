/* Compiled at -O3 for this processor, with every size known to the compiler. */
#include "plain.h"

#include <math.h>
#include <stddef.h>

void plain_axpb(void *const *buffers) {
    const float *restrict x = buffers[0];
    float *restrict y = buffers[1];
#pragma omp parallel for simd
    for (int i = 0; i < ELEMENTS; i++) {
        y[i] = AXPB_A * x[i] + AXPB_B;
    }
}

static float blend(float centre, float left, float right, float above, float below) {
    return 0.5F * centre + 0.125F * (left + right + above + below);
}

/* The edges are peeled off, so that the inner loop has no clamps. */
void plain_stencil(void *const *buffers) {
    const int last = IMAGE_SIDE - 1;
#pragma omp parallel for
    for (int y = 0; y < IMAGE_SIDE; y++) {
        const float *restrict row = (const float *)buffers[0] + (size_t)y * IMAGE_SIDE;
        const float *restrict above = y > 0 ? row - IMAGE_SIDE : row;
        const float *restrict below = y < last ? row + IMAGE_SIDE : row;
        float *restrict result = (float *)buffers[1] + (size_t)y * IMAGE_SIDE;
        result[0] = blend(row[0], row[0], row[1], above[0], below[0]);
#pragma omp simd
        for (int x = 1; x < last; x++) {
            result[x] = blend(row[x], row[x - 1], row[x + 1], above[x], below[x]);
        }
        result[last] = blend(row[last], row[last - 1], row[last], above[last], below[last]);
    }
}

void plain_mandelbrot(void *const *buffers) {
    uint32_t *restrict counts = buffers[0];
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < FRACTAL_SIDE; y++) {
        for (int x = 0; x < FRACTAL_SIDE; x++) {
            const float cx = (float)x * (2.5F / FRACTAL_SIDE) - 2;
            const float cy = (float)y * (2.5F / FRACTAL_SIDE) - 1.25F;
            float zx = 0;
            float zy = 0;
            uint32_t count = 0;
            for (; count < FRACTAL_MOST && zx * zx + zy * zy <= 4; count++) {
                const float next = zx * zx - zy * zy + cx;
                zy = 2 * zx * zy + cy;
                zx = next;
            }
            counts[y * FRACTAL_SIDE + x] = count;
        }
    }
}

void plain_nbody(void *const *buffers) {
    const float(*restrict bodies)[4] = buffers[0];
    float(*restrict pulls)[4] = buffers[1];
#pragma omp parallel for
    for (int i = 0; i < BODIES; i++) {
        float x = 0;
        float y = 0;
        float z = 0;
#pragma omp simd reduction(+ : x, y, z)
        for (int j = 0; j < BODIES; j++) {
            const float dx = bodies[j][0] - bodies[i][0];
            const float dy = bodies[j][1] - bodies[i][1];
            const float dz = bodies[j][2] - bodies[i][2];
            const float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + 0.01F);
            const float strength = bodies[j][3] * inverse * inverse * inverse;
            x += dx * strength;
            y += dy * strength;
            z += dz * strength;
        }
        pulls[i][0] = x;
        pulls[i][1] = y;
        pulls[i][2] = z;
        pulls[i][3] = 0;
    }
}

/* Another algorithm than the shader's: it adds up whole rows, and has no tiles. */
void plain_matmul(void *const *buffers) {
    const float(*restrict a)[MATRIX_SIDE] = buffers[0];
    const float(*restrict b)[MATRIX_SIDE] = buffers[1];
    float(*restrict c)[MATRIX_SIDE] = buffers[2];
#pragma omp parallel for
    for (int row = 0; row < MATRIX_SIDE; row++) {
        for (int column = 0; column < MATRIX_SIDE; column++) {
            c[row][column] = 0;
        }
        for (int k = 0; k < MATRIX_SIDE; k++) {
            for (int column = 0; column < MATRIX_SIDE; column++) {
                c[row][column] += a[row][k] * b[k][column];
            }
        }
    }
}

/* Another algorithm than the shader's: a running sum, not a tree. */
void plain_reduction(void *const *buffers) {
    const float *restrict values = buffers[0];
    float *restrict sums = buffers[1];
#pragma omp parallel for
    for (int block = 0; block < ELEMENTS / SUMMED; block++) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int i = 0; i < SUMMED; i++) {
            sum += values[block * SUMMED + i];
        }
        sums[block] = sum;
    }
}

void plain_histogram(void *const *buffers) {
    const uint32_t *restrict values = buffers[0];
    uint32_t *restrict bins = buffers[1];
#pragma omp parallel for reduction(+ : bins[:BINS])
    for (int i = 0; i < ELEMENTS; i++) {
        bins[values[i] >> 24]++;
    }
}

void plain_lookup(void *const *buffers) {
    const uint32_t *restrict keys = buffers[0];
    const float *restrict table = buffers[1];
    float *restrict found = buffers[2];
#pragma omp parallel for
    for (int i = 0; i < ELEMENTS; i++) {
        found[i] = table[keys[i] % TABLE_ENTRIES];
    }
}
