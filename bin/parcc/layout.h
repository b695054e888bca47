/* SPIR-V types, and where their parts lie in memory.
 *
 * Buffers and push constants have an explicit layout, which decorations give. Other memory has a
 * natural one of our own, in which no scalar is narrower than 4 bytes. */
#ifndef PARCC_LAYOUT_H
#define PARCC_LAYOUT_H

#include "module.h"

/* The most scalars in a value that is loaded, stored or computed whole. */
#define MOST_PARTS 65536U

typedef struct type_info {
    SpvOp kind;
    uint32_t length; /* members, columns, components or elements; 0 for a runtime array */
    /* These three describe the scalars of a scalar, a vector, a matrix or an array of them. */
    uint32_t bits; /* 32 for bool */
    bool is_float;
    bool is_signed;
    uint64_t parts; /* the scalars in all */
    uint64_t natural_bytes;
    uint32_t natural_alignment;
    uint64_t std430_bytes;
    uint32_t std430_alignment;
} type_info;

/* An object of some type at some offset. */
typedef struct place {
    uint32_t type;
    uint64_t offset;
    bool is_explicit;
    bool row_major;
    uint32_t matrix_stride;
} place;

typedef struct places {
    ARRAY_OF(place);
} places;

void measure_types(module *spirv);
bool is_scalar(const type_info *type);
uint32_t element_type(const module *spirv, uint32_t type, uint32_t index);

/* The bytes from one element of a vector, a matrix or an array to the next. */
uint64_t element_stride(const module *spirv, place whole);
place element_place(const module *spirv, place whole, uint32_t index);
uint32_t scalar_bytes(const module *spirv, place scalar);

/* The offset after the last byte. A runtime array counts as empty. */
uint64_t end_of(const module *spirv, place whole);

/* The scalars, in order. */
places scalars_of(const module *spirv, place whole);

#endif
