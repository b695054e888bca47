#include "formats/packed.h"

#include "base/memory.h"
#include "formats/fortran.h"
#include "stream/mapping.h"

#include <inttypes.h>

typedef struct packed_reader {
    source_t source;
    field_t field;
    input_t *input;
    packing_t packing;
    fortran_reader_t *fortran; /* NULL where the file has the elements in order */
    mapping_t mapping;
    uint64_t start; /* the offset of the first */
    uint64_t count, claimed;
    size_t piece_rows;
    bool is_quiet;
} packed_reader_t;

static bool refuse_size(const packed_reader_t *reader, uint64_t bytes, fault_t *fault) {
    const element_kind_t *kind = reader->packing.kind;
    if (reader->count == UNKNOWN_LENGTH) {
        return FAIL(fault, "is cut short, or is not %s: %" PRIu64 " bytes are no multiple of %zu",
                    kind->name, bytes, kind->size);
    }
    uint64_t needed = reader->count * kind->size;
    if (bytes > needed) {
        return FAIL(fault, "holds more than the %" PRIu64 " bytes that its shape and type take",
                    needed);
    }
    return FAIL(fault,
                "is cut short: it has %" PRIu64
                " bytes of data, and its shape and type take %" PRIu64,
                bytes, needed);
}

static bool read_pipe(packed_reader_t *reader, piece_t *piece, void *data) {
    const size_t size = reader->packing.kind->size;
    const size_t wanted = piece->rows * size;
    size_t got;
    if (!input_read(reader->input, data, wanted, &got, &piece->fault)) {
        return false;
    }
    size_t surplus = 0;
    char byte;
    if (piece->is_last && !input_read(reader->input, &byte, 1, &surplus, &piece->fault)) {
        return false;
    }
    if (surplus > 0 && !reader->packing.ends_input) {
        surplus = 0;
        if (!reader->is_quiet) {
            report(reader->input->name, "ignoring the bytes after the array");
        }
    }
    piece->is_last |= got < wanted;
    piece->rows = got / size;
    bool is_whole = reader->count == UNKNOWN_LENGTH ? got % size == 0 : got == wanted;
    return (is_whole && surplus == 0) ||
           refuse_size(reader, reader->input->position - reader->start, &piece->fault);
}

static uint64_t offset_of(const packed_reader_t *reader, const piece_t *piece) {
    return reader->start + piece->first_row * reader->packing.kind->size;
}

static bool claim_elements(source_t *self, piece_t *piece) {
    packed_reader_t *reader = (packed_reader_t *)self;
    uint64_t left = reader->count - reader->claimed;
    piece->is_numbered = true;
    piece->first_row = reader->claimed;
    piece->is_last = left <= reader->piece_rows;
    piece->rows = piece->is_last ? (size_t)left : reader->piece_rows;
    reader->claimed += piece->rows;
    mapping_advance(&reader->mapping, (size_t)offset_of(reader, piece));
    return true;
}

static void *set_values(const packed_reader_t *reader, piece_t *piece, block_t *values) {
    piece->columns = piece_scratch(piece, sizeof(column_t));
    piece->columns[0] = (column_t){.type = reader->field.type, .values = values};
    return values->data;
}

static void *make_room(const packed_reader_t *reader, piece_t *piece) {
    return set_values(reader, piece,
                      piece_block(piece, piece->rows * parrun_type_size(reader->field.type)));
}

/* A pipe, or a file in Fortran order, is read by one thread at a time. */
static bool claim_and_read(source_t *self, piece_t *piece) {
    packed_reader_t *reader = (packed_reader_t *)self;
    claim_elements(self, piece);
    void *data = make_room(reader, piece);
    return reader->fortran != NULL ? fortran_read(reader->fortran, data, piece->rows, &piece->fault)
                                   : read_pipe(reader, piece, data);
}

static bool decode(source_t *self, piece_t *piece) {
    const packing_t *packing = &((packed_reader_t *)self)->packing;
    elements_decode(packing->kind, packing->is_swapped, piece->columns[0].values->data,
                    piece->rows);
    return true;
}

static bool read_and_decode(source_t *self, piece_t *piece) {
    const packed_reader_t *reader = (packed_reader_t *)self;
    const size_t size = reader->packing.kind->size;
    return input_read_at(reader->input, offset_of(reader, piece), make_room(reader, piece),
                         piece->rows * size, &piece->fault) &&
           decode(self, piece);
}

static bool view_elements(source_t *self, piece_t *piece) {
    const packed_reader_t *reader = (packed_reader_t *)self;
    if (mapping_has_faulted()) {
        return mapping_check(&reader->mapping, &piece->fault);
    }
    set_values(reader, piece,
               piece_view(piece, reader->mapping.data + offset_of(reader, piece),
                          piece->rows * reader->packing.kind->size));
    return true;
}

static void start_reading(source_t *self, const demand_t *demand) {
    packed_reader_t *reader = (packed_reader_t *)self;
    const element_kind_t *kind = reader->packing.kind;
    const bool is_native =
        kind->convert == NULL && !reader->packing.is_swapped && reader->start % kind->size == 0;
    reader->piece_rows = demand->piece_bytes / parrun_type_size(kind->type);
    if (demand->allows_views && is_native && self->load == read_and_decode) {
        mapping_open(&reader->mapping, reader->input);
        self->load = reader->mapping.data != NULL ? view_elements : read_and_decode;
    }
}

static bool finish_reading(source_t *self, fault_t *fault) {
    return mapping_check(&((packed_reader_t *)self)->mapping, fault);
}

static void close_reader(source_t *self) {
    mapping_close(&((packed_reader_t *)self)->mapping);
    fortran_close(((packed_reader_t *)self)->fortran);
    free(self);
}

/* A file's size is checked before any work. */
static bool measure(packed_reader_t *reader, fault_t *fault) {
    const input_t *input = reader->input;
    const size_t size = reader->packing.kind->size;
    const uint64_t bytes = input->size > input->position ? input->size - input->position : 0;
    if (reader->count == UNKNOWN_LENGTH && bytes % size == 0) {
        reader->count = bytes / size;
        reader->source.layout.shape = flat_shape(reader->count);
    }
    if (reader->count == UNKNOWN_LENGTH || bytes < reader->count * size ||
        (bytes > reader->count * size && reader->packing.ends_input)) {
        return refuse_size(reader, bytes, fault);
    }
    uint64_t surplus = bytes - reader->count * size;
    if (surplus > 0 && !reader->is_quiet) {
        report(input->name, "ignoring %" PRIu64 " byte%s after the array", surplus,
               plural(surplus));
    }
    return true;
}

bool packed_read(input_t *input, const packing_t *packing, const reading_t *reading,
                 source_t **source, fault_t *fault) {
    const bool is_reordered = packing->is_fortran && fortran_differs(&packing->shape);
    if (is_reordered && !input_make_file(input, fault)) {
        return false;
    }
    const bool is_parallel = input->is_file && !is_reordered;
    packed_reader_t *reader = allocate(1, sizeof *reader);
    *reader = (packed_reader_t){
        .source = {.layout = {.shape = packing->shape, .fields = &reader->field, .field_count = 1},
                   .start = start_reading,
                   .claim = is_parallel ? claim_elements : claim_and_read,
                   .load = is_parallel ? read_and_decode : decode,
                   .finish = finish_reading,
                   .close = close_reader},
        .field = {.type = packing->kind->type},
        .input = input,
        .packing = *packing,
        .is_quiet = !notes_heads(reading),
        .start = input->position,
        .count = shape_count(&packing->shape)};
    if (input->is_file && !measure(reader, fault)) {
        free(reader);
        return false;
    }
    if (is_reordered) {
        reader->fortran = fortran_open(input, &packing->shape, packing->kind->size);
    }
    *source = &reader->source;
    return true;
}
