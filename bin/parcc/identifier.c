#include "identifier.h"

#include <ctype.h>
#include <string.h>

/* Keywords, and the names that compilers and the standard headers define as macros. */
static const char reserved[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl "
    "complex concept const const_cast consteval constexpr constinit continue decltype default "
    "delete do double dynamic_cast else enum errno explicit export extern false float for friend "
    "goto I i386 if inline int linux long mutable namespace new noexcept not not_eq NULL nullptr "
    "operator or or_eq private protected public register reinterpret_cast requires restrict return "
    "short signed sizeof static static_assert static_cast stderr stdin stdout struct switch "
    "template this thread_local throw true try typedef typeid typename typeof union unix unsigned "
    "using virtual void volatile wchar_t while xor xor_eq ";

const char *identifier_from(const char *text) {
    char *name = format("%s%s", isdigit((unsigned char)*text) || *text == '\0' ? "k" : "", text);
    for (char *at = name; *at != '\0'; at++) {
        if (!isalnum((unsigned char)*at)) {
            *at = '_';
        }
    }
    return name;
}

static bool is_taken(const strings *taken, const char *name) {
    for (uint32_t i = 0; i < taken->count; i++) {
        if (strcmp(taken->items[i], name) == 0) {
            return true;
        }
    }
    return strstr(reserved, format(" %s ", name)) != NULL;
}

const char *unique_identifier(strings *taken, const char *text) {
    const char *name = identifier_from(text);
    while (is_taken(taken, name)) {
        name = format("%s_", name);
    }
    APPEND(*taken, name);
    return name;
}

const char *quoted(const char *text) {
    char *literal = allocate(4 * strlen(text) + 3);
    char *end = stpcpy(literal, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        /* A question mark could begin a trigraph. */
        const bool plain = isprint(*at) && strchr("\"\\?", *at) == NULL;
        end += sprintf(end, plain ? "%c" : "\\%03o", *at);
    }
    stpcpy(end, "\"");
    return literal;
}
