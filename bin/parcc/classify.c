/* Sorts values into uniform, linear and varying, and finds where lanes part and meet again.
 *
 * It starts from the hope that everything is uniform and repeats until nothing gets worse. */
#include "passes.h"

#include <stdlib.h>

/* A larger stride gains nothing over a gather, and this one cannot overflow a vector's reach. */
#define MOST_STRIDE 65536

typedef struct classifier {
    const program *kernel;
    viewpoint view;
    bool changed;
} classifier;

typedef struct form {
    shape shape;
    int32_t stride;
} form;

static const form uniform = {UNIFORM, 0};
static const form varying = {VARYING, 0};

static form form_of(const node *value) {
    EXPECT_VALID(value != NULL);
    return (form){value->shape, value->stride};
}

static bool is_unknown(const node *value) {
    return value->shape == VARYING && value->stride == 0;
}

/* The form of an affine function of `a` and `b`. */
static form stepping(const node *a, const node *b, int64_t stride) {
    if (is_unknown(a) || is_unknown(b) || llabs(stride) > MOST_STRIDE) {
        return varying;
    }
    if (a->shape == VARYING || b->shape == VARYING) {
        return (form){VARYING, (int32_t)stride};
    }
    return (form){stride == 0 ? UNIFORM : LINEAR, (int32_t)stride};
}

/* The form of a value that is sometimes one and sometimes the other. */
static form either(form a, form b) {
    if (a.shape == b.shape && a.stride == b.stride) {
        return a;
    }
    const bool agree = a.stride == b.stride || a.shape == UNIFORM || b.shape == UNIFORM;
    return (form){VARYING, !agree ? 0 : a.stride != 0 ? a.stride : b.stride};
}

static form blurred(form exact) {
    return (form){VARYING, exact.stride};
}

static form integer_form(const node *at) {
    const node *a = at->operands[0];
    const node *b = at->operands[1];
    const bool by_constant = b->op == OP_CONSTANT;
    switch (at->op) {
    case OP_ADD:
        return stepping(a, b, (int64_t)a->stride + b->stride);
    case OP_SUBTRACT:
        return stepping(a, b, (int64_t)a->stride - b->stride);
    case OP_MULTIPLY:
        return by_constant ? stepping(a, b, (int64_t)a->stride * (int32_t)b->bits) : varying;
    case OP_SHIFT_LEFT:
        return by_constant ? stepping(a, b, a->stride * (INT64_C(1) << b->bits)) : varying;
    case OP_MIN:
    case OP_MAX:
    case OP_MIN_SIGNED:
    case OP_MAX_SIGNED:
        return blurred(either(form_of(a), form_of(b)));
    case OP_SELECT: {
        const form chosen = either(form_of(b), form_of(at->operands[2]));
        return a->shape == UNIFORM ? chosen : blurred(chosen);
    }
    default:
        return varying;
    }
}

/* Whether a quotient by `divisor` stays the same for long enough to be worth a guard. */
static bool lasts(const classifier *pass, const node *dividend, uint64_t divisor) {
    const uint64_t reach = (uint64_t)abs(dividend->stride) * pass->kernel->lanes;
    return divisor % reach == 0 || divisor >= 4 * reach;
}

/* The form that a floating value has in most of a row: comparisons do not flip, clamps do not
 * bite and quotients do not change. */
static form usual_form(const classifier *pass, const node *at) {
    const node *a = at->operands[0];
    const node *b = at->operands[1];
    const bool linear_left = a->shape == LINEAR && b->shape == UNIFORM;
    const bool one_linear = linear_left || (a->shape == UNIFORM && b->shape == LINEAR);
    const bool by_constant = linear_left && b->op == OP_CONSTANT;
    switch (at->op) {
    case OP_EQUAL:
    case OP_LESS:
    case OP_LESS_SIGNED:
        return one_linear ? uniform : varying;
    case OP_MIN:
    case OP_MAX:
    case OP_MIN_SIGNED:
    case OP_MAX_SIGNED:
        return one_linear ? form_of(linear_left ? a : b) : varying;
    case OP_DIVIDE:
    case OP_DIVIDE_SIGNED:
        return linear_left && (!by_constant || lasts(pass, a, b->bits)) ? uniform : varying;
    case OP_SHIFT_RIGHT:
    case OP_SHIFT_RIGHT_SIGNED:
        return by_constant && lasts(pass, a, UINT64_C(1) << b->bits) ? uniform : varying;
    case OP_AND:
        return by_constant && (b->bits & (b->bits + 1)) == 0 && lasts(pass, a, b->bits + 1)
                   ? form_of(a)
                   : varying;
    default:
        return varying;
    }
}

static form computed_form(const classifier *pass, node *at) {
    bool all_uniform = true;
    for (int i = 0; i < MAX_OPERANDS && at->operands[i] != NULL; i++) {
        all_uniform &= at->operands[i]->shape == UNIFORM;
    }
    if (all_uniform) {
        return uniform;
    }
    if (!is_pure(at) || at->type != U32 || at->operands[1] == NULL ||
        at->operands[0]->type != U32) {
        return varying;
    }
    const form certain = integer_form(at);
    if (certain.shape != VARYING || pass->view != GUARDED_RUN || at->list != NULL) {
        return certain;
    }
    const form usual = usual_form(pass, at);
    at->assumed = usual.shape != VARYING;
    return at->assumed ? usual : certain;
}

static form value_form(const classifier *pass, node *at) {
    switch (at->op) {
    case OP_POSITION:
        if (pass->view == WHOLE_GROUP) {
            return (form){VARYING, at->bits == 0};
        }
        return at->bits == 0 ? (form){LINEAR, 1} : uniform;
    case OP_BALLOT:
        return pass->view == WHOLE_GROUP ? varying : uniform;
    case OP_SHUFFLE:
        return at->operands[0]->shape == UNIFORM ||
                       (at->operands[1]->shape == UNIFORM && pass->view != WHOLE_GROUP)
                   ? uniform
                   : varying;
    case OP_LANE:
    case OP_ACTIVE:
    case OP_ATOMIC:
        return varying;
    case OP_LOAD:
        /* The `bits` of a value that was kept across a barrier are its likely stride. */
        return at->address.memory->kind == MEMORY_PRIVATE ? (form){VARYING, (int32_t)at->bits}
                                                          : computed_form(pass, at);
    default:
        return computed_form(pass, at);
    }
}

static void set_form(node *value, form found) {
    value->shape = found.shape;
    value->stride = found.stride;
}

static void raise_flag(classifier *pass, bool *flag) {
    pass->changed |= !*flag;
    *flag = true;
}

/* Lanes wait at the target if others may still have work on the way there. */
static void classify_jump(classifier *pass, const node *jump) {
    node *scope = jump->target;
    for (const node *at = parent_of(jump); at != scope; at = parent_of(at)) {
        if (at->op == OP_IF ? at->operands[0]->shape != UNIFORM : at->masked) {
            raise_flag(pass, &scope->masked);
        }
    }
    for (node *at = parent_of(jump); at != scope && scope->masked; at = parent_of(at)) {
        if (at->op != OP_IF) {
            raise_flag(pass, &at->masked);
            raise_flag(pass, &at->escaped);
        }
    }
}

static bool leaves_loop(const node *jump) {
    for (const node *at = parent_of(jump); at != jump->target; at = parent_of(at)) {
        if (at->op == OP_LOOP) {
            return true;
        }
    }
    return false;
}

static bool is_merged(const node *scope, uint32_t index) {
    for (uint32_t i = 0; i < scope->jumps.count && scope->masked; i++) {
        const node *jump = scope->jumps.items[i];
        if (leaves_loop(jump) ||
            jump->arguments.items[index] != scope->jumps.items[0]->arguments.items[index]) {
            return true;
        }
    }
    return false;
}

/* Sets the parameters of a scope from the arguments of its jumps. */
static void classify_parameters(classifier *pass, const node *scope) {
    for (uint32_t index = 0; index < scope->parameters.count; index++) {
        node *parameter = scope->parameters.items[index];
        form joined = form_of(scope->op == OP_LOOP ? parameter
                                                   : scope->jumps.items[0]->arguments.items[index]);
        for (uint32_t i = 0; i < scope->jumps.count; i++) {
            joined = either(joined, form_of(scope->jumps.items[i]->arguments.items[index]));
        }
        parameter->merged = is_merged(scope, index);
        joined = parameter->merged ? blurred(joined) : joined;
        if (scope->op == OP_BLOCK) {
            set_form(parameter, joined);
        } else if (joined.shape == VARYING && parameter->shape != VARYING) {
            set_form(parameter, joined);
            raise_flag(pass, &parameter->unsteady);
        }
    }
}

/* A loop's parameter has the form of its first value until it is found to vary. */
static void enter_loop(const node *loop) {
    for (uint32_t i = 0; i < loop->parameters.count; i++) {
        if (!loop->parameters.items[i]->unsteady) {
            set_form(loop->parameters.items[i], form_of(loop->arguments.items[i]));
        }
    }
}

static void classify_list(classifier *pass, const list *body, bool partial) {
    for (uint32_t i = 0; i < body->count; i++) {
        node *at = body->items[i];
        at->partial = partial;
        if (at->op == OP_JUMP) {
            classify_jump(pass, at);
        } else if (at->op == OP_IF) {
            partial |= at->operands[0]->shape != UNIFORM;
            classify_list(pass, at->arms[0], partial);
            classify_list(pass, at->arms[1], partial);
        } else if (at->op == OP_LOOP) {
            enter_loop(at);
            classify_list(pass, at->arms[0], partial || at->masked);
            classify_parameters(pass, at);
        } else if (at->op == OP_BLOCK) {
            classify_list(pass, at->arms[0], partial);
            classify_parameters(pass, at);
            partial |= at->escaped;
        } else {
            set_form(at, value_form(pass, at));
        }
    }
}

static void reset(node *at, void *user) {
    (void)user;
    at->masked = at->escaped = false;
    for (uint32_t i = 0; i < at->parameters.count; i++) {
        at->parameters.items[i]->unsteady = false;
    }
}

void classify(program *kernel, const region *part, viewpoint view) {
    classifier pass = {kernel, view, true};
    for (uint32_t i = 0; i < kernel->floating.count; i++) {
        node *value = kernel->floating.items[i];
        value->assumed = false;
        set_form(value, value_form(&pass, value));
    }
    walk(part->body, reset, NULL);
    while (pass.changed) {
        pass.changed = false;
        classify_list(&pass, part->body, false);
    }
}
