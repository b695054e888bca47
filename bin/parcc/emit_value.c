/* Statements, types and the expressions for values. */
#include "emit.h"

#include "identifier.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#define LINE_WIDTH 100

/* Statements from one line of the shader share lines of C, each of which says where it is from. */
static void begin_statement(emitter *writer) {
    const source_line line = writer->line;
    const bool new_file =
        writer->written_line.file == NULL || strcmp(line.file, writer->written_line.file) != 0;
    if (line.number != 0 && line.number == writer->written_line.number && !new_file &&
        writer->column < LINE_WIDTH) {
        fputc(' ', writer->out);
        return;
    }
    fputc('\n', writer->out);
    if (line.number != 0 && new_file) {
        const size_t common = starts_with(line.file, writer->folder) ? strlen(writer->folder) : 0;
        fprintf(writer->out, "#line %u %s\n", line.number, quoted(line.file + common));
    } else if (line.number != 0) {
        fprintf(writer->out, "#line %u\n", line.number);
    }
    writer->written_line = line.number != 0 ? line : (source_line){NULL, 0};
    writer->column = 0;
}

void put(emitter *writer, const char *text, ...) {
    if (writer->out != NULL) {
        va_list arguments;
        begin_statement(writer);
        va_start(arguments, text);
        writer->column += (size_t)vfprintf(writer->out, text, arguments);
        va_end(arguments);
    }
}

const char *type_suffix(value_type type) {
    return (const char *[]){"u32", "u64", "f32", "f64"}[type];
}

const char *scalar_type(value_type type) {
    return (const char *[]){"uint32_t", "uint64_t", "float", "double"}[type];
}

const char *vector_type(const emitter *writer, value_type type) {
    return format("%s%s", writer->prefix, type_suffix(type));
}

const char *declared_type(const emitter *writer, const node *value) {
    return value->shape == VARYING ? vector_type(writer, value->type) : scalar_type(value->type);
}

static const char *literal(const node *value) {
    const uint32_t narrow = (uint32_t)value->bits;
    const char *bits = format("%" PRIu64 "%s", value->bits, is_wide(value->type) ? "ULL" : "U");
    float single = 0;
    double number = 0;
    if (!is_float(value->type)) {
        return value->type == U64 ? format("(uint64_t)%s", bits) : bits;
    }
    memcpy(&single, &narrow, sizeof single);
    memcpy(&number, &value->bits, sizeof number);
    number = value->type == F32 ? single : number;
    if (!isfinite(number)) {
        return format("pk_as_%s(%s)", type_suffix(value->type), bits);
    }
    return format(signbit(number) ? "(%a%s)" : "%a%s", number, value->type == F32 ? "F" : "");
}

const char *name_of_value(const node *value) {
    EXPECT_VALID(value != NULL);
    if (value->list == NULL && value->shape == VARYING) {
        return format("v%u_%u", value->id, value->writings);
    }
    return value->op == OP_CONSTANT ? literal(value) : format("v%u", value->id);
}

const char *in_first_lane(const node *value) {
    return value->shape != LINEAR
               ? name_of_value(value)
               : format("v%u + (uint32_t)i * %uU", value->id, (uint32_t)value->stride);
}

const char *as_vector(emitter *writer, node *value) {
    if (value->shape == UNIFORM) {
        return format("%ssplat_%s(%s)", writer->prefix, type_suffix(value->type),
                      name_of_value(value));
    }
    if (value->shape == LINEAR) {
        return format("%slinear(%s, %uU)", writer->prefix, in_first_lane(value),
                      (uint32_t)value->stride);
    }
    if (value->list == NULL &&
        (value->written_in == NULL || !encloses(value->written_in, writer->here))) {
        emit_value(writer, value);
        value->written_in = writer->here;
    }
    return name_of_value(value);
}

const char *mask_or_all(const emitter *writer) {
    return writer->mask != NULL ? writer->mask : format("%ssplat_u32(~0U)", writer->prefix);
}

/* In these patterns $0 to $2 are the operands and $P is the prefix. $R is the result's type, $r
 * its suffix and $S the first operand's signed type; $c is that operand as a scalar. A scalar with
 * no pattern is a lane of the vector. */
static const struct {
    const char *scalar;
    const char *vector;
} patterns[] = {
    [OP_LANE] = {NULL, "$Plinear(0, 1)"},
    [OP_ADD] = {"$0 + $1", "$0 + $1"},
    [OP_SUBTRACT] = {"$0 - $1", "$0 - $1"},
    [OP_MULTIPLY] = {"$0 * $1", "$0 * $1"},
    [OP_DIVIDE] = {"$0 / $1", "$0 / $1"},
    [OP_DIVIDE_SIGNED] = {"pk_divide_signed($0, $1)", "($R)(($S)$0 / ($S)$1)"},
    [OP_AND] = {"$0 & $1", "$0 & $1"},
    [OP_OR] = {"$0 | $1", "$0 | $1"},
    [OP_XOR] = {"$0 ^ $1", "$0 ^ $1"},
    [OP_SHIFT_LEFT] = {"$0 << $1", "$0 << $1"},
    [OP_SHIFT_RIGHT] = {"$0 >> $1", "$0 >> $1"},
    [OP_SHIFT_RIGHT_SIGNED] = {"($R)(($S)$0 >> $1)", "($R)(($S)$0 >> ($S)$1)"},
    [OP_EQUAL] = {"-($R)($0 == $1)", "__builtin_convertvector($0 == $1, $R)"},
    [OP_LESS] = {"-($R)($0 < $1)", "__builtin_convertvector($0 < $1, $R)"},
    [OP_LESS_SIGNED] = {"-($R)(($S)$0 < ($S)$1)", "__builtin_convertvector(($S)$0 < ($S)$1, $R)"},
    [OP_LESS_EQUAL] = {"-($R)($0 <= $1)", "__builtin_convertvector($0 <= $1, $R)"},
    [OP_MIN] = {"pk_min_$r($0, $1)", "$Pmin_$r($0, $1)"},
    [OP_MAX] = {"pk_max_$r($0, $1)", "$Pmax_$r($0, $1)"},
    [OP_MIN_SIGNED] = {"($S)$0 < ($S)$1 ? $0 : $1", "$Pmin_i32($0, $1)"},
    [OP_MAX_SIGNED] = {"($S)$0 > ($S)$1 ? $0 : $1", "$Pmax_i32($0, $1)"},
    [OP_SELECT] = {"$0 ? $1 : $2", "$Pselect_$r($0, $1, $2)"},
    [OP_BITCAST] = {"pk_as_$r($0)", "($R)$0"},
    [OP_CONVERT] = {"($R)$0", "__builtin_convertvector($0, $R)"},
    [OP_CONVERT_SIGNED] = {"($R)($S)$0", "__builtin_convertvector(($S)$0, $R)"},
    [OP_TRUNCATE] = {NULL, "$Ptruncate_$r($0)"},
    [OP_TRUNCATE_SIGNED] = {NULL, "$Ptruncate_signed_$r($0)"},
    [OP_TO_HALF] = {NULL, "$Pto_half($0)"},
    [OP_FROM_HALF] = {NULL, "$Pfrom_half($0)"},
    [OP_COUNT_BITS] = {"($R)__builtin_popcount($0)", "$Pcount_bits($0)"},
    [OP_SQRT] = {NULL, "$Psqrt_$r($0)"},
    [OP_FMA] = {NULL, "$Pfma_$r($0, $1, $2)"},
    [OP_ROUND] = {NULL, "$Pround_$r($0)"},
    [OP_FLOOR] = {NULL, "$Pfloor_$r($0)"},
    [OP_EXP] = {NULL, "$Pexp($0)"},
    [OP_EXP2] = {NULL, "$Pexp2($0)"},
    [OP_EXPM1] = {NULL, "$Pexpm1($0)"},
    [OP_LOG] = {NULL, "$Plog($0)"},
    [OP_LOG2] = {NULL, "$Plog2($0)"},
    [OP_POW] = {NULL, "$Ppow($0, $1)"},
    [OP_SIN] = {NULL, "$Pturned_sine($0, 0)"},
    [OP_COS] = {NULL, "$Pturned_sine($0, 1)"},
    [OP_ATAN2] = {NULL, "$Patan2($0, $1)"},
    [OP_SHUFFLE] = {NULL, "$Pshuffle($0, $1)"}};

static const char *expand(emitter *writer, const char *pattern, node *value, bool vectors) {
    const int width = value->operands[0] != NULL && is_wide(value->operands[0]->type) ? 64 : 32;
    const char *text = "";
    for (const char *mark; (mark = strchr(pattern, '$')) != NULL; pattern = mark + 2) {
        const char *part = writer->prefix;
        if (mark[1] >= '0' && mark[1] <= '2') {
            node *operand = value->operands[mark[1] - '0'];
            part = vectors ? as_vector(writer, operand) : name_of_value(operand);
        } else if (mark[1] == 'c') {
            part = name_of_value(value->operands[0]);
        } else if (mark[1] == 'R') {
            part = vectors ? vector_type(writer, value->type) : scalar_type(value->type);
        } else if (mark[1] == 'r') {
            part = type_suffix(value->type);
        } else if (mark[1] == 'S') {
            part = vectors ? format("%si%d", writer->prefix, width) : format("int%d_t", width);
        }
        text = format("%s%.*s%s", text, (int)(mark - pattern), pattern, part);
    }
    return format("%s%s", text, pattern);
}

static const char *vector_pattern(const node *value) {
    const bool divides = value->op == OP_DIVIDE || value->op == OP_DIVIDE_SIGNED;
    if (divides && value->type == U32 && value->operands[1]->op != OP_CONSTANT) {
        return value->op == OP_DIVIDE ? "$Pdivide($0, $1)" : "$Pdivide_signed($0, $1)";
    }
    if (value->op == OP_SELECT && value->operands[0]->shape == UNIFORM) {
        return "$c ? $1 : $2";
    }
    return patterns[value->op].vector;
}

static const char *expression(emitter *writer, node *value) {
    const unsigned number = (unsigned)value->bits;
    switch (value->op) {
    case OP_POSITION:
        return format("%c", "xyz"[number]);
    case OP_GROUP_ID:
        return number == 0 ? "group" : format("row.id[%u]", number);
    case OP_GROUP_COUNT:
        return format("groups[%u]", number);
    case OP_SAVED:
        return format("s%u", number);
    case OP_LIMIT:
        return format("pk_fit(b%u_size, %" PRIu64 "U, %" PRIu64 "U)", value->address.memory->id,
                      value->bits, value->address.scale);
    case OP_ACTIVE:
        return mask_or_all(writer);
    case OP_BALLOT:
        return format("%sbits(%s & %s)", writer->prefix, as_vector(writer, value->operands[0]),
                      mask_or_all(writer));
    case OP_LOAD:
        return load_expression(writer, value);
    default:
        break;
    }
    if (value->shape != VARYING && patterns[value->op].scalar != NULL) {
        return expand(writer, patterns[value->op].scalar, value, false);
    }
    return format("%s%s", expand(writer, vector_pattern(value), value, true),
                  value->shape != VARYING ? "[0]" : "");
}

void emit_value(emitter *writer, node *value) {
    const char *text = expression(writer, value);
    value->writings++;
    put(writer, "const %s %s = %s;", declared_type(writer, value), name_of_value(value), text);
}

void forget_writings(const program *kernel) {
    for (uint32_t i = 0; i < kernel->floating.count; i++) {
        kernel->floating.items[i]->written_in = NULL;
    }
}
