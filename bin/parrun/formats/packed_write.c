#include "formats/packed.h"

#include "base/memory.h"
#include "table/matrix.h"

typedef struct packed_writer {
    step_t step;
    const layout_t *layout;
    output_t *output;
    header_fn *make_header;
    size_t header_size;
    bool revises; /* only the end will tell the length or the type */
    parrun_type first_type;

    gate_t gate;
    parrun_type type;
    uint64_t rows;
} packed_writer_t;

/* A table's integers are rewritten when its first fraction or missing cell comes late. */
static bool widen_written(packed_writer_t *writer, fault_t *fault) {
    cell_value_t values[4096];
    const uint64_t count = writer->rows * writer->layout->field_count;
    for (uint64_t done = 0; done < count; done += COUNT_OF(values)) {
        size_t part = count - done < COUNT_OF(values) ? (size_t)(count - done) : COUNT_OF(values);
        uint64_t offset = writer->header_size + done * sizeof values[0];
        if (!output_read_back(writer->output, offset, values, part * sizeof values[0], fault)) {
            return false;
        }
        matrix_widen(values, writer->type, part);
        if (!output_revise(writer->output, offset, values, part * sizeof values[0], fault)) {
            return false;
        }
    }
    writer->type = PARRUN_F64;
    return true;
}

static bool write_piece(step_t *self, piece_t *piece) {
    packed_writer_t *writer = (packed_writer_t *)self;
    const size_t count = piece->rows * writer->layout->field_count;
    parrun_type type = writer->first_type;
    void *elements;
    if (!matrix_of_piece(piece, writer->layout, &type, &elements) ||
        !gate_enter(&writer->gate, piece)) {
        return false;
    }
    if (type != writer->type && type != PARRUN_F64) {
        matrix_widen(elements, type, count);
    } else if (type != writer->type && !widen_written(writer, &piece->fault)) {
        return false;
    }
    if (!output_write(writer->output, elements, count * parrun_type_size(type), &piece->fault)) {
        return false;
    }
    writer->rows += piece->rows;
    gate_leave(&writer->gate, piece);
    return true;
}

static size_t fill_header(const packed_writer_t *writer, char header[PACKED_HEADER_ROOM]) {
    shape_t shape = matrix_shape(writer->layout, writer->rows);
    return writer->make_header != NULL ? writer->make_header(header, writer->type, &shape) : 0;
}

static bool finish_writing(step_t *self, source_t **result, fault_t *fault) {
    const packed_writer_t *writer = (packed_writer_t *)self;
    char header[PACKED_HEADER_ROOM];
    (void)result;
    return !writer->revises ||
           output_revise(writer->output, 0, header, fill_header(writer, header), fault);
}

static void close_writer(step_t *self) {
    free(self);
}

bool packed_write(const layout_t *layout, output_t *output, header_fn *make_header, step_t **step,
                  fault_t *fault) {
    const bool has_length = !layout->is_table && shape_count(&layout->shape) != UNKNOWN_LENGTH;
    packed_writer_t writer = {.step = {.collects = true,
                                       .apply = write_piece,
                                       .finish = finish_writing,
                                       .close = close_writer},
                              .layout = layout,
                              .output = output,
                              .make_header = make_header,
                              .revises =
                                  matrix_may_widen(layout) || (make_header != NULL && !has_length),
                              .first_type = matrix_type(layout),
                              .type = matrix_type(layout)};
    char header[PACKED_HEADER_ROOM];
    writer.header_size = fill_header(&writer, header);
    if ((writer.revises && !output_allow_revision(output, fault)) ||
        !output_write(output, header, writer.header_size, fault)) {
        return false;
    }
    packed_writer_t *kept = allocate(1, sizeof *kept);
    *kept = writer;
    *step = &kept->step;
    return true;
}
