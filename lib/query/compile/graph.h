/* Building a program's nodes. Equal nodes are shared, and constant ones are worked out. */
#ifndef PARRUN_QUERY_GRAPH_H
#define PARRUN_QUERY_GRAPH_H

#include "query/program.h"
#include "query/text/mistake.h"

/* After a mistake, or without memory, every call gives node 0, so callers need no checks. */
typedef struct parrun_graph {
    parrun_context *context;
    parrun_program *program;
    uint32_t capacity;
    bool is_table; /* NaN is a missing cell */
    parrun_verdict *verdict;
    parrun_phrase phrase; /* being compiled */
} parrun_graph;

/* Makes node 0. False without memory. */
bool parrun_graph_start(parrun_graph *graph);

parrun_node_id parrun_graph_add(parrun_graph *graph, parrun_node node);

static inline parrun_lane parrun_lane_of(const parrun_graph *graph, parrun_node_id id) {
    return (parrun_lane)graph->program->nodes[id].lane;
}

parrun_node_id parrun_graph_integer(parrun_graph *graph, parrun_lane lane, uint64_t value);
parrun_node_id parrun_graph_real(parrun_graph *graph, parrun_lane lane, double value);
parrun_node_id parrun_graph_truth(parrun_graph *graph, bool value);
parrun_node_id parrun_graph_convert(parrun_graph *graph, parrun_lane lane, parrun_node_id a);
parrun_node_id parrun_graph_unary(parrun_graph *graph, parrun_opcode opcode, parrun_node_id a);
parrun_node_id parrun_graph_binary(parrun_graph *graph, parrun_opcode opcode, parrun_node_id a,
                                   parrun_node_id b);
parrun_node_id parrun_graph_select(parrun_graph *graph, parrun_node_id condition,
                                   parrun_node_id then, parrun_node_id otherwise);

/* Both of two conditions, where 0 stands for one that always holds. */
parrun_node_id parrun_graph_both(parrun_graph *graph, parrun_node_id a, parrun_node_id b);

/* Whether the node is a float constant of that value. */
bool parrun_graph_equals(const parrun_graph *graph, parrun_node_id id, double value);

/* The `bits` of the constant that `node` gives when its operands, among `nodes`, are constants. */
uint64_t parrun_fold(const parrun_node *nodes, parrun_node node);

#endif
