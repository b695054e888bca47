#include "query/compile/graph.h"

#include "core/object.h"

#include <string.h>

#define FIRST_CAPACITY 16U

static bool grow(parrun_graph *graph) {
    parrun_program *program = graph->program;
    const uint32_t capacity = graph->capacity > 0 ? 2 * graph->capacity : FIRST_CAPACITY;
    if (capacity > PARRUN_MAX_NODES) {
        parrun_blame(graph->verdict, PARRUN_MISTAKE_SYNTAX, graph->phrase,
                     "the query has more than %d operations", PARRUN_MAX_NODES);
        return false;
    }
    parrun_node *nodes = parrun_allocate(graph->context, capacity * sizeof *nodes);
    if (nodes == NULL) {
        parrun_blame_memory(graph->verdict);
        return false;
    }
    if (program->nodes != NULL) {
        memcpy(nodes, program->nodes, program->node_count * sizeof *nodes);
    }
    parrun_free(graph->context, program->nodes);
    program->nodes = nodes;
    graph->capacity = capacity;
    return true;
}

bool parrun_graph_start(parrun_graph *graph) {
    graph->program->node_count = 1;
    return grow(graph);
}

static bool is_constant(const parrun_node *nodes, parrun_node_id id) {
    return nodes[id].opcode == PARRUN_OP_CONSTANT;
}

static bool is_foldable(const parrun_node *nodes, parrun_node node) {
    return node.opcode != PARRUN_OP_RANK && is_constant(nodes, node.a) &&
           (node.b == 0 || is_constant(nodes, node.b)) && node.c == 0;
}

/* An operand that the node is known to equal, or 0. */
static parrun_node_id shortcut(const parrun_node *nodes, parrun_node node) {
    if (node.opcode == PARRUN_OP_CONVERT && nodes[node.a].lane == node.lane) {
        return node.a;
    }
    if (node.opcode == PARRUN_OP_SELECT && (is_constant(nodes, node.a) || node.b == node.c)) {
        return nodes[node.a].bits != 0 ? node.b : node.c;
    }
    if (node.opcode == PARRUN_OP_MAX && node.a == node.b) {
        return node.a;
    }
    const bool is_and = node.opcode == PARRUN_OP_AND;
    if (node.lane != PARRUN_LANE_BOOL || (!is_and && node.opcode != PARRUN_OP_OR)) {
        return 0;
    }
    if (is_constant(nodes, node.a)) {
        return (nodes[node.a].bits != 0) == is_and ? node.b : node.a;
    }
    if (is_constant(nodes, node.b)) {
        return (nodes[node.b].bits != 0) == is_and ? node.a : node.b;
    }
    return node.a == node.b ? node.a : 0;
}

static bool same_node(const parrun_node *a, const parrun_node *b) {
    return a->opcode == b->opcode && a->lane == b->lane && a->bits == b->bits && a->a == b->a &&
           a->b == b->b && a->c == b->c;
}

parrun_node_id parrun_graph_add(parrun_graph *graph, parrun_node node) {
    parrun_program *program = graph->program;
    if (graph->verdict->status != PARRUN_OK) {
        return 0;
    }
    const parrun_node_id operand = shortcut(program->nodes, node);
    if (operand != 0) {
        return operand;
    }
    if (is_foldable(program->nodes, node)) {
        node = (parrun_node){.opcode = PARRUN_OP_CONSTANT,
                             .lane = node.lane,
                             .bits = parrun_fold(program->nodes, node)};
    }
    for (uint32_t id = 1; id < program->node_count; id++) {
        if (same_node(&program->nodes[id], &node)) {
            return (parrun_node_id)id;
        }
    }
    if (program->node_count == graph->capacity && !grow(graph)) {
        return 0;
    }
    program->nodes[program->node_count] = node;
    return (parrun_node_id)program->node_count++;
}

parrun_node_id parrun_graph_integer(parrun_graph *graph, parrun_lane lane, uint64_t value) {
    return parrun_graph_add(
        graph, (parrun_node){.opcode = PARRUN_OP_CONSTANT, .lane = (uint8_t)lane, .bits = value});
}

parrun_node_id parrun_graph_real(parrun_graph *graph, parrun_lane lane, double value) {
    return parrun_graph_integer(graph, lane,
                                parrun_bits_of(lane == PARRUN_LANE_F32 ? (float)value : value));
}

parrun_node_id parrun_graph_truth(parrun_graph *graph, bool value) {
    return parrun_graph_integer(graph, PARRUN_LANE_BOOL, value);
}

parrun_node_id parrun_graph_convert(parrun_graph *graph, parrun_lane lane, parrun_node_id a) {
    return parrun_graph_add(
        graph, (parrun_node){.opcode = PARRUN_OP_CONVERT, .lane = (uint8_t)lane, .a = a});
}

parrun_node_id parrun_graph_unary(parrun_graph *graph, parrun_opcode opcode, parrun_node_id a) {
    return parrun_graph_binary(graph, opcode, a, 0);
}

parrun_node_id parrun_graph_binary(parrun_graph *graph, parrun_opcode opcode, parrun_node_id a,
                                   parrun_node_id b) {
    const bool compares = opcode >= PARRUN_OP_LESS && opcode <= PARRUN_OP_NOT_EQUAL;
    const parrun_lane lane = compares ? PARRUN_LANE_BOOL : parrun_lane_of(graph, a);
    return parrun_graph_add(
        graph, (parrun_node){.opcode = (uint8_t)opcode, .lane = (uint8_t)lane, .a = a, .b = b});
}

parrun_node_id parrun_graph_select(parrun_graph *graph, parrun_node_id condition,
                                   parrun_node_id then, parrun_node_id otherwise) {
    return parrun_graph_add(graph, (parrun_node){.opcode = PARRUN_OP_SELECT,
                                                 .lane = (uint8_t)parrun_lane_of(graph, then),
                                                 .a = condition,
                                                 .b = then,
                                                 .c = otherwise});
}

parrun_node_id parrun_graph_both(parrun_graph *graph, parrun_node_id a, parrun_node_id b) {
    if (a == 0 || b == 0) {
        return a != 0 ? a : b;
    }
    return parrun_graph_binary(graph, PARRUN_OP_AND, a, b);
}

bool parrun_graph_equals(const parrun_graph *graph, parrun_node_id id, double value) {
    const parrun_node *nodes = graph->program->nodes;
    return is_constant(nodes, id) && nodes[id].bits == parrun_bits_of(value);
}
