/* Types, and conversions between them. */
#include "query/compile/value.h"

#include <math.h>

static const struct {
    parrun_lane lane;
    bool is_narrow;
    int64_t least;
    uint64_t most;
} types[] = {[PARRUN_U8] = {PARRUN_LANE_I32, true, 0, UINT8_MAX},
             [PARRUN_I8] = {PARRUN_LANE_I32, true, INT8_MIN, INT8_MAX},
             [PARRUN_U16] = {PARRUN_LANE_I32, true, 0, UINT16_MAX},
             [PARRUN_I16] = {PARRUN_LANE_I32, true, INT16_MIN, INT16_MAX},
             [PARRUN_U32] = {PARRUN_LANE_U32, false, 0, UINT32_MAX},
             [PARRUN_I32] = {PARRUN_LANE_I32, false, INT32_MIN, INT32_MAX},
             [PARRUN_U64] = {PARRUN_LANE_U64, false, 0, UINT64_MAX},
             [PARRUN_I64] = {PARRUN_LANE_I64, false, INT64_MIN, INT64_MAX},
             [PARRUN_F32] = {PARRUN_LANE_F32, true, 0, 0},
             [PARRUN_F64] = {PARRUN_LANE_F64, false, 0, 0},
             [PARRUN_C64] = {PARRUN_LANE_F32, true, 0, 0},
             [PARRUN_C128] = {PARRUN_LANE_F64, false, 0, 0},
             [PARRUN_TEXT] = {PARRUN_LANE_U32, true, 0, 0}};

uint32_t parrun_type_origin(parrun_type type) {
    if (type == PARRUN_TEXT) {
        return 0;
    }
    return (types[type].is_narrow ? PARRUN_FROM_NARROW : PARRUN_FROM_WIDE) |
           (type == PARRUN_U64 ? PARRUN_FROM_U64 : PARRUN_FROM_OTHER);
}

parrun_lane parrun_type_lane(parrun_type type) {
    return types[type].lane;
}

parrun_value parrun_value_of_type(parrun_type type) {
    return (parrun_value){.type = type,
                          .origin = parrun_type_origin(type),
                          .low = (double)types[type].least,
                          .high = (double)types[type].most};
}

parrun_lane parrun_float_lane(uint32_t origin) {
    return (origin & PARRUN_FROM_PRECISION) == PARRUN_FROM_NARROW ? PARRUN_LANE_F32
                                                                  : PARRUN_LANE_F64;
}

parrun_value parrun_real_value(const parrun_graph *graph, parrun_node_id node, uint32_t origin) {
    const bool is_single = parrun_lane_of(graph, node) == PARRUN_LANE_F32;
    return (parrun_value){
        .type = is_single ? PARRUN_F32 : PARRUN_F64, .origin = origin, .node = node};
}

parrun_value parrun_condition_value(parrun_node_id node, parrun_node_id present, uint32_t origin) {
    return (parrun_value){.high = 1,
                          .type = PARRUN_U8,
                          .origin = origin & PARRUN_FROM_PRECISION,
                          .node = node,
                          .present = present};
}

static parrun_node_id is_number(parrun_graph *graph, parrun_node_id node) {
    return node != 0 ? parrun_graph_binary(graph, PARRUN_OP_EQUAL, node, node) : 0;
}

parrun_node_id parrun_value_presence(parrun_graph *graph, const parrun_value *value) {
    if (!graph->is_table || !parrun_lane_is_float(parrun_type_lane(value->type))) {
        return value->present;
    }
    const parrun_node_id has_real = is_number(graph, value->node);
    return parrun_graph_both(graph, has_real, is_number(graph, value->imaginary));
}

parrun_node_id parrun_value_truth(parrun_graph *graph, const parrun_value *value) {
    const parrun_lane lane = parrun_lane_of(graph, value->node);
    if (lane == PARRUN_LANE_BOOL) {
        return value->node;
    }
    return parrun_graph_binary(graph, PARRUN_OP_NOT_EQUAL, value->node,
                               parrun_graph_integer(graph, lane, 0));
}

parrun_node_id parrun_value_real(parrun_graph *graph, const parrun_value *value, parrun_lane lane) {
    const parrun_node_id real = parrun_graph_convert(graph, lane, value->node);
    if (value->present == 0) {
        return real;
    }
    return parrun_graph_select(graph, value->present, real, parrun_graph_real(graph, lane, NAN));
}

parrun_value parrun_value_stored(parrun_graph *graph, parrun_value value) {
    if (parrun_lane_of(graph, value.node) == PARRUN_LANE_BOOL) {
        value.node = parrun_graph_convert(graph, PARRUN_LANE_I32, value.node);
    }
    value.origin = parrun_type_origin(value.type);
    return value;
}

static parrun_value saturate_real(parrun_graph *graph, const parrun_value *real, parrun_type type) {
    const parrun_lane from = parrun_lane_of(graph, real->node);
    const parrun_lane to = types[type].lane;
    const parrun_node_id whole = parrun_graph_unary(graph, PARRUN_OP_ROUND, real->node);
    /* Both bounds are exact in any float, being 0 or powers of two. NaN passes neither test. */
    const parrun_node_id least = parrun_graph_real(graph, from, (double)types[type].least);
    const parrun_node_id beyond = parrun_graph_real(graph, from, (double)types[type].most + 1);
    const parrun_node_id is_low = parrun_graph_binary(graph, PARRUN_OP_LESS_EQUAL, whole, least);
    const parrun_node_id is_high = parrun_graph_binary(graph, PARRUN_OP_LESS_EQUAL, beyond, whole);
    const parrun_node_id is_given = is_number(graph, whole);
    parrun_value result = parrun_value_of_type(type);
    result.node = parrun_graph_convert(graph, to, whole);
    result.node =
        parrun_graph_select(graph, is_given, result.node, parrun_graph_integer(graph, to, 0));
    result.node = parrun_graph_select(
        graph, is_low, parrun_graph_integer(graph, to, (uint64_t)types[type].least), result.node);
    result.node = parrun_graph_select(
        graph, is_high, parrun_graph_integer(graph, to, types[type].most), result.node);
    result.present = parrun_value_presence(graph, real);
    return result;
}

/* Each bound is applied in the value's own signedness, so that neither wraps. */
static parrun_value saturate_integer(parrun_graph *graph, parrun_value value, parrun_type type) {
    const parrun_value least =
        parrun_integer_literal(graph, (uint64_t)types[type].least, types[type].least < 0);
    const parrun_value most = parrun_integer_literal(graph, types[type].most, false);
    if (value.low < (double)types[type].least) {
        value = parrun_integer_binary(graph, PARRUN_OP_MAX, &value, &least);
    }
    if (value.high > (double)types[type].most) {
        value = parrun_integer_binary(graph, PARRUN_OP_MIN, &value, &most);
    }
    if (parrun_lane_is_wide(parrun_lane_of(graph, value.node))) {
        value.node = parrun_graph_convert(graph, types[type].lane, value.node);
    }
    value.type = type;
    value.high = fmin(value.high, (double)types[type].most);
    return parrun_value_stored(graph, value);
}

parrun_value parrun_value_cast(parrun_graph *graph, parrun_value value, parrun_type type) {
    if (parrun_is_integer(type)) {
        return parrun_is_integer(value.type) ? saturate_integer(graph, value, type)
                                             : saturate_real(graph, &value, type);
    }
    const parrun_lane lane = types[type].lane;
    parrun_value result = parrun_value_of_type(type);
    result.node = parrun_value_real(graph, &value, lane);
    if (parrun_is_complex(type)) {
        result.imaginary = value.imaginary != 0 ? parrun_graph_convert(graph, lane, value.imaginary)
                                                : parrun_graph_real(graph, lane, 0);
    }
    return result;
}
