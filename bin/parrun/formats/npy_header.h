/* The header of an .npy file: a Python dictionary of the type, the order and the shape. */
#ifndef FORMATS_NPY_HEADER_H
#define FORMATS_NPY_HEADER_H

#include "formats/packed.h"

#define NPY_SIGNATURE "\x93NUMPY"

/* Reads the dictionary, whose text ends in a zero. */
bool npy_parse_header(const char *text, packing_t *packing, fault_t *fault);

/* Makes all that comes before the elements, as NumPy would. */
header_fn npy_make_header;

#endif
