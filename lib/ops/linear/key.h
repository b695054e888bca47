/* Elements of any real type as unsigned keys, so that one comparison serves them all.
 *
 * The value that an operation likes better has the greater key, and the worst has the key 0. For
 * any operation but a minimum that is the usual order. Every NaN is above every number. */
#ifndef PARRUN_OPS_LINEAR_KEY_H
#define PARRUN_OPS_LINEAR_KEY_H

#include <stddef.h>
#include <stdint.h>

/* "Bits" are an element's own, extended with its sign unless it is an unsigned integer. */
typedef struct parrun_coding {
    uint64_t mirror; /* flips the magnitude of a negative float */
    uint64_t flip;
    uint64_t bias;
    uint64_t greatest; /* the key of the best number */
    uint64_t mask;     /* of a key's bits */
} parrun_coding;

parrun_coding parrun_coding_for(uint32_t type, uint32_t operation);

static inline uint64_t parrun_key_of(const parrun_coding *coding, uint64_t bits) {
    const uint64_t mirrored = bits ^ (coding->mirror & (0 - (bits >> 63)));
    return ((mirrored ^ coding->flip) - coding->bias) & coding->mask;
}

/* Only the element's own bits are right. */
static inline uint64_t parrun_bits_of_key(const parrun_coding *coding, uint64_t key) {
    const uint64_t mirrored = (key + coding->bias) ^ coding->flip;
    return (mirrored & (coding->mirror + 1)) != 0 ? mirrored ^ coding->mirror : mirrored;
}

/* The keys from `low` to `low + width`. */
typedef struct parrun_key_window {
    uint64_t low, width;
} parrun_key_window;

/* The keys of the values that equal this key's: both zeros, or every NaN. */
parrun_key_window parrun_keys_like(const parrun_coding *coding, uint64_t key);

uint64_t parrun_load_bits(const void *element, uint32_t type);
void parrun_store_bits(void *element, size_t size, uint64_t bits);

#endif
