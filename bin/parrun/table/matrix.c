#include "table/matrix.h"

#include "table/cells.h"

#include <math.h>
#include <string.h>

static bool is_long_integer(parrun_type type) {
    return type == PARRUN_I64 || type == PARRUN_U64;
}

parrun_type matrix_type(const layout_t *layout) {
    parrun_type common = layout->fields[0].type;
    for (size_t i = 1; i < layout->field_count; i++) {
        parrun_type type = layout->fields[i].type;
        if (type != common) {
            common = is_real_type(type) || is_real_type(common)   ? PARRUN_F64
                     : type == PARRUN_U64 || common == PARRUN_U64 ? PARRUN_U64
                                                                  : PARRUN_I64;
        }
    }
    /* Reading text as numbers names the first cell that is none. */
    return common == PARRUN_TEXT ? PARRUN_I64 : common;
}

bool matrix_may_widen(const layout_t *layout) {
    return layout->is_table && is_long_integer(matrix_type(layout));
}

shape_t matrix_shape(const layout_t *layout, uint64_t rows) {
    if (layout->field_count > 1) {
        return (shape_t){.axes = 2, .length = {rows, layout->field_count}};
    }
    bool is_flat = layout->is_table || shape_count(&layout->shape) == UNKNOWN_LENGTH;
    return is_flat ? flat_shape(rows) : layout->shape;
}

/* A u64 keeps its bits. */
static int64_t integer_at(const void *values, parrun_type type, size_t row) {
    switch (type) {
    case PARRUN_U8:
        return ((const uint8_t *)values)[row];
    case PARRUN_I8:
        return ((const int8_t *)values)[row];
    case PARRUN_U16:
        return ((const uint16_t *)values)[row];
    case PARRUN_I16:
        return ((const int16_t *)values)[row];
    case PARRUN_U32:
        return ((const uint32_t *)values)[row];
    case PARRUN_I32:
        return ((const int32_t *)values)[row];
    default:
        return ((const int64_t *)values)[row];
    }
}

static double real_of(int64_t integer, parrun_type type) {
    return type == PARRUN_U64 ? (double)(uint64_t)integer : (double)integer;
}

static bool is_missing(const column_t *column, size_t row) {
    return column->present != NULL && ((const uint8_t *)column->present->data)[row] == 0;
}

static double real_at(const column_t *column, size_t row) {
    const void *values = column->values->data;
    if (is_real_type(column->type)) {
        return column->type == PARRUN_F32 ? ((const float *)values)[row]
                                          : ((const double *)values)[row];
    }
    return is_missing(column, row) ? NAN
                                   : real_of(integer_at(values, column->type, row), column->type);
}

static bool fits(const column_t *column, size_t rows, parrun_type type) {
    if (is_real_type(type)) {
        return true;
    }
    if (is_real_type(column->type) || (column->type != type && !is_long_integer(type))) {
        return false;
    }
    bool signs_differ = (column->type == PARRUN_U64) != (type == PARRUN_U64);
    for (size_t row = 0; (signs_differ || column->present != NULL) && row < rows; row++) {
        if (is_missing(column, row) ||
            (signs_differ && integer_at(column->values->data, column->type, row) < 0)) {
            return false;
        }
    }
    return true;
}

/* Stores a column that fits, `stride` elements apart. */
static void store_column(void *to, parrun_type type, size_t stride, const column_t *column,
                         size_t rows) {
    const char *values = column->values->data;
    const size_t size = parrun_type_size(type);
    for (size_t row = 0; row < rows; row++) {
        if (type == PARRUN_F64) {
            ((double *)to)[row * stride] = real_at(column, row);
        } else if (type == PARRUN_F32) {
            ((float *)to)[row * stride] = (float)real_at(column, row);
        } else if (is_long_integer(type)) {
            ((int64_t *)to)[row * stride] = integer_at(values, column->type, row);
        } else {
            memcpy((char *)to + row * stride * size, values + row * size, size);
        }
    }
}

static bool read_numbers(piece_t *piece, const layout_t *layout, parrun_type *type) {
    for (size_t i = 0; i < layout->field_count; i++) {
        const field_t *field = &layout->fields[i];
        column_t *column = &piece->columns[i];
        if (field->has_cells ? !cells_to_numbers(piece, field, column->cells, column)
                             : !piece_fetch_column(piece, column, PARRUN_READ_WRITE)) {
            return false;
        }
        if (fits(column, piece->rows, *type)) {
            continue;
        }
        if (!is_long_integer(*type)) {
            return FAIL(&piece->fault,
                        "column '%s' has missing cells, which an array of %s cannot hold; filter "
                        "them out, or end with 'cast f32'",
                        field->name, parrun_type_name(*type));
        }
        *type = PARRUN_F64;
    }
    return true;
}

bool matrix_of_piece(piece_t *piece, const layout_t *layout, parrun_type *type, void **elements) {
    if (!layout->is_table) {
        *elements = piece->columns[0].values->data;
        return piece_fetch_column(piece, &piece->columns[0], PARRUN_READ);
    }
    if (!read_numbers(piece, layout, type)) {
        return false;
    }
    const size_t size = parrun_type_size(*type);
    char *matrix = piece_scratch(piece, piece->rows * layout->field_count * size);
    for (size_t i = 0; i < layout->field_count; i++) {
        store_column(matrix + i * size, *type, layout->field_count, &piece->columns[i],
                     piece->rows);
    }
    *elements = matrix;
    return true;
}

void matrix_widen(void *elements, parrun_type type, size_t count) {
    cell_value_t *values = elements;
    for (size_t i = 0; i < count; i++) {
        values[i].real = real_of(values[i].integer, type);
    }
}
