/* Splits a kernel at its barriers.
 *
 * A region is a copy of all that can follow one barrier before the next, so it can run as a loop
 * over the group. A value that it needs from before the barrier is computed again if it is cheap,
 * kept once if the whole group shares it, and otherwise kept for each invocation. */
#include "passes.h"

#define MOST_REPEATED_HEIGHT 8
#define MOST_BARRIERS 1000

/* What is known of a node of the whole kernel. */
typedef struct life {
    uint32_t position;
    uint32_t end; /* of a scope: the position of its last node */
    uint32_t last_use;
    uint32_t repeated_height; /* 0 unless it is computed again */
    node *saved;
    memory *kept;
} life;

typedef struct splitter {
    program *kernel;
    life *lives; /* by id */
    nodes values;
    nodes barriers;
    uint32_t position;
    const node *whole; /* the block that the whole kernel is in */
} splitter;

static uint32_t repeated_height(const splitter *pass, const node *value) {
    uint32_t height = 1;
    if (!is_pure(value) || value->type != U32 || value->shape == UNIFORM) {
        return 0;
    }
    for (int i = 0; i < MAX_OPERANDS && value->operands[i] != NULL; i++) {
        const node *operand = value->operands[i];
        const uint32_t below = pass->lives[operand->id].repeated_height;
        if (operand->list != NULL && operand->shape != UNIFORM && below == 0) {
            return 0;
        }
        height = (uint32_t)larger(height, below + 1);
    }
    return height <= MOST_REPEATED_HEIGHT ? height : 0;
}

static void define(splitter *pass, node *value) {
    pass->lives[value->id].position = pass->position;
    pass->lives[value->id].repeated_height = repeated_height(pass, value);
    APPEND(pass->values, value);
}

static void number(splitter *pass, const list *body) {
    for (uint32_t i = 0; body != NULL && i < body->count; i++) {
        node *at = body->items[i];
        pass->position++;
        define(pass, at);
        for (uint32_t j = 0; at->op == OP_LOOP && j < at->parameters.count; j++) {
            define(pass, at->parameters.items[j]);
        }
        number(pass, at->arms[0]);
        number(pass, at->arms[1]);
        pass->lives[at->id].end = pass->position;
        for (uint32_t j = 0; at->op == OP_BLOCK && j < at->parameters.count; j++) {
            define(pass, at->parameters.items[j]);
        }
        if (at->op == OP_BARRIER) {
            APPEND(pass->barriers, at);
        }
    }
}

/* A use inside a loop of a value from outside it lasts to the loop's end. */
static void note_use(splitter *pass, const node *value, const node *user) {
    if (value == NULL || value->list == NULL) {
        return;
    }
    life *known = &pass->lives[value->id];
    uint32_t last = pass->lives[user->id].position;
    for (const node *at = user; at->list != value->list; at = parent_of(at)) {
        last = parent_of(at)->op == OP_LOOP ? pass->lives[parent_of(at)->id].end : last;
    }
    known->last_use = (uint32_t)larger(known->last_use, last);
    for (int i = 0; i < MAX_OPERANDS && known->repeated_height != 0; i++) {
        note_use(pass, value->operands[i], user);
    }
}

static void note_uses(node *at, void *pass) {
    for (int i = 0; i < MAX_OPERANDS; i++) {
        note_use(pass, at->operands[i], at);
    }
    for (uint32_t i = 0; i < at->arguments.count; i++) {
        note_use(pass, at->arguments.items[i], at);
    }
}

static bool is_kept_at(const splitter *pass, const node *value, const node *barrier) {
    const life *known = &pass->lives[value->id];
    const uint32_t position = pass->lives[barrier->id].position;
    return known->position < position && known->last_use >= position &&
           known->repeated_height == 0 && encloses(value->list, barrier->list);
}

static node *saved_leaf(splitter *pass, const node *value) {
    program *kernel = pass->kernel;
    life *known = &pass->lives[value->id];
    if (known->saved == NULL) {
        known->saved = add_node(
            kernel, (node){.op = OP_SAVED, .type = value->type, .bits = kernel->saved.count});
        APPEND(kernel->saved, known->saved);
    }
    return known->saved;
}

static node private_access(program *kernel, operation op, memory *space, value_type type) {
    return (node){.op = op,
                  .type = type,
                  .operands = {constant(kernel, U32, 0), constant(kernel, U32, 1)},
                  .address = {space, space->bytes, 0, (uint32_t)space->bytes}};
}

static void store_private(program *kernel, memory *space, node *value) {
    node store = private_access(kernel, OP_STORE, space, value->type);
    store.operands[VALUE] = value;
    add_node(kernel, store);
}

static memory *kept_memory(splitter *pass, const node *value) {
    life *known = &pass->lives[value->id];
    if (known->kept == NULL) {
        known->kept = add_memory(pass->kernel, MEMORY_PRIVATE, is_wide(value->type) ? 8 : 4);
    }
    return known->kept;
}

static node *copy_operation(splitter *pass, const node *at);

/* The region's form of a value of the whole kernel. */
static node *translate(splitter *pass, node *value) {
    if (value == NULL || value->list == NULL) {
        return value;
    }
    if (value->copy != NULL) {
        return value->copy;
    }
    if (pass->lives[value->id].repeated_height != 0) {
        return copy_operation(pass, value);
    }
    if (value->shape == UNIFORM) {
        return saved_leaf(pass, value);
    }
    node load = private_access(pass->kernel, OP_LOAD, kept_memory(pass, value), value->type);
    load.bits = (uint32_t)value->stride;
    return add_node(pass->kernel, load);
}

static nodes translate_all(splitter *pass, nodes values) {
    nodes copies = {0};
    for (uint32_t i = 0; i < values.count; i++) {
        node *copy = translate(pass, values.items[i]);
        APPEND(copies, copy);
    }
    return copies;
}

static node *copy_operation(splitter *pass, const node *at) {
    node model = {.op = at->op, .type = at->type, .bits = at->bits, .address = at->address};
    for (int i = 0; i < MAX_OPERANDS; i++) {
        model.operands[i] = translate(pass, at->operands[i]);
    }
    return add_node(pass->kernel, model);
}

/* Keeps what this region has computed and a later one needs, and ends the region. */
static void stop_at(splitter *pass, const node *barrier) {
    program *kernel = pass->kernel;
    for (uint32_t i = 0; i < pass->values.count; i++) {
        const node *value = pass->values.items[i];
        if (value->copy == NULL || !is_kept_at(pass, value, barrier)) {
            continue;
        }
        if (value->shape == UNIFORM) {
            const uint64_t slot = saved_leaf(pass, value)->bits;
            add_node(kernel, (node){.op = OP_SAVE, .bits = slot, .operands = {value->copy}});
        } else {
            store_private(kernel, kept_memory(pass, value), value->copy);
        }
    }
    if (kernel->waiting != NULL) {
        store_private(kernel, kernel->waiting, constant(kernel, U32, barrier->bits));
    } else {
        add_node(kernel, (node){.op = OP_WAIT, .bits = barrier->bits});
    }
    add_jump(kernel, pass->whole->copy, (nodes){0});
}

static void bind_parameters(const node *scope, nodes values) {
    for (uint32_t i = 0; i < scope->parameters.count; i++) {
        scope->parameters.items[i]->copy = ITEM(values, i);
    }
}

static bool end_copied_block(splitter *pass, const node *block) {
    nodes results;
    const bool reached = end_block(pass->kernel, block->copy, &results);
    if (reached) {
        bind_parameters(block, results);
    }
    return reached;
}

static void copy_list(splitter *pass, const list *body, uint32_t first);

/* Whether every way round a loop passes a barrier, so that a copy of it never repeats. */
static bool never_repeats(const node *loop) {
    const node *at = loop->jumps.count == 1 ? loop->jumps.items[0] : loop;
    for (; at != loop; at = parent_of(at)) {
        for (uint32_t i = 0; at->list->items[i] != at; i++) {
            if (at->list->items[i]->op == OP_BARRIER) {
                return true;
            }
        }
    }
    return false;
}

static void copy_loop(splitter *pass, node *loop, nodes first_values) {
    if (never_repeats(loop)) {
        bind_parameters(loop, first_values);
        copy_list(pass, loop->arms[0], 0);
        return;
    }
    loop->copy = begin_loop(pass->kernel, first_values);
    bind_parameters(loop, loop->copy->parameters);
    copy_list(pass, loop->arms[0], 0);
}

static void copy_branch(splitter *pass, const node *branch) {
    node *condition = translate(pass, branch->operands[0]);
    if (condition->op == OP_CONSTANT) {
        copy_list(pass, branch->arms[condition->bits == 0], 0);
        return;
    }
    const node *copy = begin_scope(pass->kernel, OP_IF, condition);
    for (int arm = 0; arm < 2; arm++) {
        pass->kernel->here = copy->arms[arm];
        copy_list(pass, branch->arms[arm], 0);
    }
}

static void copy_list(splitter *pass, const list *body, uint32_t first) {
    program *kernel = pass->kernel;
    for (uint32_t i = first; i < body->count; i++) {
        node *at = body->items[i];
        kernel->line = at->line;
        if (at->op == OP_BARRIER) {
            stop_at(pass, at);
            return;
        }
        if (at->op == OP_BLOCK) {
            at->copy = begin_scope(kernel, OP_BLOCK, NULL);
            copy_list(pass, at->arms[0], 0);
            if (!end_copied_block(pass, at)) {
                return;
            }
        } else if (at->op == OP_LOOP) {
            copy_loop(pass, at, translate_all(pass, at->arguments));
        } else if (at->op == OP_IF) {
            copy_branch(pass, at);
        } else if (at->op == OP_JUMP) {
            add_jump(kernel, at->target->copy, translate_all(pass, at->arguments));
        } else {
            at->copy = copy_operation(pass, at);
        }
    }
}

/* Copies what follows a barrier inside `body`. A loop is finished first and then begun again. */
static void copy_after(splitter *pass, const list *body, node *barrier) {
    node *at = barrier;
    const list *arm = NULL;
    while (at->list != body) {
        arm = at->list;
        at = parent_of(at);
    }
    if (at->op == OP_BLOCK || at->op == OP_LOOP) {
        at->copy = begin_scope(pass->kernel, OP_BLOCK, NULL);
    }
    if (arm != NULL) {
        copy_after(pass, arm, barrier);
    }
    nodes next_values;
    if (at->op == OP_LOOP && end_block(pass->kernel, at->copy, &next_values)) {
        copy_loop(pass, at, next_values);
    }
    if (at == barrier || (at->op == OP_BLOCK && end_copied_block(pass, at))) {
        uint32_t index = 0;
        while (body->items[index] != at) {
            index++;
        }
        copy_list(pass, body, index + 1);
    }
}

static void make_region(splitter *pass, node *whole, node *barrier) {
    program *kernel = pass->kernel;
    for (uint32_t i = 0; i < pass->values.count; i++) {
        pass->values.items[i]->copy = NULL;
    }
    kernel->line = barrier != NULL ? barrier->line : kernel->first_line;
    whole->copy = begin_region(kernel);
    if (kernel->waiting != NULL) {
        store_private(kernel, kernel->waiting, constant(kernel, U32, 0));
    }
    if (barrier != NULL) {
        copy_after(pass, whole->arms[0], barrier);
    } else {
        copy_list(pass, whole->arms[0], 0);
    }
}

void split_at_barriers(program *kernel) {
    const region all = kernel->regions.items[0];
    node *whole = all.body->items[0];
    splitter pass = {
        .kernel = kernel, .lives = NEW_ARRAY(life, kernel->node_count + 1), .whole = whole};
    classify(kernel, &all, WHOLE_GROUP);
    number(&pass, all.body);
    if (pass.barriers.count == 0) {
        return;
    }
    if (pass.barriers.count > MOST_BARRIERS) {
        fail_at(pass.barriers.items[MOST_BARRIERS]->line, "a kernel has at most %d barriers",
                MOST_BARRIERS);
    }
    walk(all.body, note_uses, &pass);
    for (uint32_t i = 0; i < pass.barriers.count; i++) {
        pass.barriers.items[i]->bits = i + 1;
        if (pass.barriers.items[i]->partial && kernel->waiting == NULL) {
            kernel->waiting = add_memory(kernel, MEMORY_PRIVATE, 4);
        }
    }
    kernel->regions.count = 0;
    make_region(&pass, whole, NULL);
    for (uint32_t i = 0; i < pass.barriers.count; i++) {
        make_region(&pass, whole, pass.barriers.items[i]);
    }
}
