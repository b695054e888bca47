/* The reference's arithmetic. */
#include "query/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NARROW = 1,
    WIDE = 2,
    UNSIGNED = 4,
    OTHER = 8
};

bool is_float_type(uint32_t type) {
    return type == PARRUN_F32 || type == PARRUN_F64;
}

bool is_negative_cell(cell value) {
    return value.type != PARRUN_U64 && (int64_t)value.bits < 0;
}

long double cell_number(cell value) {
    if (is_float_type(value.type)) {
        return value.real;
    }
    return is_negative_cell(value) ? (long double)(int64_t)value.bits : (long double)value.bits;
}

static bool is_single(unsigned inputs) {
    return (inputs & (NARROW | WIDE)) == NARROW;
}

static double as_real(cell value, bool single) {
    if (is_float_type(value.type)) {
        return single ? (float)value.real : value.real;
    }
    if (is_negative_cell(value)) {
        return single ? (float)(int64_t)value.bits : (double)(int64_t)value.bits;
    }
    return single ? (float)value.bits : (double)value.bits;
}

static cell real_cell(double value, unsigned inputs) {
    const bool single = is_single(inputs);
    return (cell){.type = single ? PARRUN_F32 : PARRUN_F64,
                  .real = single ? (float)value : value,
                  .inputs = (uint8_t)inputs};
}

static cell integer_cell(uint64_t bits, unsigned inputs) {
    const bool is_unsigned = (inputs & (UNSIGNED | OTHER)) == UNSIGNED;
    return (cell){
        .type = is_unsigned ? PARRUN_U64 : PARRUN_I64, .bits = bits, .inputs = (uint8_t)inputs};
}

static cell condition(bool holds, unsigned inputs) {
    return (cell){
        .type = PARRUN_U8, .bits = holds, .inputs = inputs & (NARROW | WIDE), .is_condition = true};
}

static bool is_true(cell value) {
    return is_float_type(value.type) ? value.real != 0 : value.bits != 0;
}

static bool is_below(cell a, cell b) {
    return is_negative_cell(a) != is_negative_cell(b) ? is_negative_cell(a) : a.bits < b.bits;
}

static uint64_t magnitude(cell value) {
    return is_negative_cell(value) ? -value.bits : value.bits;
}

#define IS(text) (strcmp(name, text) == 0)

static uint64_t integer_binary(const char *name, cell a, cell b) {
    const uint64_t sign = is_negative_cell(a) ? UINT64_MAX : 0;
    if (IS("%")) {
        return b.bits == 0 ? 0 : ((magnitude(a) % magnitude(b)) ^ sign) - sign;
    }
    if (IS("shl") || IS("shr")) {
        const uint64_t emptied = IS("shl") ? 0 : sign;
        return b.bits >= 64 ? emptied
               : IS("shl")  ? a.bits << b.bits
                            : ((a.bits ^ sign) >> b.bits) ^ sign;
    }
    if (IS("min") || IS("max")) {
        return is_below(a, b) == IS("min") ? a.bits : b.bits;
    }
    return IS("+")        ? a.bits + b.bits
           : IS("-")      ? a.bits - b.bits
           : IS("*")      ? a.bits * b.bits
           : IS("bitand") ? a.bits & b.bits
           : IS("bitor")  ? a.bits | b.bits
                          : a.bits ^ b.bits;
}

/* A double holds the exact f32 result so nearly that rounding it again changes nothing. */
static double real_binary(const char *name, double a, double b) {
    if (IS("min") || IS("max")) {
        return isnan(a) || isnan(b) ? NAN : (a < b) == IS("min") ? a : b;
    }
    return IS("+") ? a + b : IS("-") ? a - b : IS("*") ? a * b : fmod(a, b);
}

static bool compare(const char *name, cell a, cell b) {
    bool less = is_below(a, b);
    bool greater = is_below(b, a);
    bool equal = !less && !greater;
    if (is_float_type(a.type) || is_float_type(b.type)) {
        const double left = as_real(a, is_single(a.inputs | b.inputs));
        const double right = as_real(b, is_single(a.inputs | b.inputs));
        less = left < right;
        greater = left > right;
        equal = left == right;
    }
    return IS("!=") ? !equal
                    : (name[0] == '<' && less) || (name[0] == '>' && greater) ||
                          (name[1] == '=' && equal);
}

static cell binary(const char *name, cell a, cell b) {
    const unsigned inputs = a.inputs | b.inputs;
    cell result;
    if (IS("&&") || IS("||")) {
        const bool settling = IS("||");
        const bool is_settled =
            (!a.is_missing && is_true(a) == settling) || (!b.is_missing && is_true(b) == settling);
        result = condition(is_settled == settling, inputs);
        result.is_missing = !is_settled && (a.is_missing || b.is_missing);
        return result;
    }
    if (strchr("<>=!", name[0]) != NULL) {
        result = condition(compare(name, a, b), inputs);
    } else if (is_float_type(a.type) || is_float_type(b.type)) {
        const bool single = is_single(inputs);
        result = real_cell(real_binary(name, as_real(a, single), as_real(b, single)), inputs);
    } else {
        result = integer_cell(integer_binary(name, a, b), inputs);
    }
    result.is_missing = a.is_missing || b.is_missing;
    return result;
}

static cell unary(const char *name, cell a) {
    cell result;
    if (IS("isnan")) {
        return condition(a.is_missing || (is_float_type(a.type) && isnan(a.real)), a.inputs);
    }
    if (IS("!")) {
        result = condition(!is_true(a), a.inputs);
    } else if (is_float_type(a.type)) {
        result = real_cell(IS("-")       ? -a.real
                           : IS("abs")   ? fabs(a.real)
                           : IS("floor") ? floor(a.real)
                           : IS("ceil")  ? ceil(a.real)
                                         : rint(a.real),
                           a.inputs);
    } else {
        result = integer_cell(IS("-")     ? -a.bits
                              : IS("~")   ? ~a.bits
                              : IS("abs") ? magnitude(a)
                                          : a.bits,
                              a.inputs);
    }
    result.is_missing = a.is_missing;
    return result;
}

static cell choose(cell test, cell a, cell b) {
    unsigned inputs = a.inputs | b.inputs;
    inputs = inputs != 0 ? inputs : test.inputs & (NARROW | WIDE);
    const cell chosen = is_true(test) ? a : b;
    cell result = integer_cell(chosen.bits, inputs);
    if (is_float_type(a.type) || is_float_type(b.type)) {
        result = real_cell(as_real(chosen, is_single(inputs)), inputs);
    } else if (a.is_condition && b.is_condition) {
        result = condition(is_true(chosen), inputs);
    }
    result.is_missing = test.is_missing || chosen.is_missing;
    return result;
}

static cell leaf(const char *name, const table *data, size_t row) {
    if (IS("i")) {
        return integer_cell(row, WIDE);
    }
    if (name[0] >= 'a') {
        cell value = data->columns[IS("x") ? 0 : name[0] - 'a'][row];
        const bool is_narrow = value.type <= PARRUN_I16 || value.type == PARRUN_F32;
        value.inputs = (is_narrow ? NARROW : WIDE) | (value.type == PARRUN_U64 ? UNSIGNED : OTHER);
        value.is_condition = false;
        return value;
    }
    if (strchr(name, '.') != NULL) {
        return real_cell(strtod(name, NULL), 0);
    }
    const uint64_t bits = strtoull(name, NULL, 10);
    return (cell){.type = bits > INT64_MAX ? PARRUN_U64 : PARRUN_I64, .bits = bits};
}

cell evaluate(const expression *self, const table *data, size_t row) {
    cell operands[3];
    size_t count = 0;
    for (; count < 3 && self->operands[count] != NULL; count++) {
        operands[count] = evaluate(self->operands[count], data, row);
    }
    cell result = count == 0   ? leaf(self->name, data, row)
                  : count == 1 ? unary(self->name, operands[0])
                  : count == 2 ? binary(self->name, operands[0], operands[1])
                               : choose(operands[0], operands[1], operands[2]);
    result.is_missing |= data->has_missing && is_float_type(result.type) && isnan(result.real);
    return result;
}

cell cell_cast(cell value, uint32_t type, bool has_missing) {
    cell result = {.type = (uint8_t)type, .is_missing = value.is_missing};
    if (is_float_type(type)) {
        result.real = as_real(value, type == PARRUN_F32);
        return result;
    }
    const bool is_signed = type % 2 == 0;
    const int bits = 8 * (int)parrun_type_size((parrun_type)type) - is_signed;
    const cell most = {.type = PARRUN_U64, .bits = UINT64_MAX >> (64 - bits)};
    const cell least = {.type = PARRUN_I64, .bits = is_signed ? ~most.bits : 0};
    if (!is_float_type(value.type)) {
        result.bits = is_below(value, least)  ? least.bits
                      : is_below(most, value) ? most.bits
                                              : value.bits;
        return result;
    }
    const double whole = rint(value.real);
    result.is_missing |= has_missing && isnan(whole);
    result.bits = isnan(whole)                           ? 0
                  : whole >= ldexp(1, bits)              ? most.bits
                  : whole <= (double)(int64_t)least.bits ? least.bits
                  : whole < 0                            ? (uint64_t)(int64_t)whole
                                                         : (uint64_t)whole;
    return result;
}
