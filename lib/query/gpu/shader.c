/* A pass's module: its interface, and then its code. */
#include "query/gpu/shader.h"

#include "core/object.h"

#include <parrun/device.h>

static void declare_constants(parrun_shader *shader) {
    parrun_spirv *module = &shader->module;
    parrun_spirv_id members[PARRUN_CONSTANT_COUNT];
    for (uint32_t i = 0; i < PARRUN_CONSTANT_COUNT; i++) {
        members[i] = shader->word;
    }
    const parrun_spirv_id type =
        parrun_spirv_new_type(module, SpvOpTypeStruct, members, PARRUN_CONSTANT_COUNT);
    PARRUN_SPIRV_DECORATE(module, type, SpvDecorationBlock);
    const parrun_spirv_id block = parrun_spirv_global(module, SpvStorageClassPushConstant, type);
    for (uint32_t i = 0; i < PARRUN_CONSTANT_COUNT; i++) {
        PARRUN_SPIRV_DECORATE_MEMBER(module, type, i, SpvDecorationOffset, 4 * i);
        shader->constants[i] = parrun_word_load(
            shader, PARRUN_SPIRV_ACCESS(module, SpvStorageClassPushConstant, shader->word, block,
                                        parrun_word(shader, i)));
    }
}

static void declare_position(parrun_shader *shader) {
    parrun_spirv *module = &shader->module;
    const parrun_spirv_id triple = parrun_spirv_vector(module, shader->word, 3);
    const parrun_spirv_id group = parrun_spirv_load(
        module, triple, parrun_spirv_builtin(module, SpvBuiltInWorkgroupId, triple));
    shader->group = parrun_word_op(shader, SpvOpCompositeExtract, group, 0);
    shader->invocation = parrun_word_load(
        shader, parrun_spirv_builtin(module, SpvBuiltInLocalInvocationIndex, shader->word));
}

static parrun_spirv_id declare_buffer(parrun_shader *shader, uint32_t binding, uint32_t width,
                                      bool writable) {
    const parrun_spirv_id element =
        width > 1 ? parrun_spirv_vector(&shader->module, shader->word, width) : shader->word;
    return parrun_spirv_buffer(&shader->module, binding, element, 4 * width, writable);
}

static void declare_buffers(parrun_shader *shader) {
    const bool stores = shader->pass->kind == PARRUN_PASS_STORE;
    uint32_t binding = 0;
    if (shader->layout->uses_ledger) {
        shader->ledger = declare_buffer(shader, binding++, 1, !stores);
    }
    if (stores) {
        shader->output = declare_buffer(shader, binding++, parrun_output_words(shader->pass), true);
    }
    const parrun_spirv_id packed =
        shader->kind & PARRUN_SHADER_PACKED ? declare_buffer(shader, binding, 1, false) : 0;
    for (uint32_t i = 0; i < shader->program->input_count; i++) {
        const uint32_t width = parrun_vector_words(shader->program->inputs[i].type);
        if (shader->layout->inputs >> i & 1) {
            shader->inputs[i] =
                packed != 0 ? packed : declare_buffer(shader, binding++, width, false);
        }
    }
}

static void write_main(parrun_shader *shader) {
    parrun_spirv_function main;
    const uint64_t controls =
        shader->kind & PARRUN_SHADER_FLOAT_CONTROLS ? shader->layout->float_controls : 0;
    parrun_spirv_begin_main(&shader->module, &main, PARRUN_GROUP_SIZE);
    if (controls & PARRUN_FEATURE_FLOAT_CONTROLS32) {
        parrun_spirv_preserve_specials(&shader->module, 32);
    }
    if (controls & PARRUN_FEATURE_FLOAT_CONTROLS64) {
        parrun_spirv_preserve_specials(&shader->module, 64);
    }
    shader->word = parrun_spirv_uint(&shader->module, 32);
    declare_constants(shader);
    declare_position(shader);
    declare_buffers(shader);
    if (shader->pass->kind == PARRUN_PASS_STORE) {
        parrun_shader_store(shader);
    } else {
        parrun_shader_reduce(shader);
    }
    parrun_spirv_end_function(&shader->module, 0);
}

parrun_status parrun_shader_write(parrun_context *context, const parrun_program *program,
                                  uint32_t pass, const parrun_pass_layout *layout, uint32_t kind,
                                  uint32_t **words, size_t *word_count) {
    parrun_quad *values = parrun_allocate(context, program->node_count * (sizeof *values + 1));
    if (values == NULL) {
        return PARRUN_NO_MEMORY;
    }
    uint8_t *needed = (uint8_t *)(values + program->node_count);
    parrun_shader shader = {.program = program,
                            .pass = &program->passes[pass],
                            .layout = layout,
                            .kind = kind,
                            .needed = needed,
                            .values = values};
    parrun_pass_mark(program, shader.pass, needed);
    parrun_spirv_init(&shader.module, context);
    write_main(&shader);
    parrun_free(context, values);
    return parrun_spirv_finish(&shader.module, words, word_count);
}
