/* Removes the values that nothing needs, with the parameters that carry them. */
#include "passes.h"

static void unmark(node *at, void *user) {
    (void)user;
    at->marked = false;
    for (uint32_t i = 0; i < at->parameters.count; i++) {
        at->parameters.items[i]->marked = false;
    }
}

static void need(node *value, nodes *pending) {
    if (value != NULL && !value->marked) {
        value->marked = true;
        APPEND(*pending, value);
    }
}

static void need_effect(node *at, void *pending) {
    if (at->op >= OP_STORE) {
        need(at, pending);
    }
}

static void need_arguments(const node *parameter, nodes *pending) {
    const node *scope = parameter->target;
    uint32_t index = 0;
    while (scope->parameters.items[index] != parameter) {
        index++;
    }
    if (scope->op == OP_LOOP) {
        need(scope->arguments.items[index], pending);
    }
    for (uint32_t i = 0; i < scope->jumps.count; i++) {
        need(scope->jumps.items[i]->arguments.items[index], pending);
    }
}

/* Keeps the values whose counterparts in `parameters` are needed. */
static void keep_needed(nodes *values, nodes parameters) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < values->count; i++) {
        if (parameters.items[i]->marked) {
            values->items[kept++] = values->items[i];
        }
    }
    values->count = kept;
}

static void sweep(node *at, void *user) {
    (void)user;
    for (int arm = 0; arm < 2 && at->arms[arm] != NULL; arm++) {
        nodes body = {at->arms[arm]->items, at->arms[arm]->count};
        keep_needed(&body, body);
        at->arms[arm]->count = body.count;
    }
    if (at->op == OP_BLOCK || at->op == OP_LOOP) {
        for (uint32_t i = 0; i < at->jumps.count; i++) {
            keep_needed(&at->jumps.items[i]->arguments, at->parameters);
        }
        keep_needed(&at->arguments, at->parameters);
        keep_needed(&at->parameters, at->parameters);
    }
}

void prune(program *kernel, const region *part) {
    nodes pending = {0};
    for (uint32_t i = 0; i < kernel->floating.count; i++) {
        kernel->floating.items[i]->marked = false;
    }
    walk(part->body, unmark, NULL);
    walk(part->body, need_effect, &pending);
    for (uint32_t next = 0; next < pending.count; next++) {
        const node *at = pending.items[next];
        for (int i = 0; i < MAX_OPERANDS; i++) {
            need(at->operands[i], &pending);
        }
        if (at->op == OP_PARAMETER) {
            need_arguments(at, &pending);
        }
    }
    walk(part->body, sweep, NULL);
}
