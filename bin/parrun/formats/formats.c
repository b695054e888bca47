#include "formats/format.h"

#include "formats/npy_header.h"

#include <string.h>
#include <strings.h>

const format_t formats[] = {{.name = "npy",
                             .extensions = {"npy"},
                             .signature = NPY_SIGNATURE,
                             .summary = "a NumPy array",
                             .is_binary = true,
                             .read = npy_read,
                             .write = npy_write},
                            {.name = "raw",
                             .extensions = {"raw", "bin"},
                             .summary = "bare elements (see --type)",
                             .is_binary = true,
                             .read = raw_read,
                             .write = raw_write},
                            {.name = "csv",
                             .extensions = {"csv"},
                             .summary = "a table, written with commas",
                             .read = text_read,
                             .write = csv_write},
                            {.name = "tsv",
                             .extensions = {"tsv", "tab"},
                             .summary = "a table, written with tabs",
                             .read = tsv_read,
                             .write = tsv_write},
                            {.name = "text",
                             .extensions = {"txt"},
                             .summary = "columns of text, written as csv",
                             .read = text_read,
                             .write = csv_write},
                            {.name = NULL}};

const format_t *text_format(void) {
    return format_named("text");
}

const format_t *format_named(const char *name) {
    for (const format_t *format = formats; name != NULL && format->name != NULL; format++) {
        if (strcasecmp(name, format->name) == 0) {
            return format;
        }
        for (const char *const *extension = format->extensions; *extension != NULL; extension++) {
            if (strcasecmp(name, *extension) == 0) {
                return format;
            }
        }
    }
    return NULL;
}

const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strchr(dot, '/') == NULL ? dot + 1 : NULL;
}

static const format_t *format_signed(span_t start) {
    for (const format_t *format = formats; format->name != NULL; format++) {
        size_t length = format->signature != NULL ? strlen(format->signature) : 0;
        if (length > 0 && length <= start.length &&
            memcmp(start.text, format->signature, length) == 0) {
            return format;
        }
    }
    return NULL;
}

bool format_read(input_t *input, const reading_t *reading, source_t **source, fault_t *fault) {
    const format_t *format =
        reading->format != NULL ? reading->format : format_named(extension_of(input->name));
    if (format == NULL) {
        span_t start;
        if (!input_peek(input, &start, fault)) {
            return false;
        }
        format = format_signed(start);
    }
    if (format == NULL) {
        format = reading->raw_type != NULL ? format_named("raw") : text_format();
    }
    if (reading->raw_type != NULL && format->read != raw_read) {
        return FAIL(fault,
                    "is %s, and --type is for raw bytes: give --from raw to read it so, or change "
                    "the type with 'cast'",
                    format->name);
    }
    return format->read(input, reading, source, fault);
}
