#include "query/gpu/code.h"

#include "port/atomic.h"

struct parrun_pass_kernel {
    parrun_kernel *kernel;
    uint32_t *words;
    parrun_binding bindings[PARRUN_MAX_BINDINGS];
};

static void note_lane(parrun_pass_layout *layout, parrun_lane lane) {
    if (parrun_lane_is_wide(lane)) {
        layout->features |= PARRUN_FEATURE_INT64;
    }
    if (lane == PARRUN_LANE_F64) {
        layout->features |= PARRUN_FEATURE_F64;
        layout->float_controls |= PARRUN_FEATURE_FLOAT_CONTROLS64;
    } else if (lane == PARRUN_LANE_F32) {
        layout->float_controls |= PARRUN_FEATURE_FLOAT_CONTROLS32;
    }
}

static parrun_pass_layout layout_of(const parrun_program *program, const parrun_pass *pass,
                                    uint8_t *needed) {
    parrun_pass_layout layout = {.record = parrun_record_layout_of(program, pass)};
    parrun_pass_mark(program, pass, needed);
    for (uint32_t id = 1; id < program->node_count; id++) {
        const parrun_node *node = &program->nodes[id];
        if (!needed[id]) {
            continue;
        }
        note_lane(&layout, (parrun_lane)node->lane);
        if (node->opcode == PARRUN_OP_LOAD || node->opcode == PARRUN_OP_LOAD_IMAGINARY) {
            layout.inputs |= 1U << node->bits;
        } else if (node->opcode == PARRUN_OP_RANK) {
            layout.numberings |= 1U << node->bits;
        }
    }
    if ((pass->wants & PARRUN_WANT_SPREAD) && parrun_lane_is_wide(layout.record.lane)) {
        note_lane(&layout, PARRUN_LANE_F64);
    }
    if (pass->kind == PARRUN_PASS_STORE && pass->mask != 0) {
        layout.numberings |= 1U << pass->numbering;
    }
    layout.uses_ledger = pass->kind != PARRUN_PASS_STORE || layout.numberings != 0;
    return layout;
}

parrun_status parrun_gpu_code_create(parrun_context *context, const parrun_program *program,
                                     parrun_gpu_code **code) {
    parrun_gpu_code *made =
        parrun_allocate(context, sizeof *made + program->pass_count * sizeof made->passes[0]);
    uint8_t *needed = made != NULL ? parrun_allocate(context, program->node_count) : NULL;
    if (needed == NULL) {
        parrun_free(context, made);
        return PARRUN_NO_MEMORY;
    }
    made->context = context;
    made->program = program;
    for (uint32_t i = 0; i < program->pass_count; i++) {
        made->passes[i].layout = layout_of(program, &program->passes[i], needed);
        made->features |= made->passes[i].layout.features;
    }
    parrun_free(context, needed);
    *code = made;
    return PARRUN_OK;
}

static void free_kernel(parrun_context *context, parrun_pass_kernel *kernel) {
    if (kernel != NULL) {
        parrun_kernel_drop(kernel->kernel);
        parrun_free(context, kernel->words);
        parrun_free(context, kernel);
    }
}

void parrun_gpu_code_destroy(parrun_context *context, parrun_gpu_code *code) {
    for (uint32_t i = 0; code != NULL && i < code->program->pass_count; i++) {
        for (uint32_t kind = 0; kind < PARRUN_SHADER_KINDS; kind++) {
            free_kernel(context, code->passes[i].kernels[kind]);
        }
    }
    parrun_free(context, code);
}

static uint32_t list_bindings(const parrun_gpu_code *code, uint32_t index, uint32_t kind,
                              parrun_binding *bindings) {
    const parrun_pass *pass = &code->program->passes[index];
    const parrun_pass_layout *layout = &code->passes[index].layout;
    const bool stores = pass->kind == PARRUN_PASS_STORE;
    const uint32_t inputs =
        kind & PARRUN_SHADER_PACKED ? 1 : (uint32_t)__builtin_popcount(layout->inputs);
    const uint32_t count = (uint32_t)layout->uses_ledger + stores + inputs;
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (parrun_binding){.access = PARRUN_READ, .number = i};
    }
    if (!stores) {
        bindings[0].access = PARRUN_READ_WRITE;
    } else {
        /* Writing part of a word reads the rest. */
        bindings[layout->uses_ledger].access =
            parrun_type_size(pass->type) < 4 ? PARRUN_READ_WRITE : PARRUN_WRITE;
    }
    return count;
}

uint32_t parrun_shader_kind(const parrun_gpu_code *code, uint32_t pass,
                            const parrun_limits *device) {
    parrun_binding bindings[PARRUN_MAX_BINDINGS];
    const bool fits = list_bindings(code, pass, 0, bindings) <= device->storage_bindings;
    const bool has_controls = (code->passes[pass].layout.float_controls & ~device->features) == 0;
    return (fits ? 0U : PARRUN_SHADER_PACKED) | (has_controls ? PARRUN_SHADER_FLOAT_CONTROLS : 0U);
}

static parrun_status make_kernel(const parrun_gpu_code *code, uint32_t pass, uint32_t kind,
                                 parrun_pass_kernel *made) {
    parrun_kernel_desc desc =
        PARRUN_KERNEL(.name = "query", .bindings = made->bindings,
                      .binding_count = list_bindings(code, pass, kind, made->bindings),
                      .constant_bytes = PARRUN_CONSTANT_COUNT * sizeof(uint32_t));
    const parrun_status status =
        parrun_shader_write(code->context, code->program, pass, &code->passes[pass].layout, kind,
                            &made->words, &desc.spirv_words);
    desc.spirv = made->words;
    return status == PARRUN_OK ? parrun_kernel_create_held(code->context, &desc, &made->kernel)
                               : status;
}

parrun_status parrun_gpu_kernel(parrun_gpu_code *code, uint32_t pass, uint32_t kind,
                                parrun_kernel **kernel) {
    parrun_pass_kernel **shared = &code->passes[pass].kernels[kind];
    if (PARRUN_LOAD(shared, PARRUN_ACQUIRE) == NULL) {
        parrun_pass_kernel *made = parrun_allocate(code->context, sizeof *made);
        parrun_pass_kernel *none = NULL;
        const parrun_status status =
            made != NULL ? make_kernel(code, pass, kind, made) : PARRUN_NO_MEMORY;
        /* Another thread's job may have made it meanwhile. */
        if (status != PARRUN_OK || !PARRUN_COMPARE_EXCHANGE(shared, &none, made, PARRUN_RELEASE)) {
            free_kernel(code->context, made);
        }
        if (status != PARRUN_OK) {
            return status;
        }
    }
    *kernel = PARRUN_LOAD(shared, PARRUN_ACQUIRE)->kernel;
    return PARRUN_OK;
}
