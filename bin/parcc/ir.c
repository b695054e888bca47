#include "ir.h"

#include <string.h>

/* Taller expressions of the ids are computed once, where they stand, and not wherever needed. */
#define MOST_FLOATING_HEIGHT 14
/* C compilers limit the nesting of braces: Clang to 256. */
#define MOST_DISSOLVED_DEPTH 64
#define MOST_NODES 400000

bool encloses(const list *outer, const list *inner) {
    while (inner->depth > outer->depth) {
        inner = inner->owner->list;
    }
    return inner == outer;
}

void walk(const list *body, visitor *visit, void *user) {
    for (uint32_t i = 0; body != NULL && i < body->count; i++) {
        visit(body->items[i], user);
        walk(body->items[i]->arms[0], visit, user);
        walk(body->items[i]->arms[1], visit, user);
    }
}

static node *new_node(program *kernel, const node *model) {
    node *made = NEW(node);
    *made = *model;
    made->id = ++kernel->node_count;
    made->line = kernel->line;
    made->most = upper_bound(kernel, model);
    if (made->id > MOST_NODES) {
        fail_at(kernel->line, "the shader is too large: over %d operations", MOST_NODES);
    }
    return made;
}

node *add_parameter(program *kernel, node *scope, value_type type) {
    node *parameter = new_node(kernel, &(node){.op = OP_PARAMETER, .type = type, .target = scope});
    parameter->list = scope->op == OP_LOOP ? scope->arms[0] : scope->list;
    APPEND(scope->parameters, parameter);
    return parameter;
}

/* A value that equals `value` and is visible in `where`. */
static node *visible_in(program *kernel, node *value, const list *where) {
    if (value->list == NULL || encloses(value->list, where)) {
        return value;
    }
    node *block = parent_of(value);
    while (block != NULL && !encloses(block->list, where)) {
        block = parent_of(block);
    }
    if (block == NULL || block->op != OP_BLOCK) {
        return constant(kernel, value->type, 0); /* it is not defined on the way here */
    }
    for (uint32_t i = 0; i < block->parameters.count; i++) {
        if (block->parameters.items[i]->stands_for == value) {
            return block->parameters.items[i];
        }
    }
    for (uint32_t i = 0; i < block->jumps.count; i++) {
        node *jump = block->jumps.items[i];
        node *argument = visible_in(kernel, value, jump->list);
        APPEND(jump->arguments, argument);
    }
    node *parameter = add_parameter(kernel, block, value->type);
    parameter->stands_for = value;
    return parameter;
}

static bool is_fixed(const memory *space) {
    return space->kind == MEMORY_UNIFORM || space->kind == MEMORY_CONSTANTS ||
           space->kind == MEMORY_TABLE;
}

/* Whether the node can float. It is given its height. */
static bool can_float(node *model) {
    bool integers = model->type == U32;
    if (!is_pure(model) && !(model->op == OP_LOAD && is_fixed(model->address.memory))) {
        return false;
    }
    model->height = model->op == OP_POSITION || model->op == OP_LANE;
    for (int i = 0; i < MAX_OPERANDS && model->operands[i] != NULL; i++) {
        const node *operand = model->operands[i];
        if (operand->list != NULL) {
            return false;
        }
        integers &= operand->type == U32;
        model->height = (uint32_t)larger(model->height, operand->height + (operand->height != 0));
    }
    return model->height == 0 ||
           (integers && is_pure(model) && model->height <= MOST_FLOATING_HEIGHT);
}

static bool same_value(const node *a, const node *b) {
    for (int i = 0; i < MAX_OPERANDS; i++) {
        if (a->operands[i] != b->operands[i]) {
            return false;
        }
    }
    return a->op == b->op && a->type == b->type && a->bits == b->bits &&
           a->address.memory == b->address.memory && a->address.scale == b->address.scale &&
           a->address.offset == b->address.offset && a->address.bytes == b->address.bytes;
}

static node *add_floating(program *kernel, const node *model) {
    uint64_t hash = model->op + 67 * (model->bits + model->address.offset);
    for (int i = 0; i < MAX_OPERANDS && model->operands[i] != NULL; i++) {
        hash = hash * 131 + model->operands[i]->id;
    }
    node **bucket = &kernel->buckets[hash % (FLOATING_BUCKETS - 3)];
    for (node *known = *bucket; known != NULL; known = known->same_hash) {
        if (same_value(known, model)) {
            return known;
        }
    }
    node *made = new_node(kernel, model);
    made->same_hash = *bucket;
    *bucket = made;
    APPEND(kernel->floating, made);
    return made;
}

node *add_node(program *kernel, node model) {
    node *simpler = is_pure(&model) ? simplify(kernel, &model) : NULL;
    if (simpler != NULL) {
        return simpler;
    }
    if (can_float(&model)) {
        return add_floating(kernel, &model);
    }
    for (int i = 0; i < MAX_OPERANDS && model.operands[i] != NULL; i++) {
        model.operands[i] = visible_in(kernel, model.operands[i], kernel->here);
    }
    node *made = new_node(kernel, &model);
    made->list = kernel->here;
    APPEND(*kernel->here, made);
    return made;
}

node *constant(program *kernel, value_type type, uint64_t bits) {
    const node model = {
        .op = OP_CONSTANT, .type = type, .bits = is_wide(type) ? bits : (uint32_t)bits};
    return add_floating(kernel, &model);
}

node *float_constant(program *kernel, value_type type, double value) {
    const float single = (float)value;
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &value, sizeof wide);
    return constant(kernel, type, type == F64 ? wide : narrow);
}

node *leaf(program *kernel, operation op, uint32_t axis) {
    return add_node(kernel, (node){.op = op, .bits = axis});
}

node *unary(program *kernel, operation op, node *operand) {
    return convert(kernel, op, operand->type, operand);
}

node *binary(program *kernel, operation op, node *left, node *right) {
    const value_type type = is_comparison(op) ? U32 : left->type;
    return add_node(kernel, (node){.op = op, .type = type, .operands = {left, right}});
}

node *with_constant(program *kernel, operation op, node *left, uint64_t right) {
    return binary(kernel, op, left, constant(kernel, left->type, right));
}

node *convert(program *kernel, operation op, value_type type, node *operand) {
    return add_node(kernel, (node){.op = op, .type = type, .operands = {operand}});
}

node *choose(program *kernel, node *condition, node *yes, node *no) {
    return add_node(kernel,
                    (node){.op = OP_SELECT, .type = yes->type, .operands = {condition, yes, no}});
}

node *invert(program *kernel, node *value) {
    return with_constant(kernel, OP_XOR, value, UINT64_MAX);
}

node *remainder_of(program *kernel, node *dividend, node *divisor) {
    if (divisor->op == OP_CONSTANT && (divisor->bits & (divisor->bits - 1)) == 0) {
        return with_constant(kernel, OP_AND, dividend, divisor->bits - 1);
    }
    node *quotient = binary(kernel, OP_DIVIDE, dividend, divisor);
    node *rest =
        binary(kernel, OP_SUBTRACT, dividend, binary(kernel, OP_MULTIPLY, quotient, divisor));
    if (rest->type == U32) {
        rest->most = (uint32_t)smaller(rest->most, divisor->most - 1);
    }
    return rest;
}

memory *add_memory(program *kernel, memory_kind kind, uint64_t size) {
    memory *space = NEW(memory);
    *space = (memory){.kind = kind, .id = kernel->memories.count, .bytes = size};
    APPEND(kernel->memories, space);
    return space;
}

node *limit_of(program *kernel, memory *space, uint64_t scale, uint64_t extent) {
    if (space->kind == MEMORY_STORAGE || space->kind == MEMORY_UNIFORM) {
        return add_node(kernel,
                        (node){.op = OP_LIMIT, .bits = extent, .address = {space, scale, 0, 0}});
    }
    return constant(kernel, U32, space->bytes < extent ? 0 : (space->bytes - extent) / scale + 1);
}

node *begin_region(program *kernel) {
    kernel->here = NEW(list);
    APPEND(kernel->regions, (region){kernel->here});
    return begin_scope(kernel, OP_BLOCK, NULL);
}

node *begin_scope(program *kernel, operation op, node *condition) {
    node *scope = add_node(kernel, (node){.op = op, .operands = {condition}});
    for (int arm = 0; arm < (op == OP_IF ? 2 : 1); arm++) {
        scope->arms[arm] = NEW(list);
        *scope->arms[arm] = (list){.owner = scope, .depth = scope->list->depth + 1};
    }
    kernel->here = scope->arms[0];
    return scope;
}

static nodes all_visible(program *kernel, nodes values) {
    nodes visible = {0};
    for (uint32_t i = 0; i < values.count; i++) {
        node *value = visible_in(kernel, values.items[i], kernel->here);
        APPEND(visible, value);
    }
    return visible;
}

node *begin_loop(program *kernel, nodes first_values) {
    const nodes arguments = all_visible(kernel, first_values);
    node *loop = begin_scope(kernel, OP_LOOP, NULL);
    loop->arguments = arguments;
    for (uint32_t i = 0; i < arguments.count; i++) {
        add_parameter(kernel, loop, arguments.items[i]->type);
    }
    return loop;
}

void add_jump(program *kernel, node *target, nodes arguments) {
    node *jump = add_node(
        kernel,
        (node){.op = OP_JUMP, .target = target, .arguments = all_visible(kernel, arguments)});
    APPEND(target->jumps, jump);
}

/* What follows a block with one way out can stand in place of that jump, where the conditions that
 * lead to it are plain to see. It must not move into a loop or another block's body. */
static bool can_dissolve(const node *block) {
    const node *jump = block->jumps.items[0];
    for (const node *at = parent_of(jump); at != block; at = parent_of(at)) {
        if (at->op == OP_LOOP || at->jumps.count != 0) {
            return false;
        }
    }
    return block->jumps.count == 1 &&
           (jump->list->depth < MOST_DISSOLVED_DEPTH || parent_of(jump) == block);
}

/* The argument at `index` if every jump has the same and it is visible after the block. */
static node *common_argument(const node *block, uint32_t index) {
    node *first = block->jumps.items[0]->arguments.items[index];
    for (uint32_t i = 1; i < block->jumps.count; i++) {
        if (block->jumps.items[i]->arguments.items[index] != first) {
            return NULL;
        }
    }
    return first->list == NULL || encloses(first->list, block->list) ? first : NULL;
}

/* Takes away a block that nothing jumps to, leaving its body in its place. */
static void unwrap(node *block) {
    list *outer = block->list;
    const list *body = block->arms[0];
    outer->count--;
    for (uint32_t i = 0; i < body->count; i++) {
        node *moved = body->items[i];
        moved->list = outer;
        for (uint32_t j = 0; moved->op == OP_BLOCK && j < moved->parameters.count; j++) {
            moved->parameters.items[j]->list = outer;
        }
        APPEND(*outer, moved);
    }
}

static void renumber_depth(node *at, void *user) {
    (void)user;
    for (int arm = 0; arm < 2 && at->arms[arm] != NULL; arm++) {
        at->arms[arm]->depth = at->list->depth + 1;
    }
}

/* Whether a block only chooses between values that are there already, as && and ?: often do. */
static bool only_chooses(const node *block) {
    const list *body = block->arms[0];
    bool chooses = body->count == 1 && body->items[0]->op == OP_IF && block->jumps.count == 2;
    for (int arm = 0; arm < 2 && chooses; arm++) {
        chooses = body->items[0]->arms[arm]->items[0] == block->jumps.items[arm];
    }
    return chooses;
}

static nodes replace_by_choices(program *kernel, const node *block) {
    node *condition = block->arms[0]->items[0]->operands[0];
    const nodes yes = block->jumps.items[0]->arguments;
    const nodes no = block->jumps.items[1]->arguments;
    nodes results = {0};
    kernel->here = block->list;
    kernel->here->count--;
    for (uint32_t i = 0; i < yes.count; i++) {
        APPEND(results, choose(kernel, condition, yes.items[i], no.items[i]));
    }
    return results;
}

bool end_block(program *kernel, node *block, nodes *results) {
    *results = (nodes){0};
    if (block->jumps.count == 0) {
        return false;
    }
    if (only_chooses(block)) {
        *results = replace_by_choices(kernel, block);
        return true;
    }
    const node *first = block->jumps.items[0];
    if (can_dissolve(block)) {
        *results = first->arguments;
        kernel->here = parent_of(first) == block ? block->list : first->list;
        first->list->count--;
        unwrap(block);
        walk(block->arms[0], renumber_depth, NULL);
        return true;
    }
    kernel->here = block->list;
    for (uint32_t i = 0; i < first->arguments.count; i++) {
        node *parameter = add_parameter(kernel, block, first->arguments.items[i]->type);
        node *common = common_argument(block, i);
        APPEND(*results, common != NULL ? common : parameter);
    }
    return true;
}
