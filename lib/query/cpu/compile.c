/* Turns a pass's nodes into the machine's instructions, and gives their values slots. */
#include "core/object.h"
#include "port/util.h"
#include "query/cpu/script.h"

#include <string.h>

/* Beside one for each node: the mask, and the conversions and routines that end the pass. */
#define EXTRA_VALUES 16U

/* Until slots are given out, instructions name values. A binding's value is its slot. */
typedef uint16_t value_id;
#define NO_VALUE UINT16_MAX

typedef struct value {
    uint16_t slot;
    uint16_t last_use; /* the instruction */
    bool in_register;
} value;

/* When a node is evaluated. Late ones are skipped in a block that keeps no row. */
enum {
    UNUSED,
    LATE,
    EARLY
};

typedef struct compiler {
    const parrun_program *program;
    const parrun_routines *routines;
    parrun_script *script;
    value *values;
    value_id *value_of; /* each node */
    uint16_t *free_slots;
    uint8_t *timing; /* of each node */
    value_id input_values[PARRUN_MAX_INPUTS];
    uint32_t value_count;
    uint32_t widest; /* element's bytes */
} compiler;

static const parrun_type lane_types[] = {
    [PARRUN_LANE_I32] = PARRUN_I32, [PARRUN_LANE_U32] = PARRUN_U32, [PARRUN_LANE_I64] = PARRUN_I64,
    [PARRUN_LANE_U64] = PARRUN_U64, [PARRUN_LANE_F32] = PARRUN_F32, [PARRUN_LANE_F64] = PARRUN_F64};

static const parrun_routines *routines_for(parrun_isa isa) {
    static const parrun_routines *const sets[PARRUN_ISA_NEON + 1] = {
        [PARRUN_ISA_PLAIN] = &parrun_routines_plain,
#if defined(PARRUN_X86_64)
        [PARRUN_ISA_SSE2] = &parrun_routines_sse2,
        [PARRUN_ISA_AVX2] = &parrun_routines_avx2,
        [PARRUN_ISA_AVX512] = &parrun_routines_avx512,
#elif defined(PARRUN_AARCH64)
        [PARRUN_ISA_NEON] = &parrun_routines_neon,
#endif
    };
    return sets[isa];
}

static const parrun_lane_routines *routines_of_width(const compiler *c, parrun_lane lane) {
    return parrun_lane_is_wide(lane) ? c->routines->wide : c->routines->narrow;
}

static parrun_routine *routine_for(const compiler *c, unsigned opcode, parrun_lane lane) {
    if (lane == PARRUN_LANE_BOOL) {
        return c->routines->of_bools[opcode];
    }
    const parrun_lane_routines *set = routines_of_width(c, lane);
    parrun_routine *own = parrun_lane_is_float(lane)    ? set->of_reals[opcode]
                          : parrun_lane_is_signed(lane) ? set->of_signed[opcode]
                                                        : NULL;
    return own != NULL ? own : set->of_words[opcode];
}

static parrun_lane lane_of(const compiler *c, parrun_node_id id) {
    return (parrun_lane)c->program->nodes[id].lane;
}

static bool is_complex(parrun_type type) {
    return type == PARRUN_C64 || type == PARRUN_C128;
}

/* ---- Emitting ---- */

static value_id new_value(compiler *c, value made) {
    c->values[c->value_count] = made;
    return (value_id)c->value_count++;
}

static void emit_effect(compiler *c, parrun_routine *run, value_id a, size_t detail) {
    c->script->instructions[c->script->instruction_count++] =
        (parrun_instruction){run, NO_VALUE, a, a, a, a, (uint16_t)detail};
}

static value_id emit(compiler *c, parrun_instruction instruction) {
    instruction.out = new_value(c, (value){.in_register = true});
    c->script->instructions[c->script->instruction_count++] = instruction;
    return instruction.out;
}

static value_id emit_unary(compiler *c, parrun_routine *run, value_id a, size_t detail) {
    return emit(c, (parrun_instruction){run, NO_VALUE, a, a, a, a, (uint16_t)detail});
}

static value_id emit_constant(compiler *c, parrun_lane lane, uint64_t bits) {
    parrun_script *script = c->script;
    uint32_t narrow = (uint32_t)bits;
    if (lane == PARRUN_LANE_F32) {
        double exact;
        memcpy(&exact, &bits, sizeof exact);
        const float single = (float)exact;
        memcpy(&narrow, &single, sizeof narrow);
    }
    const uint64_t filler = lane == PARRUN_LANE_BOOL    ? 0 - bits
                            : parrun_lane_is_wide(lane) ? bits
                                                        : (uint64_t)narrow << 32 | narrow;
    unsigned char *chunk = script->constants + script->constant_count * CONSTANT_BYTES;
    for (size_t at = 0; at < CONSTANT_BYTES; at += sizeof filler) {
        memcpy(chunk + at, &filler, sizeof filler);
    }
    return new_value(c,
                     (value){.slot = (uint16_t)(script->binding_count + script->constant_count++)});
}

static value_id emit_cast(compiler *c, value_id a, parrun_type from, parrun_type to) {
    parrun_routine *run =
        c->routines
            ->convert[from == PARRUN_TEXT ? PARRUN_U32 : from][to == PARRUN_TEXT ? PARRUN_U32 : to];
    c->widest = (uint32_t)parrun_max(c->widest, parrun_type_size(to));
    return run != NULL ? emit_unary(c, run, a, 0) : a;
}

static value_id emit_conversion(compiler *c, parrun_node_id id, parrun_lane lane) {
    if (lane_of(c, id) == PARRUN_LANE_BOOL) {
        return emit_unary(c, routine_for(c, PARRUN_CPU_FROM_BOOL, lane), c->value_of[id], 0);
    }
    return emit_cast(c, c->value_of[id], lane_types[lane_of(c, id)], lane_types[lane]);
}

/* An element that is already a lane is used where it lies. */
static value_id emit_load(compiler *c, const parrun_node *node) {
    const parrun_type type = c->program->inputs[node->bits].type;
    const value_id input = c->input_values[node->bits];
    if (is_complex(type)) {
        return emit_unary(c, routine_for(c, node->opcode, node->lane), input, 0);
    }
    return emit_cast(c, input, type, lane_types[node->lane]);
}

static value_id emit_operation(compiler *c, const parrun_node *node) {
    const bool compares = node->opcode >= PARRUN_OP_LESS && node->opcode <= PARRUN_OP_NOT_EQUAL;
    const value_id a = node->a != 0 ? c->value_of[node->a] : NO_VALUE;
    const parrun_lane lane = compares ? lane_of(c, node->a) : node->lane;
    return emit(c, (parrun_instruction){.run = routine_for(c, node->opcode, lane),
                                        .a = a,
                                        .b = node->b != 0 ? c->value_of[node->b] : a,
                                        .c = node->c != 0 ? c->value_of[node->c] : a,
                                        .d = a,
                                        .detail = (uint16_t)node->bits});
}

static value_id emit_node(compiler *c, const parrun_node *node) {
    c->widest = (uint32_t)parrun_max(c->widest, parrun_lane_is_wide(node->lane) ? 8 : 4);
    switch (node->opcode) {
    case PARRUN_OP_CONSTANT:
        return emit_constant(c, node->lane, node->bits);
    case PARRUN_OP_LOAD:
    case PARRUN_OP_LOAD_IMAGINARY:
        return emit_load(c, node);
    case PARRUN_OP_CONVERT:
        return emit_conversion(c, node->a, node->lane);
    default:
        return emit_operation(c, node);
    }
}

static void emit_nodes(compiler *c, uint8_t timing) {
    for (uint32_t id = 1; id < c->program->node_count; id++) {
        if (c->timing[id] == timing) {
            c->value_of[id] = emit_node(c, &c->program->nodes[id]);
        }
    }
}

/* Whether the instruction `back` places from the end is the float `opcode`, and makes `made`. */
static bool was_emitted(const compiler *c, uint32_t back, unsigned opcode, value_id made) {
    const parrun_script *script = c->script;
    if (script->instruction_count < back) {
        return false;
    }
    const parrun_instruction *instruction = &script->instructions[script->instruction_count - back];
    return instruction->out == made && instruction->run == routine_for(c, opcode, script->lane);
}

static parrun_instruction take_back(compiler *c) {
    return c->script->instructions[--c->script->instruction_count];
}

/* A sum that is all the pass wants takes over the instructions before it, where it can. */
static void emit_float_sum(compiler *c, const parrun_pass *pass) {
    static const unsigned terms[] = {[PARRUN_TERM_PRODUCT] = PARRUN_OP_MULTIPLY,
                                     [PARRUN_TERM_QUOTIENT] = PARRUN_OP_DIVIDE,
                                     [PARRUN_TERM_ROOT] = PARRUN_OP_SQRT};
    static const unsigned guards[] = {
        [PARRUN_GUARD_LESS] = PARRUN_OP_LESS, [PARRUN_GUARD_LESS_EQUAL] = PARRUN_OP_LESS_EQUAL};
    const bool alone = pass->wants == PARRUN_WANT_SUM;
    const value_id values = c->value_of[pass->value];
    parrun_instruction sum = {NULL, NO_VALUE, values, values, values, values, 0};
    unsigned term = PARRUN_TERM_VALUE, guard = PARRUN_GUARD_MASK;
    for (unsigned tried = term + 1; tried < PARRUN_TERMS && alone; tried++) {
        term = was_emitted(c, 1, terms[tried], values) ? tried : term;
    }
    if (term != PARRUN_TERM_VALUE) {
        sum = take_back(c);
        sum.out = NO_VALUE;
    }
    /* A mask that is made just before the end has only its `keep` after it. */
    for (unsigned tried = guard + 1; tried < PARRUN_GUARDS && alone && pass->mask != 0; tried++) {
        guard = was_emitted(c, 2, guards[tried], c->value_of[pass->mask]) ? tried : guard;
    }
    if (guard != PARRUN_GUARD_MASK) {
        take_back(c);
        const parrun_instruction comparison = take_back(c);
        sum.c = comparison.a;
        sum.d = comparison.b;
    }
    c->script->is_lone_sum = alone && c->script->instruction_count == (pass->mask == 0 ? 1U : 0U);
    sum.run = routines_of_width(c, c->script->lane)->float_sums[term][guard];
    c->script->instructions[c->script->instruction_count++] = sum;
}

static void emit_reduction(compiler *c, const parrun_pass *pass) {
    const parrun_lane lane = c->script->lane;
    const value_id values = c->value_of[pass->value];
    if ((pass->wants & PARRUN_WANT_SUM) && parrun_lane_is_float(lane)) {
        emit_float_sum(c, pass);
    } else if (pass->wants & PARRUN_WANT_SUM) {
        emit_effect(c, routine_for(c, PARRUN_CPU_SUM, lane), values, 0);
    }
    if (pass->wants & PARRUN_WANT_MIN) {
        emit_effect(c, routine_for(c, PARRUN_CPU_LEAST, lane), values, 0);
    }
    if (pass->wants & PARRUN_WANT_MAX) {
        emit_effect(c, routine_for(c, PARRUN_CPU_MOST, lane), values, 0);
    }
    if (pass->wants & PARRUN_WANT_SPREAD) {
        const parrun_lane wide = parrun_lane_is_wide(lane) ? lane : PARRUN_LANE_F64;
        emit_effect(c, routine_for(c, PARRUN_CPU_SPREAD, wide),
                    emit_conversion(c, pass->value, wide), 0);
    }
}

static value_id emit_elements(compiler *c, const parrun_pass *pass) {
    const parrun_lane lane = c->script->lane;
    if (is_complex(pass->type)) {
        const value_id real = c->value_of[pass->value], imaginary = c->value_of[pass->imaginary];
        c->widest = (uint32_t)parrun_max(c->widest, parrun_type_size(pass->type));
        return emit(c, (parrun_instruction){routine_for(c, PARRUN_CPU_COMPLEX, lane), NO_VALUE,
                                            real, imaginary, real, real, 0});
    }
    const parrun_lane number = lane == PARRUN_LANE_BOOL ? PARRUN_LANE_I32 : lane;
    return emit_cast(c, emit_conversion(c, pass->value, number), lane_types[number], pass->type);
}

static void emit_store(compiler *c, const parrun_pass *pass) {
    parrun_script *script = c->script;
    const size_t size = parrun_type_size(pass->type);
    const value_id elements = emit_elements(c, pass);
    if (pass->mask != 0) {
        parrun_routine *fast = size == 4   ? routine_for(c, PARRUN_CPU_PACK, PARRUN_LANE_U32)
                               : size == 8 ? routine_for(c, PARRUN_CPU_PACK, PARRUN_LANE_U64)
                                           : NULL;
        const value_id packed =
            emit_unary(c, fast != NULL ? fast : c->routines->pack, elements, size);
        emit_effect(c, c->routines->append, packed, size);
        return;
    }
    /* The last instruction writes straight to the output. */
    if (script->instruction_count == 0 ||
        script->instructions[script->instruction_count - 1].out != elements) {
        emit_effect(c, c->routines->copy, elements, size);
    }
    script->instructions[script->instruction_count - 1].out = (value_id)script->input_count;
}

static void emit_pass(compiler *c, const parrun_pass *pass) {
    emit_nodes(c, EARLY);
    if (pass->mask != 0) {
        emit_effect(c, c->routines->keep, c->value_of[pass->mask], 0);
    } else if (pass->kind != PARRUN_PASS_STORE) {
        emit_effect(c, c->routines->keep, emit_constant(c, PARRUN_LANE_BOOL, 1), 0);
    }
    emit_nodes(c, LATE);
    if (pass->kind == PARRUN_PASS_REDUCE) {
        emit_reduction(c, pass);
    } else if (pass->kind == PARRUN_PASS_STORE) {
        emit_store(c, pass);
    }
}

/* ---- Before and after ---- */

/* A rank counts the rows of every block, so it is early, like the mask. */
static void find_timing(compiler *c, const parrun_pass *pass) {
    parrun_pass_mark(c->program, pass, c->timing);
    c->timing[pass->mask] = EARLY;
    for (uint32_t id = c->program->node_count - 1; id > 0; id--) {
        const parrun_node *node = &c->program->nodes[id];
        if (c->timing[id] != UNUSED && node->opcode == PARRUN_OP_RANK) {
            c->timing[id] = EARLY;
            c->script->has_ranks = true;
        }
        if (c->timing[id] == EARLY) {
            c->timing[node->a] = c->timing[node->b] = c->timing[node->c] = EARLY;
        }
    }
}

static value_id add_binding(compiler *c, parrun_type type) {
    parrun_script *script = c->script;
    script->element_bytes[script->binding_count] = (uint8_t)parrun_type_size(type);
    return new_value(c, (value){.slot = (uint16_t)script->binding_count++});
}

/* Returns the number of constants among the pass's nodes. */
static size_t find_bindings(compiler *c, const parrun_pass *pass) {
    uint32_t read = 0;
    size_t constants = 0;
    for (uint32_t id = 1; id < c->program->node_count; id++) {
        const parrun_node *node = &c->program->nodes[id];
        const unsigned opcode = c->timing[id] != UNUSED ? node->opcode : PARRUN_OP_NONE;
        if (opcode == PARRUN_OP_LOAD || opcode == PARRUN_OP_LOAD_IMAGINARY) {
            read |= 1U << node->bits;
        }
        constants += opcode == PARRUN_OP_CONSTANT;
    }
    for (uint32_t input = 0; input < c->program->input_count; input++) {
        if (read >> input & 1) {
            c->script->inputs[c->script->input_count++] = (uint8_t)input;
            c->input_values[input] = add_binding(c, c->program->inputs[input].type);
        }
    }
    if (pass->kind == PARRUN_PASS_STORE) {
        add_binding(c, pass->type);
    }
    return constants;
}

static void find_last_uses(compiler *c) {
    for (uint32_t at = 0; at < c->script->instruction_count; at++) {
        const parrun_instruction *instruction = &c->script->instructions[at];
        const value_id operands[] = {instruction->a, instruction->b, instruction->c,
                                     instruction->d};
        for (size_t i = 0; i < PARRUN_COUNT_OF(operands) && operands[i] != NO_VALUE; i++) {
            c->values[operands[i]].last_use = (uint16_t)at;
        }
    }
}

/* The register that was freed last is taken first, since it is in the cache. */
static void assign_slots(compiler *c) {
    parrun_script *script = c->script;
    const uint32_t first_register = script->binding_count + script->constant_count;
    size_t free_count = 0;
    for (uint32_t at = 0; at < script->instruction_count; at++) {
        parrun_instruction *instruction = &script->instructions[at];
        if (instruction->out != NO_VALUE) {
            value *out = &c->values[instruction->out];
            if (out->in_register) {
                out->slot = free_count > 0 ? c->free_slots[--free_count]
                                           : (uint16_t)(first_register + script->register_count++);
            }
            instruction->out = out->slot;
        }
        uint16_t *const operands[] = {&instruction->a, &instruction->b, &instruction->c,
                                      &instruction->d};
        for (size_t i = 0; i < PARRUN_COUNT_OF(operands) && *operands[i] != NO_VALUE; i++) {
            value *operand = &c->values[*operands[i]];
            *operands[i] = operand->slot;
            if (operand->in_register && operand->last_use == at) {
                operand->in_register = false;
                c->free_slots[free_count++] = operand->slot;
            }
        }
    }
    /* The odd line keeps registers from falling on the same cache sets. */
    script->register_bytes = BLOCK_ROWS * c->widest + PARRUN_CACHE_LINE;
}

static parrun_status compile(compiler *c, parrun_context *context, const parrun_pass *pass) {
    parrun_script *script = c->script;
    find_timing(c, pass);
    size_t instructions = EXTRA_VALUES;
    for (uint32_t id = 1; id < c->program->node_count; id++) {
        instructions += c->timing[id] != UNUSED;
    }
    script->constants = parrun_allocate(context, (find_bindings(c, pass) + 1) * CONSTANT_BYTES);
    script->instructions = parrun_allocate(context, instructions * sizeof *script->instructions);
    if (script->constants == NULL || script->instructions == NULL) {
        return PARRUN_NO_MEMORY;
    }
    emit_pass(c, pass);
    find_last_uses(c);
    assign_slots(c);
    return PARRUN_OK;
}

parrun_status parrun_script_compile(parrun_context *context, const parrun_program *program,
                                    const parrun_pass *pass, parrun_script *script) {
    const size_t most = program->node_count + PARRUN_MAX_BINDINGS + EXTRA_VALUES;
    compiler c = {.program = program,
                  .routines = routines_for(parrun_context_isa(context)),
                  .script = script,
                  .values = parrun_allocate(context, most * sizeof *c.values),
                  .value_of = parrun_allocate(context, most * sizeof *c.value_of),
                  .free_slots = parrun_allocate(context, most * sizeof *c.free_slots),
                  .timing = parrun_allocate(context, most)};
    script->pass = pass;
    script->lane = pass->value != 0 ? lane_of(&c, pass->value) : PARRUN_LANE_BOOL;
    const bool has_room =
        c.values != NULL && c.value_of != NULL && c.free_slots != NULL && c.timing != NULL;
    const parrun_status status = has_room ? compile(&c, context, pass) : PARRUN_NO_MEMORY;
    parrun_free(context, c.timing);
    parrun_free(context, c.free_slots);
    parrun_free(context, c.value_of);
    parrun_free(context, c.values);
    return status;
}

void parrun_script_release(parrun_context *context, parrun_script *script) {
    parrun_free(context, script->instructions);
    parrun_free(context, script->constants);
}
