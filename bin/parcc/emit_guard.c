/* The guards of a run: tests, made once, of what would otherwise be tested in every lane.
 *
 * They follow the branches on floating conditions, so code that the run skips does not stop it. */
#include "emit.h"

typedef struct guarded_access {
    const node *access;
    const list *scope;
} guarded_access;

typedef struct guard_writer {
    emitter *writer;
    const list *scope; /* the nearest arm that the guards follow */
    uint32_t count;
    struct {
        ARRAY_OF(guarded_access);
    } accesses;
} guard_writer;

/* Signed numbers compare as unsigned ones do once their signs are flipped. */
static const char *ordered(const node *value, bool is_signed) {
    return is_signed ? format("(%s ^ PK_SIGN)", name_of_value(value)) : name_of_value(value);
}

/* The part of the run for which a value has the shape that it is assumed to have. */
static const char *assumption(const node *value) {
    const bool linear_left = value->operands[0]->shape == LINEAR;
    const bool is_signed =
        value->op == OP_LESS_SIGNED || value->op == OP_MIN_SIGNED || value->op == OP_MAX_SIGNED;
    const char *moving = ordered(value->operands[!linear_left], is_signed);
    const char *fixed = ordered(value->operands[linear_left], is_signed);
    const int stride = value->operands[!linear_left]->stride;
    switch (value->op) {
    case OP_EQUAL:
        return format("pk_steady(run, %s - %s, %d, 1)", moving, fixed, stride);
    case OP_LESS:
    case OP_LESS_SIGNED:
        return format("pk_steady(run, %s, %d, %s + %d)", moving, stride, fixed, !linear_left);
    case OP_MIN:
    case OP_MIN_SIGNED:
        return format("pk_inside(run, %s, %d, 0, %s)", moving, stride, fixed);
    case OP_MAX:
    case OP_MAX_SIGNED:
        return format("pk_inside(run, %s, %d, %s, ~0U)", moving, stride, fixed);
    case OP_DIVIDE:
        return format("pk_same_quotient(run, %s, %d, %s, ~0U)", moving, stride, fixed);
    case OP_DIVIDE_SIGNED:
        return format("pk_same_quotient(run, %s, %d, %s, ~PK_SIGN)", moving, stride, fixed);
    case OP_AND:
        return format("pk_same_quotient(run, %s, %d, %s + 1, ~0U)", moving, stride, fixed);
    default:
        return format("pk_same_quotient(run, %s, %d, 1U << %s, ~0U)", moving, stride, fixed);
    }
}

static void guard_value(guard_writer *guards, node *value) {
    if (value == NULL || value->list != NULL || value->height == 0 ||
        (value->written_in != NULL && encloses(value->written_in, guards->scope))) {
        return;
    }
    value->written_in = guards->scope;
    for (int i = 0; i < MAX_OPERANDS; i++) {
        guard_value(guards, value->operands[i]);
    }
    if (value->assumed) {
        put(guards->writer, "run = %s;", assumption(value));
        guards->count++;
    }
}

static void guard_access(guard_writer *guards, const node *access) {
    const node *index = access->operands[INDEX];
    for (uint32_t i = 0; i < guards->accesses.count; i++) {
        const guarded_access *done = &guards->accesses.items[i];
        if (done->access->operands[INDEX] == index &&
            done->access->operands[LIMIT] == access->operands[LIMIT] &&
            encloses(done->scope, guards->scope)) {
            return;
        }
    }
    APPEND(guards->accesses, (guarded_access){access, guards->scope});
    put(guards->writer, "run = pk_below(run, %s, %d, %s);", name_of_value(index), index->stride,
        name_of_value(access->operands[LIMIT]));
    guards->count++;
}

static void guard_list(guard_writer *guards, const list *body);

static void guard_arms(guard_writer *guards, const node *branch) {
    const list *outer = guards->scope;
    put(guards->writer, "if (%s) {", name_of_value(branch->operands[0]));
    for (int arm = 0; arm < 2; arm++) {
        guards->scope = branch->arms[arm];
        guard_list(guards, branch->arms[arm]);
        put(guards->writer, arm == 0 ? "} else {" : "}");
    }
    guards->scope = outer;
}

static void guard_list(guard_writer *guards, const list *body) {
    for (uint32_t i = 0; body != NULL && i < body->count; i++) {
        const node *at = body->items[i];
        for (int j = 0; j < MAX_OPERANDS; j++) {
            guard_value(guards, at->operands[j]);
        }
        for (uint32_t j = 0; j < at->arguments.count; j++) {
            guard_value(guards, at->arguments.items[j]);
        }
        if (is_access(at) && is_guarded_access(at)) {
            guard_access(guards, at);
        }
        if (at->op == OP_IF && at->operands[0]->list == NULL && at->operands[0]->shape == UNIFORM) {
            guard_arms(guards, at);
        } else {
            guard_list(guards, at->arms[0]);
            guard_list(guards, at->arms[1]);
        }
    }
}

uint32_t emit_guards(emitter *writer, const region *part) {
    guard_writer guards = {.writer = writer, .scope = part->body};
    forget_writings(writer->kernel);
    guard_list(&guards, part->body);
    return guards.count;
}
