/* Linear algebra. A matrix's scalars are in order of columns. */
#include "lower.h"

#include "numbers.h"

node *dot_product(program *kernel, nodes a, nodes b) {
    node *total = binary(kernel, OP_MULTIPLY, a.items[0], b.items[0]);
    for (uint32_t i = 1; i < a.count; i++) {
        total = binary(kernel, OP_ADD, total, binary(kernel, OP_MULTIPLY, a.items[i], b.items[i]));
    }
    return total;
}

static nodes transpose(nodes matrix, uint32_t rows) {
    nodes result = {0};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t i = row; i < matrix.count; i += rows) {
            APPEND(result, matrix.items[i]);
        }
    }
    return result;
}

/* `inner` is the number of columns of `a` and of rows of `b`. */
static nodes product(program *kernel, nodes a, nodes b, uint32_t inner) {
    const nodes rows = transpose(a, a.count / inner);
    nodes result = {0};
    for (uint32_t column = 0; column < b.count; column += inner) {
        for (uint32_t row = 0; row < rows.count; row += inner) {
            APPEND(result, dot_product(kernel, slice(rows, row, inner), slice(b, column, inner)));
        }
    }
    return result;
}

static node *cofactor(program *kernel, nodes matrix, uint32_t size, uint32_t column, uint32_t row) {
    nodes minor = {0};
    for (uint32_t i = 0; i < matrix.count; i++) {
        if (i / size != column && i % size != row) {
            APPEND(minor, matrix.items[i]);
        }
    }
    node *value = minor.count == 1 ? minor.items[0] : determinant(kernel, minor, size - 1);
    return (column + row) % 2 != 0 ? negate(kernel, value) : value;
}

node *determinant(program *kernel, nodes matrix, uint32_t size) {
    nodes cofactors = {0};
    for (uint32_t row = 0; row < size; row++) {
        APPEND(cofactors, cofactor(kernel, matrix, size, 0, row));
    }
    return dot_product(kernel, cofactors, matrix);
}

nodes inverse_matrix(program *kernel, nodes matrix, uint32_t size) {
    nodes cofactors = {0};
    for (uint32_t i = 0; i < matrix.count; i++) {
        APPEND(cofactors, cofactor(kernel, matrix, size, i / size, i % size));
    }
    node *divisor = dot_product(kernel, slice(cofactors, 0, size), matrix);
    node *scale = binary(kernel, OP_DIVIDE, float_constant(kernel, divisor->type, 1), divisor);
    return product(kernel, transpose(cofactors, size), single(scale), 1);
}

bool lower_matrix(lowering *pass, const instruction *at, nodes *result) {
    if (at->opcode != SpvOpTranspose &&
        (at->opcode < SpvOpVectorTimesMatrix || at->opcode > SpvOpDot)) {
        return false;
    }
    const nodes a = parts_of(pass, at->operands[0]);
    const uint32_t columns = type_of(pass, at->operands[0])->length;
    if (at->opcode == SpvOpTranspose) {
        *result = transpose(a, a.count / columns);
        return true;
    }
    /* A vector on the left is one row, except in an outer product. */
    *result = product(pass->kernel, a, parts_of(pass, at->operands[1]),
                      at->opcode == SpvOpOuterProduct ? 1 : columns);
    for (uint32_t i = 0; i < result->count; i++) {
        result->items[i] = narrow(pass->kernel, result->items[i], &pass->spirv->types[at->type]);
    }
    return true;
}
