#include "batch/template.h"

#include "base/memory.h"

#include <string.h>

enum {
    PART_DIR,
    PART_NAME,
    PART_STEM,
    PART_EXT,
    PART_COUNT
};

static const char *const placeholders[PART_COUNT] = {"{dir}", "{name}", "{stem}", "{ext}"};

/* PART_COUNT if the text starts with no placeholder. */
static size_t part_at(const char *text) {
    size_t part = 0;
    while (part < PART_COUNT &&
           strncmp(text, placeholders[part], strlen(placeholders[part])) != 0) {
        part++;
    }
    return part;
}

static bool is_doubled_brace(const char *text) {
    return (text[0] == '{' || text[0] == '}') && text[1] == text[0];
}

bool template_check(const char *template, bool *varies, fault_t *fault) {
    *varies = false;
    for (const char *at = strchr(template, '{'); at != NULL; at = strchr(at + 1, '{')) {
        if (is_doubled_brace(at)) {
            at++;
        } else if (part_at(at) < PART_COUNT) {
            *varies = true;
        } else {
            const char *end = strchr(at, '}');
            const span_t word = {at, end != NULL ? (size_t)(end + 1 - at) : strlen(at)};
            return FAIL_AT(fault, template, word,
                           "-o takes {dir}, {name}, {stem} and {ext}, and {{ for a brace");
        }
    }
    return true;
}

char *template_folder(const char *template) {
    const char *slash = memrchr(template, '/', strcspn(template, "{"));
    return copy_text(slash != NULL ? (span_t){template, (size_t)(slash + 1 - template)}
                                   : span_of("."));
}

static void split_path(const entry_t *entry, span_t parts[PART_COUNT]) {
    const char *path = input_name(entry->path);
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    const char *dot = *name != '\0' ? strrchr(name + 1, '.') : NULL;
    const size_t folder_length = (size_t)(name - path);
    const bool is_below = entry->named_length > 0 && folder_length > entry->named_length;
    parts[PART_DIR] =
        is_below ? (span_t){path + entry->named_length, folder_length - entry->named_length - 1}
                 : span_of("");
    parts[PART_NAME] = span_of(name);
    parts[PART_STEM] = dot != NULL ? (span_t){name, (size_t)(dot - name)} : span_of(name);
    parts[PART_EXT] = span_of(dot != NULL ? dot + 1 : "");
}

char *template_expand(const char *template, const entry_t *entry) {
    span_t parts[PART_COUNT];
    split_path(entry, parts);
    char *path;
    size_t length;
    FILE *stream = text_stream_open(&path, &length);
    bool starts_name = true;
    for (const char *at = template; *at != '\0';) {
        const size_t part = part_at(at);
        if (part == PART_COUNT) {
            /* An empty {dir} takes its slash along, and so never makes a path absolute. */
            if (*at != '/' || !starts_name || at == template) {
                fputc(*at, stream);
            }
            starts_name = *at == '/';
            at += is_doubled_brace(at) ? 2 : 1;
        } else {
            fwrite(parts[part].text, 1, parts[part].length, stream);
            starts_name &= parts[part].length == 0;
            at += strlen(placeholders[part]);
        }
    }
    text_stream_close(stream);
    return path;
}
