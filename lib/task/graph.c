/* Building a graph, checking it, and submitting it. */
#include "task/graph.h"

#include <stdio.h>
#include <string.h>

#define FIRST_CAPACITY 16U

/* So that no size overflows, even in 32 bits. */
#define MOST_ENTRIES ((uint32_t)parrun_min(1U << 31, SIZE_MAX / 2 / sizeof(graph_detour)))

static void unprepare(parrun_graph *graph) {
    parrun_context *context = graph->object.context;
    for (uint32_t i = 0; graph->detours != NULL && i < graph->node_count; i++) {
        parrun_task_destroy(graph->detours[i].job_task);
    }
    parrun_free(context, graph->successors);
    parrun_free(context, graph->detours);
    parrun_free(context, graph->nodes);
    graph->successors = NULL;
    graph->detours = NULL;
    graph->nodes = NULL;
}

static void clean_up(parrun_object *object) {
    parrun_graph *graph = (parrun_graph *)object;
    parrun_task_cancel(graph->task);
    parrun_task_wait(graph->task, PARRUN_FOREVER);
    unprepare(graph);
    parrun_task_destroy(graph->task);
    parrun_free(object->context, graph->edges);
    parrun_free(object->context, graph->works);
}

parrun_status parrun_graph_create(parrun_context *context, parrun_graph **graph) {
    if (graph == NULL) {
        return PARRUN_INVALID;
    }
    *graph = NULL;
    const parrun_status status = parrun_context_check(context);
    if (status != PARRUN_OK) {
        return status;
    }
    parrun_graph *made = parrun_object_create(context, sizeof *made, clean_up);
    if (made == NULL) {
        return PARRUN_NO_MEMORY;
    }
    made->task = parrun_task_create(context, &PARRUN_TASK(.flags = PARRUN_TASK_ALWAYS,
                                                          .run = parrun_graph_begin, .user = made));
    if (made->task == NULL) {
        parrun_graph_destroy(made);
        return PARRUN_NO_MEMORY;
    }
    *graph = made;
    return PARRUN_OK;
}

void parrun_graph_destroy(parrun_graph *graph) {
    parrun_object_give_up((parrun_object *)graph);
}

parrun_task *parrun_graph_task(const parrun_graph *graph) {
    return graph != NULL ? graph->task : NULL;
}

/* PARRUN_OK if the graph is this process's, sound and not running. */
static parrun_status check_idle(const parrun_graph *graph) {
    const parrun_status status = task_check(parrun_graph_task(graph));
    if (status != PARRUN_OK) {
        return status;
    }
    parrun_family_lock(graph->task->family);
    const bool is_running = graph->task->phase != TASK_FINISHED;
    parrun_family_unlock(graph->task->family);
    return is_running ? PARRUN_BUSY : graph->error;
}

static void report(parrun_graph *graph, parrun_status status, const char *message) {
    parrun_family_lock(graph->task->family);
    parrun_task_clear(graph->task);
    parrun_task_stop(graph->task, status, message);
    parrun_family_unlock(graph->task->family);
}

static parrun_status fail(parrun_graph *graph, parrun_status status, const char *message) {
    report(graph, status, message);
    return graph->error = status;
}

/* Returns the array, with room for one more than `count`; or NULL, and leaves it as it was. */
static void *make_room(parrun_graph *graph, void *array, size_t size, uint32_t count,
                       uint32_t *capacity) {
    unprepare(graph);
    if (count < *capacity) {
        return array;
    }
    const uint32_t larger = (uint32_t)parrun_max(FIRST_CAPACITY, (uint64_t)count + count / 2);
    void *moved =
        larger < MOST_ENTRIES ? parrun_allocate(graph->object.context, larger * size) : NULL;
    if (moved == NULL) {
        fail(graph, PARRUN_NO_MEMORY, "out of memory while building the graph");
        return NULL;
    }
    if (count != 0) {
        memcpy(moved, array, count * size);
    }
    parrun_free(graph->object.context, array);
    *capacity = larger;
    return moved;
}

static parrun_status add_node(parrun_graph *graph, parrun_task_fn *run, void *user, parrun_job *job,
                              uint32_t *node) {
    if (node != NULL) {
        *node = UINT32_MAX;
    }
    const parrun_status status = check_idle(graph);
    if (status != PARRUN_OK) {
        return status;
    }
    if (run == NULL && (job == NULL || ((parrun_object *)job)->context != graph->object.context)) {
        return fail(graph, PARRUN_INVALID,
                    "a node needs a function or a job of the graph's context");
    }
    graph_work *works =
        make_room(graph, graph->works, sizeof *works, graph->node_count, &graph->node_capacity);
    if (works == NULL) {
        return PARRUN_NO_MEMORY;
    }
    if (node != NULL) {
        *node = graph->node_count;
    }
    graph->works = works;
    works[graph->node_count++] = (graph_work){run, run != NULL ? user : job};
    return PARRUN_OK;
}

parrun_status parrun_graph_add_call(parrun_graph *graph, parrun_task_fn *run, void *user,
                                    uint32_t *node) {
    return add_node(graph, run, user, NULL, node);
}

parrun_status parrun_graph_add_job(parrun_graph *graph, parrun_job *job, uint32_t *node) {
    return add_node(graph, NULL, NULL, job, node);
}

parrun_status parrun_graph_add_edge(parrun_graph *graph, uint32_t before, uint32_t after) {
    const parrun_status status = check_idle(graph);
    if (status != PARRUN_OK) {
        return status;
    }
    if (before >= graph->node_count || after >= graph->node_count) {
        char message[PARRUN_MESSAGE_SIZE];
        snprintf(message, sizeof message, "an edge names node %u, but the graph has %u nodes",
                 (unsigned)parrun_max(before, after), (unsigned)graph->node_count);
        return fail(graph, PARRUN_INVALID, message);
    }
    graph_edge *edges =
        make_room(graph, graph->edges, sizeof *edges, graph->edge_count, &graph->edge_capacity);
    if (edges == NULL) {
        return PARRUN_NO_MEMORY;
    }
    graph->edges = edges;
    edges[graph->edge_count++] = (graph_edge){before, after};
    return PARRUN_OK;
}

/* Sorts the edges by the node that they leave, keeping their order. Each list is filled from its
 * end, and `awaited` meanwhile counts successors. */
static void link_nodes(parrun_graph *graph) {
    graph_node *nodes = graph->nodes;
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        nodes[graph->edges[i].before].awaited++;
        nodes[graph->edges[i].after].predecessors++;
    }
    graph_node **end = graph->successors;
    for (uint32_t i = 0; i <= graph->node_count; i++) {
        end += nodes[i].awaited;
        nodes[i].successors = end;
    }
    for (uint32_t i = graph->edge_count; i-- > 0;) {
        *--nodes[graph->edges[i].before].successors = &nodes[graph->edges[i].after];
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        nodes[i].work = graph->works[i];
        if (nodes[i].predecessors == 0) {
            nodes[i].predecessors = 1;
            *end++ = &nodes[i];
        }
        nodes[i].awaited = nodes[i].predecessors;
    }
    nodes[graph->node_count + 1].successors = end;
}

/* Goes through a run without the work, and leaves `awaited` at 0 in each node that it reaches. */
static uint32_t count_reachable(parrun_graph *graph) {
    uint32_t count = 0;
    graph_detour *ready = NULL;
    for (const graph_node *node = &graph->nodes[graph->node_count];; count++) {
        for (graph_node **each = node->successors; each != node[1].successors; each++) {
            if (--(*each)->awaited == 0) {
                graph_detour *detour = &graph->detours[*each - graph->nodes];
                detour->next = ready;
                ready = detour;
            }
        }
        if (ready == NULL) {
            return count;
        }
        node = &graph->nodes[ready - graph->detours];
        ready = ready->next;
    }
}

/* Each node that is not reached waits for another such, so going back far enough ends in a cycle.
 */
static parrun_status refuse_cycle(parrun_graph *graph) {
    graph_detour *stuck = graph->detours;
    for (const graph_edge *edge = graph->edges; edge != graph->edges + graph->edge_count; edge++) {
        if (graph->nodes[edge->before].awaited != 0) {
            stuck = &graph->detours[edge->after];
            stuck->next = &graph->detours[edge->before];
        }
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        stuck = stuck->next;
    }
    char message[PARRUN_MESSAGE_SIZE];
    snprintf(message, sizeof message, "the edge from node %u to node %u is part of a cycle",
             (unsigned)(stuck->next - graph->detours), (unsigned)(stuck - graph->detours));
    return fail(graph, PARRUN_INVALID, message);
}

static bool equip_node(parrun_graph *graph, uint32_t index) {
    graph_node *node = &graph->nodes[index];
    graph_detour *detour = &graph->detours[index];
    node->awaited = node->predecessors;
    *detour =
        (graph_detour){.fork = {.run = parrun_graph_run_stolen, .user = detour}, .graph = graph};
    if (node->work.run != NULL) {
        return true;
    }
    detour->job_task = parrun_task_create(
        graph->object.context, &PARRUN_TASK(.flags = PARRUN_TASK_ALWAYS, .job = node->work.user,
                                            .run = parrun_graph_after_job, .user = detour));
    if (detour->job_task != NULL) {
        detour->job_task->post.scope = graph->task;
    }
    return detour->job_task != NULL;
}

static parrun_status build_nodes(parrun_graph *graph) {
    parrun_context *context = graph->object.context;
    const size_t count = graph->node_count;
    graph->nodes = parrun_allocate(context, (count + 2) * sizeof(graph_node));
    graph->detours = parrun_allocate(context, count * sizeof(graph_detour));
    graph->successors = parrun_allocate(context, (count + graph->edge_count) * sizeof(void *));
    if (graph->nodes == NULL || graph->detours == NULL || graph->successors == NULL) {
        return PARRUN_NO_MEMORY;
    }
    link_nodes(graph);
    if (count_reachable(graph) != count) {
        return refuse_cycle(graph);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!equip_node(graph, i)) {
            return PARRUN_NO_MEMORY;
        }
    }
    return PARRUN_OK;
}

/* Want of memory here loses nothing that was added, so the graph does not remember it. */
parrun_status parrun_graph_prepare(parrun_graph *graph) {
    parrun_status status = check_idle(graph);
    if (status == PARRUN_OK && graph->nodes == NULL) {
        status = build_nodes(graph);
        if (status != PARRUN_OK) {
            unprepare(graph);
        }
        if (status == PARRUN_NO_MEMORY) {
            report(graph, status, "out of memory while preparing the graph");
        }
    }
    return status;
}

static parrun_status submit(parrun_graph *graph, parrun_task *parent, bool waits) {
    parrun_status status = parrun_graph_prepare(graph);
    if (status != PARRUN_OK) {
        return status;
    }
    parrun_task *task = graph->task;
    task_family *family = task->family;
    if (parent != NULL && parent->family != family) {
        return PARRUN_INVALID;
    }
    parrun_family_lock(family);
    status = parrun_task_launch(task, parent);
    task->pins = status == PARRUN_OK; /* until the last node has finished */
    if (status == PARRUN_OK && waits) {
        parrun_task_execute(task);
        status = parrun_task_await(task, PARRUN_FOREVER);
    }
    parrun_family_unlock(family);
    return status;
}

parrun_status parrun_graph_submit(parrun_graph *graph, parrun_task *parent) {
    return submit(graph, parent, false);
}

parrun_status parrun_graph_run(parrun_graph *graph) {
    return submit(graph, NULL, true);
}
