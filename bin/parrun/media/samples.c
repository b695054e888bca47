#include "media/samples.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK = 512
};

#define EACH_INTEGER(CASE)                                                                         \
    CASE(PARRUN_U8, uint8_t, 0, UINT8_MAX)                                                         \
    CASE(PARRUN_I8, int8_t, INT8_MIN, INT8_MAX)                                                    \
    CASE(PARRUN_U16, uint16_t, 0, UINT16_MAX)                                                      \
    CASE(PARRUN_I16, int16_t, INT16_MIN, INT16_MAX)                                                \
    CASE(PARRUN_U32, uint32_t, 0, UINT32_MAX)                                                      \
    CASE(PARRUN_I32, int32_t, INT32_MIN, INT32_MAX)                                                \
    CASE(PARRUN_U64, uint64_t, 0, 0x1p64 - 0x1p11)                                                 \
    CASE(PARRUN_I64, int64_t, -0x1p63, 0x1p63 - 0x1p10)

#define LOAD(name, element, least, most)                                                           \
    case name:                                                                                     \
        for (size_t i = 0; i < count; i++) {                                                       \
            values[i] = (double)((const element *)from.data)[(first + i) * from.stride] * scale;   \
        }                                                                                          \
        break;

static void load(double *values, samples_t from, size_t first, size_t count, double scale) {
    switch (from.type) {
        EACH_INTEGER(LOAD)
        LOAD(PARRUN_F32, float, 0, 0)
        LOAD(PARRUN_F64, double, 0, 0)
    default:
        memset(values, 0, count * sizeof(double));
    }
}

static double rounded(double value, double least, double most) {
    return value >= most ? most : value > least ? rint(value) : isnan(value) ? 0 : least;
}

#define STORE_AS(name, element, value)                                                             \
    case name:                                                                                     \
        for (size_t i = 0; i < count; i++) {                                                       \
            ((element *)to.data)[(first + i) * to.stride] = (element)(value);                      \
        }                                                                                          \
        break;
#define STORE(name, element, least, most) STORE_AS(name, element, rounded(values[i], least, most))

static void store(samples_t to, size_t first, size_t count, const double *values) {
    switch (to.type) {
        EACH_INTEGER(STORE)
        STORE_AS(PARRUN_F32, float, values[i])
        STORE_AS(PARRUN_F64, double, values[i])
    default:
        break;
    }
}

/* `size` is a constant where this is inlined. */
static inline void copy(samples_t to, samples_t from, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)to.data + i * to.stride * size, (char *)from.data + i * from.stride * size,
               size);
    }
}

void samples_convert(samples_t to, samples_t from, size_t count, double scale) {
    const size_t size = parrun_type_size(to.type);
    if (to.type != from.type || scale != 1) {
        double values[BLOCK];
        for (size_t first = 0; first < count; first += BLOCK) {
            const size_t part = count - first < BLOCK ? count - first : BLOCK;
            load(values, from, first, part, scale);
            store(to, first, part, values);
        }
    } else if (to.stride == 1 && from.stride == 1) {
        memcpy(to.data, from.data, count * size);
    } else if (size == 1) {
        copy(to, from, count, 1);
    } else {
        copy(to, from, count, size);
    }
}
