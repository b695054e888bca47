/* The inside of a graph: what was added to it, and the form that runs. */
#ifndef PARRUN_TASK_GRAPH_H
#define PARRUN_TASK_GRAPH_H

#include "task/family.h"

#include <parrun/graph.h>

typedef struct graph_work {
    parrun_task_fn *run; /* NULL for a job */
    void *user;          /* or the job */
} graph_work;

typedef struct graph_edge {
    uint32_t before, after;
} graph_edge;

/* What every run of a node reads. */
typedef struct graph_node graph_node;
struct graph_node {
    graph_work work;
    graph_node **successors; /* up to the next node's */
    uint32_t predecessors;
    uint32_t awaited; /* predecessors still to finish in this run; atomic */
};

/* What a node needs only when it is put aside or is a job. */
typedef struct graph_detour graph_detour;
struct graph_detour {
    parrun_fork fork;
    parrun_graph *graph;
    graph_detour *next;
    parrun_task *job_task;
};

struct parrun_graph {
    parrun_object object;
    parrun_task *task;
    parrun_status error;

    graph_work *works;
    graph_edge *edges;
    uint32_t node_count, node_capacity;
    uint32_t edge_count, edge_capacity;

    /* NULL until it is prepared. After the last node comes one whose successors are the nodes with
     * no predecessor, and then one that only ends that list. */
    graph_node *nodes;
    graph_detour *detours;
    graph_node **successors;

    size_t unfinished __attribute__((aligned(PARRUN_CACHE_LINE))); /* nodes; atomic */
};

/* The function of the graph's task, which takes the graph. */
parrun_status parrun_graph_begin(void *user, parrun_task *self);

/* The function of a job's task, which is called with its detour when the job has ended. */
parrun_status parrun_graph_after_job(void *user, parrun_task *self);

/* The function of a node's fork, which takes its detour. */
void parrun_graph_run_stolen(void *user);

#endif
