/* Arrays whose elements lie side by side in a file: the body of an .npy, and raw bytes. */
#ifndef FORMATS_PACKED_H
#define FORMATS_PACKED_H

#include "formats/element.h"
#include "formats/format.h"

typedef struct packing {
    const element_kind_t *kind;
    shape_t shape; /* flat and of UNKNOWN_LENGTH for the rest of a pipe */
    bool is_swapped;
    bool is_fortran;
    bool ends_input; /* bytes after the last element are a fault */
} packing_t;

/* The elements start at the input's position. */
bool packed_read(input_t *input, const packing_t *packing, const reading_t *reading,
                 source_t **source, fault_t *fault);

enum {
    PACKED_HEADER_ROOM = 2048
};

/* Writes a header and returns its size, which depends neither on the length of the first axis nor
 * on which 64-bit type it is. */
typedef size_t header_fn(char header[PACKED_HEADER_ROOM], parrun_type type, const shape_t *shape);

/* `make_header` may be NULL. */
bool packed_write(const layout_t *layout, output_t *output, header_fn *make_header, step_t **step,
                  fault_t *fault);

#endif
