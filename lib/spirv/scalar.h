/* The vocabulary of simd/formulas.h, emitted as instructions on WIDTH-bit scalars. */
#ifndef PARRUN_SPIRV_SCALAR_H
#define PARRUN_SPIRV_SCALAR_H

#include "simd/width.h"
#include "spirv/builder.h"

/* Vulkan does not promise that Fma fuses. */
#define FUSES 0
#define FORMULA static __attribute__((unused))
#define FORMULA_UNROLL

/* A result in a module, or without one a constant that is declared when it is used. */
typedef struct operand {
    parrun_spirv *module;
    lane_word id_or_bits;
} operand;

typedef operand real, word, truth;

typedef enum operand_kind {
    REAL,
    WORD,
    TRUTH
} operand_kind;

FORMULA parrun_spirv_id type_of(parrun_spirv *module, operand_kind kind) {
    return kind == REAL   ? parrun_spirv_float(module, WIDTH)
           : kind == WORD ? parrun_spirv_uint(module, WIDTH)
                          : parrun_spirv_bool(module);
}

FORMULA parrun_spirv_id id_of(parrun_spirv *module, operand a, operand_kind kind) {
    if (a.module != NULL) {
        return (parrun_spirv_id)a.id_or_bits;
    }
    const uint32_t words[] = {(uint32_t)a.id_or_bits, (uint32_t)((uint64_t)a.id_or_bits >> 32)};
    return parrun_spirv_constant(module, SpvOpConstant, type_of(module, kind), words, WIDTH / 32);
}

FORMULA word pattern(lane_word bits) {
    return (word){NULL, bits};
}

FORMULA real number(double value) {
    return pattern(lane_bits(value));
}

FORMULA bool are_constants(operand a, operand b) {
    return a.module == NULL && b.module == NULL;
}

FORMULA lane_real constant_value(real a) {
    lane_real value;
    memcpy(&value, &a.id_or_bits, sizeof value);
    return value;
}

/* ---- Instructions, of whose operands at least one is no constant ---- */

FORMULA operand unary(SpvOp op, operand_kind result, operand a) {
    const parrun_spirv_id type = type_of(a.module, result);
    return (operand){a.module, PARRUN_SPIRV_VALUE(a.module, op, type, (uint32_t)a.id_or_bits)};
}

FORMULA operand binary(SpvOp op, operand_kind result, operand_kind operands, operand a, operand b) {
    parrun_spirv *module = a.module != NULL ? a.module : b.module;
    const parrun_spirv_id first = id_of(module, a, operands), second = id_of(module, b, operands);
    return (operand){module,
                     PARRUN_SPIRV_VALUE(module, op, type_of(module, result), first, second)};
}

FORMULA real extended(enum GLSLstd450 name, const real *operands, size_t count) {
    parrun_spirv *module = NULL;
    for (size_t i = 0; i < count && module == NULL; i++) {
        module = operands[i].module;
    }
    uint32_t words[5] = {module->glsl, name};
    for (size_t i = 0; i < count; i++) {
        words[2 + i] = id_of(module, operands[i], REAL);
    }
    return (real){
        module, parrun_spirv_value(module, SpvOpExtInst, type_of(module, REAL), words, 2 + count)};
}

FORMULA operand choose(operand_kind kind, truth condition, operand a, operand b) {
    parrun_spirv *module = condition.module;
    const parrun_spirv_id yes = id_of(module, a, kind), no = id_of(module, b, kind);
    return (operand){module, PARRUN_SPIRV_VALUE(module, SpvOpSelect, type_of(module, kind),
                                                (uint32_t)condition.id_or_bits, yes, no)};
}

/* ---- Truths ---- */

#define pick(condition, a, b) choose(REAL, condition, a, b)
#define pick_word(condition, a, b) choose(WORD, condition, a, b)
#define both(a, b) binary(SpvOpLogicalAnd, TRUTH, TRUTH, a, b)
#define either(a, b) binary(SpvOpLogicalOr, TRUTH, TRUTH, a, b)
#define differ(a, b) binary(SpvOpLogicalNotEqual, TRUTH, TRUTH, a, b)
#define opposite(a) unary(SpvOpLogicalNot, TRUTH, a)

/* ---- Words ---- */

#define word_subtract(a, b) binary(SpvOpISub, WORD, WORD, a, b)
#define word_multiply(a, b) binary(SpvOpIMul, WORD, WORD, a, b)
#define word_remainder(a, b) binary(SpvOpUMod, WORD, WORD, a, b)
#define word_less(a, b) binary(SpvOpULessThan, TRUTH, WORD, a, b)
#define same(a, b) binary(SpvOpIEqual, TRUTH, WORD, a, b)
#define bit_or(a, b) binary(SpvOpBitwiseOr, WORD, WORD, a, b)
#define bit_xor(a, b) binary(SpvOpBitwiseXor, WORD, WORD, a, b)
#define shift_left_by(a, count) binary(SpvOpShiftLeftLogical, WORD, WORD, a, count)
#define shift_right_by(a, count) binary(SpvOpShiftRightLogical, WORD, WORD, a, count)
#define shift_left(a, count) shift_left_by(a, pattern(count))
#define shift_right(a, count) shift_right_by(a, pattern(count))
#define real_of_count(a) unary(SpvOpConvertUToF, REAL, a)

FORMULA word word_add(word a, word b) {
    return are_constants(a, b) ? pattern(a.id_or_bits + b.id_or_bits)
                               : binary(SpvOpIAdd, WORD, WORD, a, b);
}

FORMULA word bit_and(word a, word b) {
    return are_constants(a, b) ? pattern(a.id_or_bits & b.id_or_bits)
                               : binary(SpvOpBitwiseAnd, WORD, WORD, a, b);
}

FORMULA word bits_of(real a) {
    return a.module != NULL ? unary(SpvOpBitcast, WORD, a) : a;
}

FORMULA real real_of(word a) {
    return a.module != NULL ? unary(SpvOpBitcast, REAL, a) : a;
}

/* ---- Reals ---- */

#define add(a, b) binary(SpvOpFAdd, REAL, REAL, a, b)
#define multiply(a, b) binary(SpvOpFMul, REAL, REAL, a, b)
#define rough_quotient(a, b) binary(SpvOpFDiv, REAL, REAL, a, b)
#define less(a, b) binary(SpvOpFOrdLessThan, TRUTH, REAL, a, b)
#define equal(a, b) binary(SpvOpFOrdEqual, TRUTH, REAL, a, b)
#define lesser(a, b) extended(GLSLstd450FMin, (const real[]){a, b}, 2)
#define greater(a, b) extended(GLSLstd450FMax, (const real[]){a, b}, 2)
#define round_down(a) extended(GLSLstd450Floor, (const real[]){a}, 1)
#define round_up(a) extended(GLSLstd450Ceil, (const real[]){a}, 1)

FORMULA real subtract(real a, real b) {
    return are_constants(a, b) ? number(constant_value(a) - constant_value(b))
                               : binary(SpvOpFSub, REAL, REAL, a, b);
}

/* The decoration stops a driver from regrouping a chain of these. */
FORMULA real mul_add(real a, real b, real c) {
    const real result = extended(GLSLstd450Fma, (const real[]){a, b, c}, 3);
    PARRUN_SPIRV_DECORATE(result.module, (uint32_t)result.id_or_bits, SpvDecorationNoContraction);
    return result;
}

/* Division over the whole range, with C's special cases. */
static real quotient(real a, real b);

/* ---- Special values. A driver may assume that floats have none, so these read the bits. ---- */

FORMULA word size_bits(real a) {
    return bit_and(bits_of(a), pattern(SIGN_BIT - 1));
}

#define magnitude(a) real_of(size_bits(a))
#define is_nan(a) word_less(pattern(INFINITY_BITS), size_bits(a))
#define is_finite(a) word_less(size_bits(a), pattern(INFINITY_BITS))
#define is_subnormal(a) word_less(size_bits(a), pattern(IMPLICIT_BIT))
#define is_zero(a) same(size_bits(a), pattern(0))
#define is_one(a) same(bits_of(a), number(1))
#define is_negative(a) word_less(pattern(SIGN_BIT - 1), bits_of(a))
#define is_smaller(a, b) word_less(bits_of(a), bits_of(b))

/* lavapipe's RoundEven is wrong in f64: it rounds 1.5 to 1. A sum that reaches FIRST_WHOLE has no
 * room for a fraction either. */
FORMULA real nearest(real a) {
    if (WIDTH == 32) {
        return extended(GLSLstd450RoundEven, &a, 1);
    }
    const word sign = bit_and(bits_of(a), pattern(SIGN_BIT));
    const real shift = real_of(bit_or(sign, number(FIRST_WHOLE)));
    return pick(word_less(size_bits(a), number(FIRST_WHOLE)), subtract(add(a, shift), shift), a);
}

/* ---- Variables, which carry values out of branches and loops ---- */

typedef struct variable {
    parrun_spirv *module;
    parrun_spirv_id id;
    operand_kind kind;
} variable;

FORMULA variable declare(parrun_spirv *module, operand_kind kind, operand first) {
    const parrun_spirv_id value = id_of(module, first, kind);
    return (variable){module, parrun_spirv_local(module, type_of(module, kind), value), kind};
}

FORMULA void assign(variable to, operand value) {
    parrun_spirv_store(to.module, to.id, id_of(to.module, value, to.kind));
}

FORMULA operand value_of(variable from) {
    return (operand){from.module,
                     parrun_spirv_load(from.module, type_of(from.module, from.kind), from.id)};
}

FORMULA parrun_spirv_branch begin_if(truth condition) {
    return parrun_spirv_if(condition.module, (parrun_spirv_id)condition.id_or_bits);
}

#endif
