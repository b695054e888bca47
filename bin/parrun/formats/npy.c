/* NumPy's .npy files, versions 1 to 3. */
#include "formats/npy_header.h"

#include "base/memory.h"

#include <string.h>

enum {
    SIGNATURE_BYTES = sizeof NPY_SIGNATURE - 1,
    LONGEST_HEADER = 1 << 20
};

static bool read_header_part(input_t *input, void *data, size_t size, fault_t *fault) {
    size_t got;
    return input_read(input, data, size, &got, fault) &&
           (got == size || FAIL(fault, "is cut short in its header"));
}

static bool read_version(input_t *input, unsigned *version, fault_t *fault) {
    char signature[SIGNATURE_BYTES];
    size_t got;
    if (!input_read(input, signature, sizeof signature, &got, fault)) {
        return false;
    }
    if (got == 0) {
        return FAIL(fault, "is empty, and so no .npy file");
    }
    if (memcmp(signature, NPY_SIGNATURE, got) != 0) {
        return FAIL(fault, "is not an .npy file: it lacks the signature (--from names a format)");
    }
    unsigned char parts[2];
    if (!read_header_part(input, parts, sizeof parts, fault)) {
        return false;
    }
    *version = parts[0];
    return (parts[0] >= 1 && parts[0] <= 3 && parts[1] == 0) ||
           FAIL(fault, "has .npy version %d.%d, and parrun reads 1.0 to 3.0", parts[0], parts[1]);
}

static bool read_header(input_t *input, unsigned version, packing_t *packing, fault_t *fault) {
    unsigned char bytes[4] = {0};
    if (!read_header_part(input, bytes, version == 1 ? 2 : 4, fault)) {
        return false;
    }
    size_t length = bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16;
    if (bytes[3] != 0 || length > LONGEST_HEADER) {
        return FAIL(fault, "has a malformed .npy header: it claims to be over 1 MiB long");
    }
    char *text = allocate(length + 1, 1);
    bool is_read =
        read_header_part(input, text, length, fault) && npy_parse_header(text, packing, fault);
    free(text);
    return is_read;
}

bool npy_read(input_t *input, const reading_t *reading, source_t **source, fault_t *fault) {
    unsigned version;
    packing_t packing = {.kind = NULL};
    if (!read_version(input, &version, fault) || !read_header(input, version, &packing, fault) ||
        !packed_read(input, &packing, reading, source, fault)) {
        return false;
    }
    bool is_big_endian = packing.is_swapped != HOST_IS_BIG_ENDIAN && packing.kind->size > 1;
    snprintf((*source)->description, sizeof(*source)->description, "npy %u.0, %s%s, %s order",
             version, is_big_endian ? "big-endian " : "", packing.kind->name,
             packing.is_fortran ? "Fortran" : "C");
    return true;
}

bool npy_write(const layout_t *layout, const writing_t *writing, step_t **step, fault_t *fault) {
    return packed_write(layout, writing->output, npy_make_header, step, fault);
}
