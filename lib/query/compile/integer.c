/* Integer arithmetic, which means 64 bits but runs in 32 wherever the ranges prove that enough:
 * vectors then hold twice as many, and a GPU needs no 64-bit types. */
#include "query/compile/value.h"

#include <math.h>

/* Below this the bounds are exact. A larger one only says on which side of 0 the value lies. */
#define EXACT_LIMIT 0x1p52

static parrun_type result_type(uint32_t origin) {
    const uint32_t columns = origin & (PARRUN_FROM_U64 | PARRUN_FROM_OTHER);
    return columns == PARRUN_FROM_U64 ? PARRUN_U64 : PARRUN_I64;
}

static parrun_lane lane_for(double low, double high, parrun_type type) {
    if (low >= INT32_MIN && high <= INT32_MAX) {
        return PARRUN_LANE_I32;
    }
    return low >= 0 && high <= UINT32_MAX ? PARRUN_LANE_U32 : parrun_type_lane(type);
}

static parrun_lane lane_of_value(const parrun_value *value) {
    return lane_for(value->low, value->high, value->type);
}

static bool may_pass_i64(const parrun_value *value) {
    return value->high > 0x1p63;
}

/* A result, without its node, whose exact value lies between `low` and `high`. */
static parrun_value bounded(uint32_t origin, double low, double high) {
    const parrun_value any = parrun_value_of_type(result_type(origin));
    const bool wraps = low < any.low || high > any.high;
    return (parrun_value){.type = any.type,
                          .origin = origin,
                          .low = wraps || low <= -EXACT_LIMIT ? any.low : fmin(low, EXACT_LIMIT),
                          .high =
                              wraps || high >= EXACT_LIMIT ? any.high : fmax(high, -EXACT_LIMIT)};
}

/* The same for bounds that were themselves worked out, and may hide an overflow by rounding. */
static parrun_value computed(uint32_t origin, double low, double high) {
    const bool is_exact = low > -EXACT_LIMIT && high < EXACT_LIMIT;
    return is_exact ? bounded(origin, low, high) : bounded(origin, -INFINITY, INFINITY);
}

static bool is_vague(const parrun_value *value) {
    return value->low <= -EXACT_LIMIT || value->high >= EXACT_LIMIT;
}

parrun_value parrun_integer_literal(parrun_graph *graph, uint64_t bits, bool is_negative) {
    const double real = is_negative ? (double)(int64_t)bits : (double)bits;
    parrun_value value =
        bounded(!is_negative && bits > INT64_MAX ? PARRUN_FROM_U64 : 0, real, real);
    value.origin = 0;
    value.node = parrun_graph_integer(graph, lane_of_value(&value), bits);
    return value;
}

/* A lane that holds both, unless one may be negative and the other past the largest i64. */
static parrun_lane common_lane(const parrun_value *a, const parrun_value *b) {
    return lane_for(fmin(a->low, b->low), fmax(a->high, b->high),
                    may_pass_i64(a) || may_pass_i64(b) ? PARRUN_U64 : PARRUN_I64);
}

static bool have_no_common_lane(const parrun_value *a, const parrun_value *b) {
    return (a->low < 0 && may_pass_i64(b)) || (b->low < 0 && may_pass_i64(a));
}

static parrun_node_id apply_in(parrun_graph *graph, parrun_lane lane, parrun_opcode opcode,
                               const parrun_value *a, const parrun_value *b) {
    const parrun_node_id left = parrun_graph_convert(graph, lane, a->node);
    return parrun_graph_binary(graph, opcode, left, parrun_graph_convert(graph, lane, b->node));
}

static parrun_node_id is_negative(parrun_graph *graph, const parrun_value *value) {
    if (value->low >= 0) {
        return parrun_graph_truth(graph, false);
    }
    return parrun_graph_binary(graph, PARRUN_OP_LESS, value->node,
                               parrun_graph_integer(graph, lane_of_value(value), 0));
}

parrun_node_id parrun_integer_compare(parrun_graph *graph, parrun_opcode opcode,
                                      const parrun_value *a, const parrun_value *b) {
    const bool holds_if_below = opcode != PARRUN_OP_EQUAL;
    const bool holds_if_above = opcode == PARRUN_OP_NOT_EQUAL;
    if (a->high < b->low || a->low > b->high) {
        return parrun_graph_truth(graph, a->high < b->low ? holds_if_below : holds_if_above);
    }
    const parrun_node_id plain = apply_in(graph, common_lane(a, b), opcode, a, b);
    if (!have_no_common_lane(a, b)) {
        return plain;
    }
    const parrun_node_id outcome =
        parrun_graph_truth(graph, a->low < 0 ? holds_if_below : holds_if_above);
    return parrun_graph_select(graph, is_negative(graph, a->low < 0 ? a : b), outcome, plain);
}

static parrun_node_id select_in(parrun_graph *graph, parrun_lane lane, parrun_node_id condition,
                                const parrun_value *then, const parrun_value *otherwise) {
    const parrun_node_id first = parrun_graph_convert(graph, lane, then->node);
    return parrun_graph_select(graph, condition, first,
                               parrun_graph_convert(graph, lane, otherwise->node));
}

parrun_value parrun_integer_select(parrun_graph *graph, parrun_node_id condition,
                                   const parrun_value *then, const parrun_value *otherwise) {
    parrun_value result = bounded(then->origin | otherwise->origin, fmin(then->low, otherwise->low),
                                  fmax(then->high, otherwise->high));
    result.node = select_in(graph, lane_of_value(&result), condition, then, otherwise);
    return result;
}

static parrun_value extreme(parrun_graph *graph, parrun_opcode opcode, const parrun_value *a,
                            const parrun_value *b) {
    double (*const pick)(double, double) = opcode == PARRUN_OP_MIN ? fmin : fmax;
    parrun_value result =
        bounded(a->origin | b->origin, pick(a->low, b->low), pick(a->high, b->high));
    if (have_no_common_lane(a, b)) {
        const parrun_node_id is_less = parrun_integer_compare(graph, PARRUN_OP_LESS, a, b);
        result.node = opcode == PARRUN_OP_MIN ? select_in(graph, PARRUN_LANE_U64, is_less, a, b)
                                              : select_in(graph, PARRUN_LANE_U64, is_less, b, a);
    } else {
        result.node = apply_in(graph, common_lane(a, b), opcode, a, b);
    }
    return result;
}

static double magnitude_bound(const parrun_value *value) {
    return fmax(-value->low, value->high);
}

/* In an unsigned lane, where the magnitude of the least integer fits too. */
static parrun_node_id magnitude(parrun_graph *graph, const parrun_value *value) {
    if (value->low >= 0) {
        return value->node;
    }
    const bool is_wide = parrun_lane_is_wide(lane_of_value(value));
    return parrun_graph_convert(graph, is_wide ? PARRUN_LANE_U64 : PARRUN_LANE_U32,
                                parrun_graph_unary(graph, PARRUN_OP_ABS, value->node));
}

parrun_value parrun_integer_abs(parrun_graph *graph, const parrun_value *a) {
    parrun_value result = a->low >= 0 ? bounded(a->origin, a->low, a->high)
                                      : computed(a->origin, 0, magnitude_bound(a));
    result.node = parrun_graph_convert(graph, lane_of_value(&result), magnitude(graph, a));
    result.present = a->present;
    return result;
}

static parrun_value remainder_of(parrun_graph *graph, const parrun_value *a,
                                 const parrun_value *b) {
    const double most = is_vague(b) ? INFINITY : fmax(magnitude_bound(b) - 1, 0);
    parrun_value result =
        bounded(a->origin | b->origin, fmax(fmin(a->low, 0), -most), fmin(fmax(a->high, 0), most));
    if (!have_no_common_lane(a, b)) {
        result.node = apply_in(graph, common_lane(a, b), PARRUN_OP_REMAINDER, a, b);
        return result;
    }
    const parrun_value dividend = {.node = magnitude(graph, a)};
    const parrun_value divisor = {.node = magnitude(graph, b)};
    const parrun_node_id rest = parrun_graph_convert(
        graph, PARRUN_LANE_I64,
        apply_in(graph, PARRUN_LANE_U64, PARRUN_OP_REMAINDER, &dividend, &divisor));
    const parrun_node_id negated = parrun_graph_unary(graph, PARRUN_OP_NEGATE, rest);
    result.node = parrun_graph_select(graph, is_negative(graph, a), negated, rest);
    return result;
}

static parrun_value shifted_range(parrun_opcode opcode, const parrun_value *a,
                                  const parrun_value *count) {
    const uint32_t origin = a->origin | count->origin;
    const int fewest = (int)fmin(fmax(count->low, 0), 64);
    const int most = (int)fmin(fmax(count->high, 0), 64);
    if (opcode == PARRUN_OP_SHIFT_LEFT) {
        return computed(origin, ldexp(fmin(a->low, 0), most), ldexp(fmax(a->high, 0), most));
    }
    return bounded(origin, floor(ldexp(fmin(a->low, 0), -fewest)),
                   floor(ldexp(fmax(a->high, 0), -fewest)));
}

/* A count that is negative, or not below the width, shifts every bit out, as in NumPy. */
static parrun_value shift(parrun_graph *graph, parrun_opcode opcode, const parrun_value *a,
                          const parrun_value *count) {
    parrun_value result = shifted_range(opcode, a, count);
    const parrun_lane lane = lane_of_value(opcode == PARRUN_OP_SHIFT_LEFT ? &result : a);
    const parrun_value zero = parrun_integer_literal(graph, 0, false);
    const parrun_value last =
        parrun_integer_literal(graph, parrun_lane_is_wide(lane) ? 63 : 31, false);
    const parrun_node_id is_small =
        parrun_integer_compare(graph, PARRUN_OP_LESS_EQUAL, count, &last);
    const parrun_node_id fits = parrun_graph_both(
        graph, is_small, parrun_integer_compare(graph, PARRUN_OP_LESS_EQUAL, &zero, count));
    const parrun_value places = {.node = select_in(graph, lane, fits, count, &last)};
    result.node = apply_in(graph, lane, opcode, a, &places);
    if (opcode == PARRUN_OP_SHIFT_LEFT || a->low >= 0) {
        result.node = select_in(graph, lane, fits, &result, &zero);
    }
    return result;
}

static parrun_value bitwise_range(parrun_opcode opcode, const parrun_value *a,
                                  const parrun_value *b) {
    const uint32_t origin = a->origin | b->origin;
    if (opcode == PARRUN_OP_AND && (a->low >= 0 || b->low >= 0)) {
        return bounded(origin, 0,
                       fmin(a->low >= 0 ? a->high : INFINITY, b->low >= 0 ? b->high : INFINITY));
    }
    int bits = 0;
    frexp(fmax(fmax(a->high, b->high), fmax(-1 - a->low, -1 - b->low)), &bits);
    return computed(origin, a->low >= 0 && b->low >= 0 ? 0 : -ldexp(1, bits), ldexp(1, bits) - 1);
}

static parrun_value wrapping_range(parrun_opcode opcode, const parrun_value *a,
                                   const parrun_value *b) {
    const uint32_t origin = a->origin | b->origin;
    if (opcode == PARRUN_OP_ADD) {
        return computed(origin, a->low + b->low, a->high + b->high);
    }
    if (opcode == PARRUN_OP_SUBTRACT) {
        return computed(origin, a->low - b->high, a->high - b->low);
    }
    if (opcode != PARRUN_OP_MULTIPLY) {
        return bitwise_range(opcode, a, b);
    }
    const double corners[] = {a->low * b->low, a->low * b->high, a->high * b->low,
                              a->high * b->high};
    return computed(origin, fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                    fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])));
}

parrun_value parrun_integer_binary(parrun_graph *graph, parrun_opcode opcode, const parrun_value *a,
                                   const parrun_value *b) {
    parrun_value result;
    if (opcode == PARRUN_OP_MIN || opcode == PARRUN_OP_MAX) {
        result = extreme(graph, opcode, a, b);
    } else if (opcode == PARRUN_OP_REMAINDER) {
        result = remainder_of(graph, a, b);
    } else if (opcode == PARRUN_OP_SHIFT_LEFT || opcode == PARRUN_OP_SHIFT_RIGHT) {
        result = shift(graph, opcode, a, b);
    } else {
        /* The low bits of these results follow from the operands' low bits alone. */
        result = wrapping_range(opcode, a, b);
        result.node = apply_in(graph, lane_of_value(&result), opcode, a, b);
    }
    result.node = parrun_graph_convert(graph, lane_of_value(&result), result.node);
    result.present = parrun_graph_both(graph, a->present, b->present);
    return result;
}
