#include "specialise.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The number of the specialisation constant that has this name or number. */
static uint32_t constant_number(const module *spirv, const char *name) {
    const char *known = "";
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        const uint32_t *number = decoration(spirv, at->result, WHOLE, SpvDecorationSpecId);
        if (number == NULL) {
            continue;
        }
        const char *own_name = name_of(spirv, at->result, WHOLE);
        if (strcmp(name, format("%u", *number)) == 0 || (*name && strcmp(name, own_name) == 0)) {
            return *number;
        }
        known = format("%s %s", known, *own_name != '\0' ? own_name : format("%u", *number));
    }
    fail("%s has no specialisation constant '%s'; it has%s", spirv->path, name,
         *known != '\0' ? known : " none");
}

static bool read_float(const char *text, uint32_t width, uint64_t *bits) {
    char *end = NULL;
    const double real = strtod(text, &end);
    const float single = strtof(text, NULL);
    uint32_t word = 0;
    memcpy(&word, &single, sizeof word);
    memcpy(bits, &real, sizeof real);
    *bits = width == 32 ? word : *bits;
    return width >= 32 && end != text && (*end == '\0' || strcmp(end, "f") == 0);
}

static bool read_integer(const char *text, uint32_t width, bool is_signed, uint64_t *bits) {
    const uint64_t most = UINT64_MAX >> (64 - width + is_signed);
    const bool negative = *text == '-';
    char *end = NULL;
    errno = 0;
    const uint64_t size = strtoull(text + negative, &end, strpbrk(text, "xX") != NULL ? 16 : 10);
    *bits = negative ? -size : size;
    return errno == 0 && end != text + negative && (*end == '\0' || strcmp(end, "u") == 0) &&
           (negative ? is_signed && size <= most + 1 : size <= most);
}

static bool set_default(const module *spirv, const instruction *at, const char *text) {
    const instruction *type = spirv->definitions[at->type];
    if (at->opcode != SpvOpSpecConstant) {
        const bool truth = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
        uint32_t *first_word = at->operands - 3;
        *first_word = (*first_word & ~SpvOpCodeMask) |
                      (truth ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse);
        return truth || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
    }
    uint64_t bits = 0;
    const bool suits = type->opcode == SpvOpTypeFloat
                           ? read_float(text, type->operands[0], &bits)
                           : read_integer(text, type->operands[0], type->operands[1] != 0, &bits);
    for (uint32_t i = 0; i < at->count; i++) {
        at->operands[i] = (uint32_t)(bits >> 32 * i);
    }
    return suits;
}

void specialise(module *spirv, const char *setting) {
    const char *value = strchr(setting, '=') + 1;
    const char *name = format("%.*s", (int)(value - 1 - setting), setting);
    const uint32_t number = constant_number(spirv, name);
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        const uint32_t *own = decoration(spirv, at->result, WHOLE, SpvDecorationSpecId);
        if (own != NULL && *own == number && !set_default(spirv, at, value)) {
            fail("%s: '%s' is not a value of the type of %s", spirv->path, value, name);
        }
    }
}
