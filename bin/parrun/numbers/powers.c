#include "numbers/powers.h"

#include <pthread.h>
#include <stddef.h>

/* Working out the table takes microseconds. It runs on a number of this many 32-bit words, the
 * most significant first: enough to hold every power of five here exactly, and to keep the error
 * of the divisions far below the bits that are kept. */
enum {
    WORDS = 28
};

static wide_t powers[GREATEST_POWER - LEAST_POWER + 1];
static pthread_once_t powers_once = PTHREAD_ONCE_INIT;

static void multiply(uint32_t *words, uint32_t factor) {
    uint64_t carry = 0;
    for (size_t i = WORDS; i-- > 0; carry >>= 32) {
        carry += (uint64_t)words[i] * factor;
        words[i] = (uint32_t)carry;
    }
}

static void divide(uint32_t *words, uint32_t divisor) {
    uint64_t rest = 0;
    for (size_t i = 0; i < WORDS; i++) {
        rest = rest << 32 | words[i];
        words[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
}

/* Scales by a power of two until the leading bit is the top one of words[1], and reads from it. */
static wide_t leading_bits(uint32_t *words) {
    if (words[0] != 0) {
        divide(words, 1U << (32 - __builtin_clz(words[0])));
    } else {
        multiply(words, 1U << __builtin_clz(words[1]));
    }
    return (wide_t){(uint64_t)words[1] << 32 | words[2], (uint64_t)words[3] << 32 | words[4]};
}

static void fill_powers(void) {
    uint32_t rising[WORDS] = {0, 1};
    uint32_t falling[WORDS] = {0, 1};
    for (int exponent = 0; exponent <= GREATEST_POWER; exponent++) {
        powers[exponent - LEAST_POWER] = leading_bits(rising);
        multiply(rising, 5);
    }
    for (int exponent = 0; exponent >= LEAST_POWER; exponent--) {
        powers[exponent - LEAST_POWER] = leading_bits(falling);
        divide(falling, 5);
    }
}

wide_t power_of_ten(int exponent) {
    pthread_once(&powers_once, fill_powers);
    return powers[exponent - LEAST_POWER];
}
