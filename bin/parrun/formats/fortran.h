/* Reading an array that is stored in Fortran order as if it were in C order, in bounded memory. */
#ifndef FORMATS_FORTRAN_H
#define FORMATS_FORTRAN_H

#include "stream/input.h"
#include "stream/layout.h"

typedef struct fortran_reader fortran_reader_t;

/* Whether the two orders differ for this shape. */
bool fortran_differs(const shape_t *shape);

/* The input is a file that holds the whole array from its position on, and the orders differ. */
fortran_reader_t *fortran_open(const input_t *input, const shape_t *shape, size_t element_size);

/* Reads the next elements. */
bool fortran_read(fortran_reader_t *reader, void *data, size_t count, fault_t *fault);

/* NULL is ignored. */
void fortran_close(fortran_reader_t *reader);

#endif
