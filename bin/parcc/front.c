#include "front.h"

#include "layout.h"
#include "loops.h"
#include "specialise.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* An access chain that is left dead would keep its variable in memory. */
#define PROMOTE_VARIABLES                                                                          \
    " --scalar-replacement=256 --convert-local-access-chains --eliminate-dead-code-aggressive "    \
    "--eliminate-local-single-store --ssa-rewrite --eliminate-dead-code-aggressive "

static NORETURN void fail_with(const char *messages, const char *path, const char *problem) {
    fputs(messages, stderr);
    fail("%s: %s", path, problem);
}

/* The end of the line with the #version directive, or NULL. */
static const char *after_version(const char *text, uint32_t *next_line) {
    bool in_comment = false;
    *next_line = 2;
    for (const char *at = text; *at != '\0'; at++) {
        if (starts_with(at, in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            at++;
        } else if (!in_comment && starts_with(at, "//")) {
            at += strcspn(at, "\n") - 1;
        } else if (!in_comment && *at == '#') {
            return starts_with(at + 1 + strspn(at + 1, " \t"), "version") ? strchr(at, '\n') : NULL;
        }
        *next_line += *at == '\n';
    }
    return NULL;
}

/* glslang rejects a byte order mark, and has #include only if the shader asks for it. */
static void write_prepared_source(const char *copy, const char *path, bytes source) {
    if (memchr(source.data, '\0', source.size) != NULL) {
        fail("%s is neither SPIR-V nor GLSL in UTF-8", path);
    }
    const char *text = source.data + (starts_with(source.data, BYTE_ORDER_MARK) ? 3 : 0);
    uint32_t next_line = 0;
    const char *rest = after_version(text, &next_line);
    if (rest != NULL) {
        text = format("%.*s\n#extension GL_GOOGLE_include_directive : enable\n#line %u%s",
                      (int)(rest - text), text, next_line, rest);
    }
    write_file(copy, text, strlen(text));
}

static void compile_glsl(const options *chosen, const char *copy, const char *output) {
    strings command = tool_command("GLSLANG", PARCC_GLSLANG);
    const char *folder = folder_prefix(chosen->input);
    const char *messages = NULL;
    append_words(&command, "--quiet -V -g --target-env vulkan1.1 -S comp -o");
    APPEND(command, output);
    APPEND(command, format("-I%.*s", *folder != '\0' ? (int)strlen(folder) - 1 : 1,
                           *folder != '\0' ? folder : "."));
    for (uint32_t i = 0; i < chosen->preprocessor.count; i++) {
        APPEND(command, chosen->preprocessor.items[i]);
    }
    APPEND(command, copy);
    const bool compiled = run_tool(command, &messages);
    messages = replace_all(replace_all(messages, format("%s\n", copy), ""), copy, chosen->input);
    if (!compiled) {
        fail_with(messages, chosen->input, "glslang did not compile it");
    }
    fputs(messages, stderr);
}

/* Runs spirv-opt, which first validates the file if `passes` does not say otherwise. */
static module *optimise(const char *file, const char *path, strings passes, const char *problem) {
    strings command = tool_command("SPIRV_OPT", "spirv-opt");
    const char *output = temporary_path("optimised.spv");
    const char *messages = NULL;
    append_words(&command, "--scalar-block-layout");
    for (uint32_t i = 0; i < passes.count; i++) {
        APPEND(command, passes.items[i]);
    }
    APPEND(command, file);
    APPEND(command, "-o");
    APPEND(command, output);
    if (!run_tool(command, &messages)) {
        fail_with(messages, path, problem);
    }
    return read_module(output, path);
}

static strings words_of(const char *text) {
    strings words = {0};
    append_words(&words, text);
    return words;
}

/* Lines of the prepared copy are lines of the user's file. */
static const char *prepared_copy;

static module *transform(const module *spirv, strings passes) {
    const char *file = temporary_path("input.spv");
    write_module(spirv, file);
    APPEND(passes, "--skip-validation");
    module *result = optimise(file, spirv->path, passes, "spirv-opt failed on it");
    for (size_t i = 0; i < result->count && prepared_copy != NULL; i++) {
        if (strcmp(result->code[i].line.file, prepared_copy) == 0) {
            result->code[i].line.file = spirv->path;
        }
    }
    return result;
}

static void list_includes(const module *spirv, strings *sources) {
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        if (at->opcode == SpvOpSource && at->count > 2) {
            const char *file = string_operand(spirv->definitions[at->operands[2]], 0);
            if (strcmp(file, prepared_copy) != 0) {
                APPEND(*sources, file);
            }
        }
    }
}

module *read_shader(const options *chosen, strings *sources) {
    const bytes source = read_file(chosen->input);
    const char *file = temporary_path("shader.spv");
    APPEND(*sources, chosen->input);
    if (is_spirv(source) || ends_with(chosen->input, ".spv")) {
        write_file(file, source.data, source.size);
    } else {
        prepared_copy = temporary_path("shader.comp");
        write_prepared_source(prepared_copy, chosen->input, source);
        compile_glsl(chosen, prepared_copy, file);
    }
    module *spirv =
        optimise(file, chosen->input, words_of("--flatten-decorations"), "it is not valid SPIR-V");
    if (prepared_copy != NULL) {
        list_includes(spirv, sources);
    }
    for (uint32_t i = 0; i < chosen->constants.count; i++) {
        specialise(spirv, chosen->constants.items[i]);
    }
    spirv = transform(spirv, words_of("--freeze-spec-const --fold-spec-const-op-composite"));
    measure_types(spirv);
    return spirv;
}

static void rename_entry_point(module *spirv) {
    const instruction *entry = spirv->entry_point;
    const uint32_t old_words = (uint32_t)strlen(string_operand(entry, 2)) / 4 + 1;
    const size_t name = (size_t)(entry->operands + 2 - spirv->words);
    const size_t rest = spirv->word_count - name - old_words;
    uint32_t *words = NEW_ARRAY(uint32_t, name + 2 + rest);
    memcpy(words, spirv->words, name * sizeof *words);
    words[name - 3] = (entry->count + 3 - old_words) << SpvWordCountShift | SpvOpEntryPoint;
    words[name] = 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24;
    memcpy(words + name + 2, spirv->words + name + old_words, rest * sizeof *words);
    spirv->words = words;
    spirv->word_count = name + 2 + rest;
}

module *module_for_gpu(const module *shader) {
    module *spirv = transform(shader, words_of("--strip-nonsemantic --strip-debug --compact-ids"));
    rename_entry_point(spirv);
    return spirv;
}

/* spirv-opt skips its passes on a module that declares an extension that it has not heard of. */
static module *without_extensions(const module *spirv) {
    module *copy = NEW(module);
    *copy = (module){.path = spirv->path, .words = NEW_ARRAY(uint32_t, spirv->word_count)};
    for (size_t word = 0, count = 0; word < spirv->word_count; word += count) {
        count = word == 0 ? HEADER_WORDS : spirv->words[word] >> SpvWordCountShift;
        if (word == 0 || (spirv->words[word] & SpvOpCodeMask) != SpvOpExtension) {
            memcpy(copy->words + copy->word_count, spirv->words + word, count * sizeof(uint32_t));
            copy->word_count += count;
        }
    }
    return copy;
}

module *module_for_cpu(const module *shader) {
    module *spirv = transform(
        without_extensions(shader),
        words_of("--strip-nonsemantic --eliminate-dead-branches --merge-return "
                 "--inline-entry-points-exhaustive --eliminate-dead-functions "
                 "--private-to-local" PROMOTE_VARIABLES "--ccp --eliminate-dead-branches"));
    if (choose_loops_to_unroll(spirv)) {
        spirv = transform(
            spirv, words_of("--loop-unroll --ccp --eliminate-dead-branches" PROMOTE_VARIABLES));
    }
    measure_types(spirv);
    return spirv;
}
