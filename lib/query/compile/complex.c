/* Complex arithmetic, as operations on pairs of floats. */
#include "query/compile/value.h"

#include <math.h>

/* A real operand has no `im`. */
typedef struct pair {
    parrun_node_id re, im;
} pair;

static pair pair_of(parrun_graph *graph, const parrun_value *value, parrun_lane lane) {
    const parrun_node_id re = parrun_value_real(graph, value, lane);
    return (pair){re,
                  value->imaginary != 0 ? parrun_graph_convert(graph, lane, value->imaginary) : 0};
}

static pair each(parrun_graph *graph, parrun_opcode opcode, pair a, pair b) {
    const parrun_node_id re = parrun_graph_binary(graph, opcode, a.re, b.re);
    return (pair){re, parrun_graph_binary(graph, opcode, a.im, b.im)};
}

static pair twice(parrun_node_id node) {
    return (pair){node, node};
}

static pair swapped(pair a) {
    return (pair){a.im, a.re};
}

static pair choose(parrun_graph *graph, parrun_node_id condition, pair a, pair b) {
    const parrun_node_id re = parrun_graph_select(graph, condition, a.re, b.re);
    return (pair){re, parrun_graph_select(graph, condition, a.im, b.im)};
}

static pair conjugate(parrun_graph *graph, pair a) {
    return (pair){a.re, parrun_graph_unary(graph, PARRUN_OP_NEGATE, a.im)};
}

static pair product(parrun_graph *graph, pair a, pair b) {
    const pair straight = each(graph, PARRUN_OP_MULTIPLY, a, twice(b.re));
    const pair crossed = each(graph, PARRUN_OP_MULTIPLY, conjugate(graph, a), twice(b.im));
    return each(graph, PARRUN_OP_ADD, straight, swapped(crossed));
}

/* Smith's method: scaled by the divisor's larger part, so that no square overflows. */
static pair quotient(parrun_graph *graph, pair a, pair b, parrun_node_id zero) {
    const pair size = each(graph, PARRUN_OP_ABS, b, twice(0));
    const parrun_node_id is_flat =
        parrun_graph_binary(graph, PARRUN_OP_LESS_EQUAL, size.im, size.re);
    /* Turning both by -90 degrees leaves the quotient as it is. */
    const pair top = choose(graph, is_flat, a, conjugate(graph, swapped(a)));
    const pair bottom = choose(graph, is_flat, b, conjugate(graph, swapped(b)));
    const parrun_node_id is_real = parrun_graph_binary(graph, PARRUN_OP_EQUAL, bottom.im, zero);
    const parrun_node_id ratio = parrun_graph_select(
        graph, is_real, zero, parrun_graph_binary(graph, PARRUN_OP_DIVIDE, bottom.im, bottom.re));
    const parrun_node_id scale =
        parrun_graph_binary(graph, PARRUN_OP_ADD, bottom.re,
                            parrun_graph_binary(graph, PARRUN_OP_MULTIPLY, bottom.im, ratio));
    const pair crossed =
        each(graph, PARRUN_OP_MULTIPLY, conjugate(graph, swapped(top)), twice(ratio));
    return each(graph, PARRUN_OP_DIVIDE, each(graph, PARRUN_OP_ADD, top, crossed), twice(scale));
}

static pair combine(parrun_graph *graph, parrun_opcode opcode, pair a, pair b, parrun_lane lane) {
    if (b.im == 0 && (opcode == PARRUN_OP_MULTIPLY || opcode == PARRUN_OP_DIVIDE)) {
        return each(graph, opcode, a, twice(b.re));
    }
    if (a.im == 0 && opcode == PARRUN_OP_MULTIPLY) {
        return each(graph, opcode, twice(a.re), b);
    }
    const parrun_node_id zero = parrun_graph_real(graph, lane, 0);
    a.im = a.im != 0 ? a.im : zero;
    b.im = b.im != 0 ? b.im : zero;
    if (opcode == PARRUN_OP_MULTIPLY) {
        return product(graph, a, b);
    }
    return opcode == PARRUN_OP_DIVIDE ? quotient(graph, a, b, zero) : each(graph, opcode, a, b);
}

parrun_value parrun_complex_binary(parrun_graph *graph, parrun_opcode opcode, const parrun_value *a,
                                   const parrun_value *b) {
    const uint32_t origin = a->origin | b->origin;
    const parrun_lane lane = parrun_float_lane(origin);
    const pair left = pair_of(graph, a, lane);
    const pair result = combine(graph, opcode, left, pair_of(graph, b, lane), lane);
    return (parrun_value){.type = lane == PARRUN_LANE_F32 ? PARRUN_C64 : PARRUN_C128,
                          .origin = origin,
                          .node = result.re,
                          .imaginary = result.im};
}

/* As hypot: scaled by a power of two where a square would overflow or vanish, and infinite if
 * either part is. */
parrun_node_id parrun_complex_abs(parrun_graph *graph, const parrun_value *value) {
    const parrun_lane lane = parrun_type_lane(value->type);
    const double high = lane == PARRUN_LANE_F32 ? 0x1p50 : 0x1p450;
    const double step = lane == PARRUN_LANE_F32 ? 0x1p90 : 0x1p700;
    const pair size = each(graph, PARRUN_OP_ABS, (pair){value->node, value->imaginary}, twice(0));
    const parrun_node_id rough = parrun_graph_binary(graph, PARRUN_OP_ADD, size.re, size.im);
    const parrun_node_id is_huge =
        parrun_graph_binary(graph, PARRUN_OP_LESS, parrun_graph_real(graph, lane, high), rough);
    const parrun_node_id is_tiny =
        parrun_graph_binary(graph, PARRUN_OP_LESS, rough, parrun_graph_real(graph, lane, 1 / high));
    const parrun_node_id up = parrun_graph_real(graph, lane, step);
    const pair shrink = {parrun_graph_real(graph, lane, 1 / step), up};
    const pair scales =
        choose(graph, is_huge, shrink,
               choose(graph, is_tiny, swapped(shrink), twice(parrun_graph_real(graph, lane, 1))));
    const pair scaled = each(graph, PARRUN_OP_MULTIPLY, size, twice(scales.re));
    const pair squares = each(graph, PARRUN_OP_MULTIPLY, scaled, scaled);
    const parrun_node_id root = parrun_graph_unary(
        graph, PARRUN_OP_SQRT, parrun_graph_binary(graph, PARRUN_OP_ADD, squares.re, squares.im));
    const parrun_node_id length = parrun_graph_binary(graph, PARRUN_OP_MULTIPLY, root, scales.im);
    const parrun_node_id infinity = parrun_graph_real(graph, lane, INFINITY);
    const pair is_infinite = each(graph, PARRUN_OP_EQUAL, size, twice(infinity));
    return parrun_graph_select(
        graph, parrun_graph_binary(graph, PARRUN_OP_OR, is_infinite.re, is_infinite.im), infinity,
        length);
}
