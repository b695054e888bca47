/* Powers of ten to 128 bits, with which numbers are read and printed without long arithmetic. */
#ifndef NUMBERS_POWERS_H
#define NUMBERS_POWERS_H

#include <stdint.h>

enum {
    LEAST_POWER = -325,
    GREATEST_POWER = 325
};

typedef struct wide {
    uint64_t high, low;
} wide_t;

/* The leading 128 bits of 10^exponent, rounded down. */
wide_t power_of_ten(int exponent);

/* floor(log2(10^exponent)) */
static inline int power_of_ten_log2(int exponent) {
    return (exponent * 1741647) >> 19;
}

static inline wide_t wide_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (wide_t){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t other = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);
    return (wide_t){(a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32), a * b};
#endif
}

/* The upper 128 bits of the 192-bit product. */
static inline wide_t wide_scale(wide_t a, uint64_t b) {
    wide_t product = wide_product(a.high, b);
    uint64_t carried = wide_product(a.low, b).high;
    product.low += carried;
    product.high += product.low < carried;
    return product;
}

#endif
