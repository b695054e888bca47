/* A 64-bit hash (FNV-1a) that tells names and contents apart. Records on disk depend on it. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t hash_byte(uint64_t hash, unsigned char byte) {
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = hash_byte(hash, ((const unsigned char *)data)[i]);
    }
    return hash;
}

static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
        hash = hash_byte(hash, (unsigned char)(number >> shift));
    }
    return hash;
}

static inline uint64_t hash_numbers(uint64_t hash, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = hash_number(hash, numbers[i]);
    }
    return hash;
}

/* NULL counts as "". */
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return text != NULL ? hash_bytes(hash, text, strlen(text) + 1) : hash_byte(hash, 0);
}

/* False if it is no regular file that can be read. */
bool hash_file(uint64_t *hash, const char *path);

#endif
