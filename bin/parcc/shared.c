/* Loadable kernels: the description of their parameters, and building them. */
#include "output.h"

#include "identifier.h"
#include "workspace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

/* The numbers in an object, as a parrun_member describes them. */
typedef struct numbers {
    uint32_t type;
    uint32_t bytes;
    bool found;
} numbers;

static uint32_t type_code(const type_info *type) {
    if (type->is_float) {
        return type->bits == 64 ? PARRUN_F64 : type->bits == 32 ? PARRUN_F32 : PARRUN_NO_TYPE;
    }
    return PARRUN_U8 + 2 * (uint32_t)__builtin_ctz(type->bits / 8) + type->is_signed;
}

static void survey_numbers(const module *spirv, uint32_t id, numbers *all) {
    const type_info *type = &spirv->types[id];
    if (is_scalar(type)) {
        all->type = !all->found || all->type == type_code(type) ? type_code(type) : PARRUN_NO_TYPE;
        all->bytes = !all->found || all->bytes == type->bits / 8 ? type->bits / 8 : 0;
        all->found = true;
    } else if (type->kind != SpvOpTypePointer) {
        for (uint32_t i = 0; i < (type->kind == SpvOpTypeStruct ? type->length : 1); i++) {
            survey_numbers(spirv, element_type(spirv, id, i), all);
        }
    }
}

static void write_member(FILE *out, const module *spirv, const char *name, place member,
                         bool counted) {
    const uint64_t parts = spirv->types[member.type].parts;
    const uint32_t stride =
        spirv->types[member.type].kind == SpvOpTypeRuntimeArray
            ? decoration_or_zero(spirv, member.type, WHOLE, SpvDecorationArrayStride)
            : 0;
    numbers all = {0};
    survey_numbers(spirv, member.type, &all);
    counted = counted && end_of(spirv, member) - member.offset == parts * all.bytes;
    fprintf(out, "    {%s, %u, %" PRIu64 ", %" PRIu64 ", %u, %u, 0},\n", quoted(name), all.type,
            counted ? parts : 0, member.offset, all.bytes, stride);
}

/* A buffer's contents are its runtime array, if it has one. */
static uint32_t contents_type(const module *spirv, uint32_t block) {
    const uint32_t count = spirv->types[block].length;
    const uint32_t last = count != 0 ? element_type(spirv, block, count - 1) : block;
    return spirv->types[last].kind == SpvOpTypeRuntimeArray ? last : block;
}

void write_loadable(FILE *out, const interface *shader, const char *kernel) {
    const module *spirv = shader->spirv;
    const place constants = {.type = shader->constants_type, .is_explicit = true};
    const uint32_t count = constants.type != 0 ? spirv->types[constants.type].length : 0;
    fputs("static const parrun_member pk_members[] = {\n", out);
    for (uint32_t i = 0; i < count; i++) {
        write_member(out, spirv, name_of(spirv, constants.type, i),
                     element_place(spirv, constants, i), true);
    }
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const place contents = {.type = contents_type(spirv, shader->bindings[i].type)};
        write_member(out, spirv, shader->bindings[i].name, contents, false);
    }
    fprintf(out,
            "    {NULL, 0, 0, 0, 0, 0, 0}};\n\n"
            "PARRUN_API const parrun_loadable parrun_loadable_v1 = {\n"
            "    sizeof(parrun_loadable), %u, &%s, pk_members, pk_members + %u};\n",
            count, kernel, count);
}

static void make_folder(const char *name) {
    if (mkdir(temporary_path(name), 0700) != 0) {
        fail("cannot make %s: %s", temporary_path(name), strerror(errno));
    }
}

static void unpack_headers(void) {
    /* Each name is followed by the file's lines and a NULL. */
    static const char *const headers[] = {
#include "bin/parcc/headers.inc"
    };
    make_folder("parrun");
    make_folder("parrun/parcc1");
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const char *path = temporary_path(headers[i]);
        FILE *file = create_file(path);
        while (headers[++i] != NULL) {
            fprintf(file, "%s\n", headers[i]);
        }
        close_file(file, path);
    }
}

void build_shared(const char *source, const char *output) {
    strings command = tool_command("CC", "cc");
    const strings flags = tool_command("CFLAGS", "");
    const char *messages = NULL;
    unpack_headers();
    append_words(&command, "-std=c99 -O2 -fPIC -fvisibility=hidden -Wno-psabi -shared");
    APPEND(command, format("-I%s", folder_prefix(temporary_path("parrun"))));
    for (uint32_t i = 0; i < flags.count; i++) {
        APPEND(command, flags.items[i]);
    }
    APPEND(command, "-o");
    APPEND(command, output);
    APPEND(command, source);
    /* Only some processors need it, for a square root. */
    append_words(&command, "-Wl,--as-needed -lm");
    const bool built = run_tool(command, &messages);
    fputs(messages, stderr);
    if (!built) {
        fail("%s did not build the kernel", command.items[0]);
    }
}
