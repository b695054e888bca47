#include "formats/element.h"

#include <string.h>

static void convert_bools(void *elements, size_t count) {
    uint8_t *bytes = elements;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = bytes[i] != 0;
    }
}

static uint32_t single_of_half(uint32_t half) {
    uint32_t magnitude = half & 0x7FFF;
    uint32_t bits = (magnitude << 13) + (magnitude >= 0x7C00 ? 224U << 23 : 112U << 23);
    if (magnitude < 0x400) {
        float subnormal = (float)magnitude * 0x1p-24F;
        memcpy(&bits, &subnormal, sizeof bits);
    }
    return (half & 0x8000) << 16 | bits;
}

static void convert_halves(void *elements, size_t count) {
    char *bytes = elements;
    for (size_t i = count; i-- > 0;) {
        uint16_t half;
        memcpy(&half, bytes + i * sizeof half, sizeof half);
        uint32_t single = single_of_half(half);
        memcpy(bytes + i * sizeof single, &single, sizeof single);
    }
}

const element_kind_t element_kinds[] = {
    {"u8", "u1", 1, PARRUN_U8, NULL},
    {"i8", "i1", 1, PARRUN_I8, NULL},
    {"u16", "u2", 2, PARRUN_U16, NULL},
    {"i16", "i2", 2, PARRUN_I16, NULL},
    {"u32", "u4", 4, PARRUN_U32, NULL},
    {"i32", "i4", 4, PARRUN_I32, NULL},
    {"u64", "u8", 8, PARRUN_U64, NULL},
    {"i64", "i8", 8, PARRUN_I64, NULL},
    {"f32", "f4", 4, PARRUN_F32, NULL},
    {"f64", "f8", 8, PARRUN_F64, NULL},
    {"c64", "c8", 8, PARRUN_C64, NULL},
    {"c128", "c16", 16, PARRUN_C128, NULL},
    {"f16", "f2", 2, PARRUN_F32, convert_halves},
    {"bool", "b1", 1, PARRUN_U8, convert_bools},
    {.name = NULL},
};

const element_kind_t *element_kind_named(const char *name) {
    for (const element_kind_t *kind = element_kinds; kind->name != NULL; kind++) {
        if (strcmp(kind->name, name) == 0) {
            return kind;
        }
    }
    return NULL;
}

static void swap_words(void *words, size_t size, size_t count) {
    uint16_t *shorts = words;
    uint32_t *middles = words;
    uint64_t *longs = words;
    for (size_t i = 0; size == sizeof *shorts && i < count; i++) {
        shorts[i] = __builtin_bswap16(shorts[i]);
    }
    for (size_t i = 0; size == sizeof *middles && i < count; i++) {
        middles[i] = __builtin_bswap32(middles[i]);
    }
    for (size_t i = 0; size == sizeof *longs && i < count; i++) {
        longs[i] = __builtin_bswap64(longs[i]);
    }
}

void elements_decode(const element_kind_t *kind, bool is_swapped, void *elements, size_t count) {
    if (is_swapped) {
        size_t parts = kind->type == PARRUN_C64 || kind->type == PARRUN_C128 ? 2 : 1;
        swap_words(elements, kind->size / parts, count * parts);
    }
    if (kind->convert != NULL) {
        kind->convert(elements, count);
    }
}
