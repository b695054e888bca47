/* The array is gathered a band at a time. A band is a run of C order: one index on each axis
 * before the cut axis, a range on that one, and everything on those after it. In the file it is
 * evenly spaced runs, one for each combination of the later indexes. */
#include "formats/fortran.h"

#include "base/memory.h"

#include <string.h>

enum {
    BAND_BYTES = 16 << 20,
    WINDOW_BYTES = 256 << 10,
    /* Reading through a smaller gap is quicker than another system call. */
    SMALL_GAP_BYTES = 2048
};

struct fortran_reader {
    const input_t *input;
    uint64_t start, count;
    size_t size;
    shape_t shape;
    size_t cut;
    size_t slice_count;  /* the elements under one index of the cut axis */
    size_t band_slices;  /* the most indexes of it in a band */
    uint64_t cut_stride; /* in the file, in elements */

    char *band;
    uint64_t band_first; /* in C order */
    size_t band_count, band_used;

    char *window;
    uint64_t window_first, window_end; /* in the file's order */
};

bool fortran_differs(const shape_t *shape) {
    size_t long_axes = 0;
    for (size_t i = 0; i < shape->axes; i++) {
        long_axes += shape->length[i] > 1;
    }
    return long_axes > 1 && shape_count(shape) > 0;
}

fortran_reader_t *fortran_open(const input_t *input, const shape_t *shape, size_t element_size) {
    fortran_reader_t *reader = allocate(1, sizeof *reader);
    *reader = (fortran_reader_t){.input = input,
                                 .start = input->position,
                                 .count = shape_count(shape),
                                 .size = element_size,
                                 .shape = *shape,
                                 .cut_stride = 1};
    const size_t room = BAND_BYTES / element_size;
    uint64_t slice_count = reader->count / shape->length[0];
    while (slice_count > room) {
        reader->cut_stride *= shape->length[reader->cut++];
        slice_count /= shape->length[reader->cut];
    }
    reader->slice_count = (size_t)slice_count;
    reader->band_slices = slice_count > 1 ? room / reader->slice_count : room;
    reader->band = allocate_aligned(BAND_BYTES);
    reader->window = allocate_aligned(WINDOW_BYTES);
    return reader;
}

void fortran_close(fortran_reader_t *reader) {
    if (reader != NULL) {
        free(reader->band);
        free(reader->window);
        free(reader);
    }
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Where the file has the element with this index in C order. */
static uint64_t stored_index(const shape_t *shape, uint64_t index) {
    uint64_t stored = 0;
    for (size_t axis = shape->axes; axis-- > 0; index /= shape->length[axis]) {
        stored = stored * shape->length[axis] + index % shape->length[axis];
    }
    return stored;
}

static bool move_window(fortran_reader_t *reader, uint64_t first, uint64_t end, fault_t *fault) {
    reader->window_first = first;
    reader->window_end = least(end, first + WINDOW_BYTES / reader->size);
    return input_read_at(reader->input, reader->start + first * reader->size, reader->window,
                         (size_t)(reader->window_end - first) * reader->size, fault);
}

/* A copy of constant size is one instruction. */
static inline void copy_element(char *to, const char *from, size_t size) {
    if (size == sizeof(float)) {
        memcpy(to, from, sizeof(float));
    } else if (size == sizeof(double)) {
        memcpy(to, from, sizeof(double));
    } else {
        memcpy(to, from, size);
    }
}

/* Copies one element into each slice of the band. */
static bool gather_run(fortran_reader_t *reader, uint64_t first, size_t slices, char *to,
                       fault_t *fault) {
    const size_t size = reader->size;
    const uint64_t stride = reader->cut_stride;
    const uint64_t gap = (reader->shape.length[reader->cut] - slices + 1) * stride;
    const uint64_t reach =
        gap * size <= SMALL_GAP_BYTES ? reader->count : first + (slices - 1) * stride + 1;
    for (uint64_t at = first; slices-- > 0; at += stride) {
        if ((at < reader->window_first || at >= reader->window_end) &&
            !move_window(reader, at, stride * size <= SMALL_GAP_BYTES ? reach : at + 1, fault)) {
            return false;
        }
        copy_element(to, reader->window + (size_t)(at - reader->window_first) * size, size);
        to += slices > 0 ? reader->slice_count * size : 0;
    }
    return true;
}

/* Steps the later indexes on in the file's order, and returns their new place in a slice. */
static size_t next_place(const fortran_reader_t *reader, uint64_t *indexes, size_t place) {
    size_t stride = reader->slice_count;
    for (size_t axis = reader->cut + 1; axis < reader->shape.axes; axis++) {
        const size_t length = (size_t)reader->shape.length[axis];
        stride /= length;
        if (++indexes[axis] < length) {
            return place + stride;
        }
        indexes[axis] = 0;
        place -= (length - 1) * stride;
    }
    return place;
}

static bool gather_band(fortran_reader_t *reader, fault_t *fault) {
    const uint64_t cut_length = reader->shape.length[reader->cut];
    reader->band_first += reader->band_count;
    const uint64_t left = cut_length - reader->band_first / reader->slice_count % cut_length;
    const size_t slices = (size_t)least(left, reader->band_slices);
    reader->band_count = slices * reader->slice_count;
    reader->band_used = 0;

    uint64_t indexes[MAX_AXES] = {0};
    uint64_t first = stored_index(&reader->shape, reader->band_first);
    for (size_t run = 0, place = 0; run < reader->slice_count; run++) {
        if (!gather_run(reader, first, slices, reader->band + place * reader->size, fault)) {
            return false;
        }
        first += reader->cut_stride * cut_length;
        place = next_place(reader, indexes, place);
    }
    return true;
}

bool fortran_read(fortran_reader_t *reader, void *data, size_t count, fault_t *fault) {
    for (size_t done = 0; done < count;) {
        if (reader->band_used == reader->band_count && !gather_band(reader, fault)) {
            return false;
        }
        size_t part = (size_t)least(count - done, reader->band_count - reader->band_used);
        memcpy((char *)data + done * reader->size, reader->band + reader->band_used * reader->size,
               part * reader->size);
        reader->band_used += part;
        done += part;
    }
    return true;
}
