/* Bare elements in the host's byte order. */
#include "formats/packed.h"

bool raw_read(input_t *input, const reading_t *reading, source_t **source, fault_t *fault) {
    if (reading->raw_type == NULL) {
        return FAIL(fault, "is raw bytes: say what they are, as in --type f32");
    }
    packing_t packing = {.kind = element_kind_named(reading->raw_type),
                         .shape = reading->has_shape ? reading->shape : flat_shape(UNKNOWN_LENGTH),
                         .ends_input = true};
    if (!packed_read(input, &packing, reading, source, fault)) {
        return false;
    }
    snprintf((*source)->description, sizeof(*source)->description, "raw %s", packing.kind->name);
    return true;
}

bool raw_write(const layout_t *layout, const writing_t *writing, step_t **step, fault_t *fault) {
    return packed_write(layout, writing->output, NULL, step, fault);
}
