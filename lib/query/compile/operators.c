#include "query/compile/operators.h"

#include <math.h>

static bool are_integers(const parrun_value *a, const parrun_value *b) {
    return parrun_is_integer(a->type) && parrun_is_integer(b->type);
}

static parrun_node_id both_present(parrun_graph *graph, const parrun_value *a,
                                   const parrun_value *b) {
    const parrun_node_id first = parrun_value_presence(graph, a);
    return parrun_graph_both(graph, first, parrun_value_presence(graph, b));
}

static parrun_node_id real_binary(parrun_graph *graph, parrun_opcode opcode, const parrun_value *a,
                                  const parrun_value *b) {
    const parrun_lane lane = parrun_float_lane(a->origin | b->origin);
    const parrun_node_id left = parrun_value_real(graph, a, lane);
    return parrun_graph_binary(graph, opcode, left, parrun_value_real(graph, b, lane));
}

/* Makes a float missing where `present` is false. */
static parrun_node_id keep_where(parrun_graph *graph, parrun_node_id present, parrun_node_id real) {
    const parrun_lane lane = parrun_lane_of(graph, real);
    return present == 0
               ? real
               : parrun_graph_select(graph, present, real, parrun_graph_real(graph, lane, NAN));
}

static parrun_value arithmetic(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    if (parrun_is_complex(in[0].type) || parrun_is_complex(in[1].type)) {
        return parrun_complex_binary(graph, opcode, &in[0], &in[1]);
    }
    if (are_integers(&in[0], &in[1]) && opcode != PARRUN_OP_DIVIDE && opcode != PARRUN_OP_ATAN2) {
        return parrun_integer_binary(graph, opcode, &in[0], &in[1]);
    }
    return parrun_real_value(graph, real_binary(graph, opcode, &in[0], &in[1]),
                             in[0].origin | in[1].origin);
}

static parrun_value power(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    const uint32_t origin = in[0].origin | in[1].origin;
    const parrun_lane lane = parrun_float_lane(origin);
    const parrun_node_id base = parrun_value_real(graph, &in[0], lane);
    const parrun_node_id exponent = parrun_value_real(graph, &in[1], lane);
    if (parrun_graph_equals(graph, exponent, 2)) {
        return parrun_real_value(graph, parrun_graph_binary(graph, PARRUN_OP_MULTIPLY, base, base),
                                 origin);
    }
    /* pow(NaN, 0) is 1, but a missing cell stays missing. */
    const parrun_node_id result = parrun_graph_binary(graph, opcode, base, exponent);
    return parrun_real_value(graph, keep_where(graph, both_present(graph, &in[0], &in[1]), result),
                             origin);
}

static parrun_value clamp(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    const parrun_value raised[] = {arithmetic(graph, PARRUN_OP_MAX, in), in[2]};
    return arithmetic(graph, opcode, raised);
}

static parrun_value function(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    const parrun_node_id real = parrun_value_real(graph, in, parrun_float_lane(in->origin));
    return parrun_real_value(graph, parrun_graph_unary(graph, opcode, real), in->origin);
}

/* Leaves the value as it is, but in the type of arithmetic. */
static parrun_value promote(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    (void)opcode;
    return parrun_is_integer(in->type) ? parrun_integer_binary(graph, PARRUN_OP_MAX, in, in) : *in;
}

static parrun_value rounding(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    return (parrun_is_integer(in->type) ? promote : function)(graph, opcode, in);
}

static parrun_value negate(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    if (parrun_is_integer(in->type)) {
        const parrun_value zero = parrun_integer_literal(graph, 0, false);
        return parrun_integer_binary(graph, PARRUN_OP_SUBTRACT, &zero, in);
    }
    parrun_value result = *in;
    result.node = parrun_graph_unary(graph, opcode, in->node);
    result.imaginary = in->imaginary != 0 ? parrun_graph_unary(graph, opcode, in->imaginary) : 0;
    return result;
}

static parrun_value complement(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    const parrun_value ones = parrun_integer_literal(graph, UINT64_MAX, true);
    return parrun_integer_binary(graph, opcode, &ones, in);
}

static parrun_value absolute(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    if (parrun_is_complex(in->type)) {
        return parrun_real_value(graph, parrun_complex_abs(graph, in), in->origin);
    }
    return parrun_is_integer(in->type) ? parrun_integer_abs(graph, in)
                                       : function(graph, opcode, in);
}

static parrun_value real_part(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    return parrun_is_integer(in->type) ? promote(graph, opcode, in)
                                       : parrun_real_value(graph, in->node, in->origin);
}

static parrun_value imaginary_part(parrun_graph *graph, parrun_opcode opcode,
                                   const parrun_value *in) {
    (void)opcode;
    if (parrun_is_complex(in->type)) {
        return parrun_real_value(graph, in->imaginary, in->origin);
    }
    const parrun_node_id zero = parrun_graph_real(graph, parrun_float_lane(in->origin), 0);
    return parrun_real_value(graph, keep_where(graph, parrun_value_presence(graph, in), zero),
                             in->origin);
}

static parrun_value angle(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    const parrun_value imaginary = imaginary_part(graph, opcode, in);
    const parrun_value parts[] = {imaginary, real_part(graph, opcode, in)};
    return arithmetic(graph, opcode, parts);
}

static parrun_value is_nan(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    parrun_node_id result = parrun_graph_truth(graph, false);
    if (in->present != 0) {
        result = parrun_graph_unary(graph, PARRUN_OP_NOT, in->present);
    } else if (parrun_lane_is_float(parrun_type_lane(in->type))) {
        result = parrun_graph_binary(graph, opcode, in->node, in->node);
    }
    return parrun_condition_value(result, 0, in->origin);
}

static bool are_alike(parrun_graph *graph, const parrun_value *a, const parrun_value *b) {
    if ((a->type == PARRUN_TEXT) != (b->type == PARRUN_TEXT)) {
        parrun_blame(graph->verdict, PARRUN_MISTAKE_TYPE, graph->phrase,
                     "'%.*s' has text on one side and a number on the other",
                     PARRUN_SHOWN(graph->phrase));
    }
    return graph->verdict->status == PARRUN_OK;
}

static parrun_value compare(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    parrun_node_id result = 0;
    if (are_integers(&in[0], &in[1])) {
        result = parrun_integer_compare(graph, opcode, &in[0], &in[1]);
    } else if (are_alike(graph, &in[0], &in[1]) && in[0].type == PARRUN_TEXT) {
        result = parrun_graph_binary(graph, opcode, in[0].node, in[1].node);
    } else {
        result = real_binary(graph, opcode, &in[0], &in[1]);
    }
    return parrun_condition_value(result, both_present(graph, &in[0], &in[1]),
                                  in[0].origin | in[1].origin);
}

static parrun_value compare_back(parrun_graph *graph, parrun_opcode opcode,
                                 const parrun_value *in) {
    return compare(graph, opcode, (parrun_value[]){in[1], in[0]});
}

static parrun_value logical_not(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    const parrun_node_id result = parrun_graph_unary(graph, opcode, parrun_value_truth(graph, in));
    return parrun_condition_value(result, parrun_value_presence(graph, in), in->origin);
}

/* Where an operand alone settles an && or an ||. */
static parrun_node_id settles(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    parrun_node_id truth = parrun_value_truth(graph, in);
    truth = opcode == PARRUN_OP_OR ? truth : parrun_graph_unary(graph, PARRUN_OP_NOT, truth);
    return parrun_graph_both(graph, truth, parrun_value_presence(graph, in));
}

/* A missing operand makes the result missing only where the other does not settle it. */
static parrun_value logical(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    parrun_node_id present = both_present(graph, &in[0], &in[1]);
    for (int side = 0; side < 2 && present != 0; side++) {
        present =
            parrun_graph_binary(graph, PARRUN_OP_OR, present, settles(graph, opcode, &in[side]));
    }
    const parrun_node_id left = parrun_value_truth(graph, &in[0]);
    const parrun_node_id result =
        parrun_graph_binary(graph, opcode, left, parrun_value_truth(graph, &in[1]));
    return parrun_condition_value(result, present, in[0].origin | in[1].origin);
}

static parrun_node_id chosen_presence(parrun_graph *graph, parrun_node_id condition,
                                      const parrun_value *a, const parrun_value *b) {
    if (a->present == 0 && b->present == 0) {
        return 0;
    }
    const parrun_node_id always = parrun_graph_truth(graph, true);
    return parrun_graph_select(graph, condition, a->present != 0 ? a->present : always,
                               b->present != 0 ? b->present : always);
}

static parrun_value choose(parrun_graph *graph, parrun_opcode opcode, const parrun_value *in) {
    (void)opcode;
    parrun_value a = in[1];
    const parrun_value *b = &in[2];
    if (!parrun_value_check(graph, &in[0], PARRUN_TAKES_REAL) || !are_alike(graph, &a, b)) {
        return a;
    }
    /* Two literals have no partner but the condition. */
    a.origin |= (a.origin | b->origin) == 0 ? in[0].origin & PARRUN_FROM_PRECISION : 0;
    const parrun_node_id condition = parrun_value_truth(graph, &in[0]);
    const parrun_node_id is_known = parrun_value_presence(graph, &in[0]);
    const uint32_t origin = a.origin | b->origin;
    if (a.type != PARRUN_TEXT && !are_integers(&a, b)) {
        const parrun_node_id then = parrun_value_real(graph, &a, parrun_float_lane(origin));
        const parrun_node_id real = parrun_graph_select(
            graph, condition, then, parrun_value_real(graph, b, parrun_float_lane(origin)));
        return parrun_real_value(graph, keep_where(graph, is_known, real), origin);
    }
    parrun_value result = a;
    if (a.type == PARRUN_TEXT || (parrun_lane_of(graph, a.node) == PARRUN_LANE_BOOL &&
                                  parrun_lane_of(graph, b->node) == PARRUN_LANE_BOOL)) {
        result.node = parrun_graph_select(graph, condition, a.node, b->node);
        result.origin = origin;
    } else {
        result = parrun_integer_select(graph, condition, &a, b);
    }
    result.present = parrun_graph_both(graph, is_known, chosen_presence(graph, condition, &a, b));
    return result;
}

#define INTEGER 0
#define REAL PARRUN_TAKES_REAL
#define COMPLEX (PARRUN_TAKES_REAL | PARRUN_TAKES_COMPLEX)
#define TEXT (PARRUN_TAKES_REAL | PARRUN_TAKES_TEXT)
#define INFIX(name, apply, opcode, takes, precedence)                                              \
    { name, apply, PARRUN_OP_##opcode, 2, takes, PARRUN_PRECEDENCE_##precedence }
#define PREFIX(name, apply, opcode, takes, operands)                                               \
    { name, apply, PARRUN_OP_##opcode, operands, takes, PARRUN_PRECEDENCE_NONE }

static const parrun_operator operators[] = {INFIX("||", logical, OR, REAL, OR),
                                            INFIX("&&", logical, AND, REAL, AND),
                                            INFIX("bitor", arithmetic, OR, INTEGER, BITOR),
                                            INFIX("bitxor", arithmetic, XOR, INTEGER, BITXOR),
                                            INFIX("bitand", arithmetic, AND, INTEGER, BITAND),
                                            INFIX("==", compare, EQUAL, TEXT, EQUALITY),
                                            INFIX("!=", compare, NOT_EQUAL, TEXT, EQUALITY),
                                            INFIX("<", compare, LESS, REAL, ORDER),
                                            INFIX("<=", compare, LESS_EQUAL, REAL, ORDER),
                                            INFIX(">", compare_back, LESS, REAL, ORDER),
                                            INFIX(">=", compare_back, LESS_EQUAL, REAL, ORDER),
                                            INFIX("shl", arithmetic, SHIFT_LEFT, INTEGER, SHIFT),
                                            INFIX("shr", arithmetic, SHIFT_RIGHT, INTEGER, SHIFT),
                                            INFIX("+", arithmetic, ADD, COMPLEX, SUM),
                                            INFIX("-", arithmetic, SUBTRACT, COMPLEX, SUM),
                                            INFIX("*", arithmetic, MULTIPLY, COMPLEX, PRODUCT),
                                            INFIX("/", arithmetic, DIVIDE, COMPLEX, PRODUCT),
                                            INFIX("%", arithmetic, REMAINDER, REAL, PRODUCT),
                                            PREFIX("-", negate, NEGATE, COMPLEX, 1),
                                            PREFIX("+", promote, NONE, COMPLEX, 1),
                                            PREFIX("!", logical_not, NOT, REAL, 1),
                                            PREFIX("~", complement, SUBTRACT, INTEGER, 1),
                                            PREFIX("?", choose, SELECT, TEXT, 3),
                                            PREFIX("abs", absolute, ABS, COMPLEX, 1),
                                            PREFIX("min", arithmetic, MIN, REAL, 2),
                                            PREFIX("max", arithmetic, MAX, REAL, 2),
                                            PREFIX("clamp", clamp, MIN, REAL, 3),
                                            PREFIX("floor", rounding, FLOOR, REAL, 1),
                                            PREFIX("ceil", rounding, CEIL, REAL, 1),
                                            PREFIX("round", rounding, ROUND, REAL, 1),
                                            PREFIX("sqrt", function, SQRT, REAL, 1),
                                            PREFIX("exp", function, EXP, REAL, 1),
                                            PREFIX("log", function, LOG, REAL, 1),
                                            PREFIX("log2", function, LOG2, REAL, 1),
                                            PREFIX("log10", function, LOG10, REAL, 1),
                                            PREFIX("pow", power, POW, REAL, 2),
                                            PREFIX("sin", function, SIN, REAL, 1),
                                            PREFIX("cos", function, COS, REAL, 1),
                                            PREFIX("tan", function, TAN, REAL, 1),
                                            PREFIX("atan2", arithmetic, ATAN2, REAL, 2),
                                            PREFIX("tanh", function, TANH, REAL, 1),
                                            PREFIX("isnan", is_nan, NOT_EQUAL, TEXT, 1),
                                            PREFIX("re", real_part, NONE, COMPLEX, 1),
                                            PREFIX("im", imaginary_part, NONE, COMPLEX, 1),
                                            PREFIX("arg", angle, ATAN2, COMPLEX, 1)};

const parrun_operator *parrun_operator_find(parrun_phrase name, uint32_t operands) {
    for (size_t i = 0; i < PARRUN_COUNT_OF(operators); i++) {
        if ((operands == 0 || operands == operators[i].operands) &&
            parrun_phrase_is(name, operators[i].name)) {
            return &operators[i];
        }
    }
    return NULL;
}

void parrun_guess_function(parrun_guess *guess) {
    static const char *const synonyms[][2] = {
        {"log", "ln"},    {"arg", "angle phase"}, {"re", "real"},           {"im", "imag"},
        {"pow", "power"}, {"clamp", "clip"},      {"isnan", "isna isnull"}, {"round", "rint"}};
    for (size_t i = 0; i < PARRUN_COUNT_OF(operators); i++) {
        if (operators[i].name[0] >= 'a' && operators[i].name[0] <= 'z') {
            parrun_guess_consider(guess, operators[i].name);
        }
    }
    for (size_t i = 0; i < PARRUN_COUNT_OF(synonyms); i++) {
        parrun_guess_synonyms(guess, synonyms[i][0], synonyms[i][1]);
    }
}

bool parrun_value_check(parrun_graph *graph, const parrun_value *value, uint32_t takes) {
    const char *refused = NULL;
    if (value->type == PARRUN_TEXT) {
        refused = takes & PARRUN_TAKES_TEXT ? NULL : "text";
    } else if (parrun_is_complex(value->type)) {
        refused = takes & PARRUN_TAKES_COMPLEX ? NULL : "complex values: use abs, re, im or arg";
    } else if (!parrun_is_integer(value->type)) {
        refused = takes & PARRUN_TAKES_REAL ? NULL : "floats: cast them to an integer type first";
    }
    if (refused != NULL) {
        parrun_blame(graph->verdict, PARRUN_MISTAKE_TYPE, graph->phrase, "'%.*s' does not take %s",
                     PARRUN_SHOWN(graph->phrase), refused);
    }
    return refused == NULL;
}

parrun_value parrun_operator_apply(parrun_graph *graph, const parrun_operator *operation,
                                   const parrun_value *operands) {
    for (uint32_t i = 0; i < operation->operands; i++) {
        if (!parrun_value_check(graph, &operands[i], operation->takes)) {
            return operands[i];
        }
    }
    return operation->apply(graph, (parrun_opcode)operation->opcode, operands);
}
