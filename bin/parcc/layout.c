#include "layout.h"

/* Sizes stop growing here, far above any limit, so that they never wrap round. */
#define HUGE_SIZE (UINT64_C(1) << 31)

bool is_scalar(const type_info *type) {
    return type->kind == SpvOpTypeBool || type->kind == SpvOpTypeInt ||
           type->kind == SpvOpTypeFloat;
}

uint32_t element_type(const module *spirv, uint32_t type, uint32_t index) {
    const instruction *at = spirv->definitions[type];
    return at->operands[at->opcode == SpvOpTypeStruct ? index : 0];
}

static type_info measure_scalar(const instruction *at) {
    const uint32_t bits = at->opcode == SpvOpTypeBool ? 32 : at->operands[0];
    const uint32_t natural = bits > 32 ? 8 : 4;
    return (type_info){.bits = bits,
                       .is_float = at->opcode == SpvOpTypeFloat,
                       .is_signed = at->opcode == SpvOpTypeInt && at->operands[1] != 0,
                       .parts = 1,
                       .natural_bytes = natural,
                       .natural_alignment = natural,
                       .std430_bytes = bits / 8,
                       .std430_alignment = bits / 8};
}

static type_info measure_sequence(const module *spirv, const instruction *at, uint32_t length) {
    type_info type = spirv->types[at->operands[0]];
    const uint64_t stride = round_up(type.std430_bytes, larger(type.std430_alignment, 1));
    type.length = length;
    type.parts = smaller(type.parts * length, HUGE_SIZE);
    type.natural_bytes = smaller(type.natural_bytes * length, HUGE_SIZE);
    type.std430_bytes = smaller(stride * length, HUGE_SIZE);
    if (at->opcode == SpvOpTypeVector) {
        type.std430_alignment *= length == 3 ? 4 : length;
    }
    return type;
}

static type_info measure_struct(const module *spirv, const instruction *at) {
    type_info type = {.length = at->count, .natural_alignment = 4, .std430_alignment = 1};
    for (uint32_t i = 0; i < at->count; i++) {
        const type_info *member = &spirv->types[at->operands[i]];
        type.parts = smaller(type.parts + member->parts, HUGE_SIZE);
        type.natural_bytes = round_up(type.natural_bytes, larger(member->natural_alignment, 4)) +
                             member->natural_bytes;
        type.std430_bytes =
            round_up(type.std430_bytes, larger(member->std430_alignment, 1)) + member->std430_bytes;
        type.natural_alignment =
            (uint32_t)larger(type.natural_alignment, member->natural_alignment);
        type.std430_alignment = (uint32_t)larger(type.std430_alignment, member->std430_alignment);
    }
    type.natural_bytes = smaller(round_up(type.natural_bytes, type.natural_alignment), HUGE_SIZE);
    type.std430_bytes = smaller(round_up(type.std430_bytes, type.std430_alignment), HUGE_SIZE);
    return type;
}

static type_info measure(const module *spirv, const instruction *at) {
    switch (at->opcode) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return measure_scalar(at);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return measure_sequence(spirv, at, at->operands[1]);
    case SpvOpTypeArray:
        return measure_sequence(spirv, at, required_constant(spirv, at->operands[1]));
    case SpvOpTypeRuntimeArray:
        return measure_sequence(spirv, at, 0);
    case SpvOpTypeStruct:
        return measure_struct(spirv, at);
    default:
        return (type_info){0};
    }
}

void measure_types(module *spirv) {
    spirv->types = NEW_ARRAY(type_info, spirv->bound);
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        spirv->types[at->result] = measure(spirv, at);
        spirv->types[at->result].kind = at->opcode;
    }
}

uint64_t element_stride(const module *spirv, place whole) {
    const type_info *type = &spirv->types[whole.type];
    if (!whole.is_explicit) {
        return spirv->types[element_type(spirv, whole.type, 0)].natural_bytes;
    }
    if (type->kind == SpvOpTypeVector || type->kind == SpvOpTypeMatrix) {
        const bool crosses_lines = whole.row_major == (type->kind == SpvOpTypeVector);
        return crosses_lines ? whole.matrix_stride : type->bits / 8;
    }
    return decoration_or_zero(spirv, whole.type, WHOLE, SpvDecorationArrayStride);
}

static uint64_t natural_offset(const module *spirv, uint32_t type, uint32_t member) {
    uint64_t offset = 0;
    for (uint32_t i = 0; i <= member; i++) {
        const type_info *info = &spirv->types[element_type(spirv, type, i)];
        offset = round_up(offset, larger(info->natural_alignment, 4));
        offset += i < member ? info->natural_bytes : 0;
    }
    return offset;
}

place element_place(const module *spirv, place whole, uint32_t index) {
    place part = whole;
    part.type = element_type(spirv, whole.type, index);
    if (spirv->types[whole.type].kind != SpvOpTypeStruct) {
        part.offset = smaller(part.offset + index * element_stride(spirv, whole), INT64_MAX / 2);
    } else if (!whole.is_explicit) {
        part.offset += natural_offset(spirv, whole.type, index);
    } else {
        part.offset += decoration_or_zero(spirv, whole.type, index, SpvDecorationOffset);
        part.matrix_stride =
            decoration_or_zero(spirv, whole.type, index, SpvDecorationMatrixStride);
        part.row_major = part.matrix_stride != 0 &&
                         decoration(spirv, whole.type, index, SpvDecorationRowMajor) != NULL;
    }
    return part;
}

uint32_t scalar_bytes(const module *spirv, place scalar) {
    const type_info *type = &spirv->types[scalar.type];
    return scalar.is_explicit ? type->bits / 8 : (uint32_t)type->natural_bytes;
}

uint64_t end_of(const module *spirv, place whole) {
    const type_info *type = &spirv->types[whole.type];
    uint64_t end = whole.offset + (is_scalar(type) ? scalar_bytes(spirv, whole) : 0);
    const bool any_may_be_last = type->kind == SpvOpTypeStruct || type->length == 0;
    for (uint32_t i = any_may_be_last ? 0 : type->length - 1; i < type->length; i++) {
        end = larger(end, end_of(spirv, element_place(spirv, whole, i)));
    }
    return end;
}

static void collect_scalars(const module *spirv, place whole, places *scalars) {
    const type_info *type = &spirv->types[whole.type];
    if (is_scalar(type)) {
        APPEND(*scalars, whole);
    }
    for (uint32_t i = 0; i < type->length && type->parts > 0; i++) {
        collect_scalars(spirv, element_place(spirv, whole, i), scalars);
    }
}

places scalars_of(const module *spirv, place whole) {
    places scalars = {0};
    collect_scalars(spirv, whole, &scalars);
    return scalars;
}
