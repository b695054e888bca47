/* How a binary file stores one element, and turning that into what stages compute with. */
#ifndef FORMATS_ELEMENT_H
#define FORMATS_ELEMENT_H

#include "base/text.h"

#include <parrun/base.h>

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

typedef struct element_kind {
    const char *name;
    const char *numpy_code;
    size_t size;
    parrun_type type; /* that it is read as */
    /* Converts in place, where there is room for the result. NULL if they are the same. */
    void (*convert)(void *elements, size_t count);
} element_kind_t;

/* The last has no name. */
extern const element_kind_t element_kinds[];

/* NULL if there is none. */
const element_kind_t *element_kind_named(const char *name);

/* Turns stored elements into `kind->type` where they lie. There must be room for that. */
void elements_decode(const element_kind_t *kind, bool is_swapped, void *elements, size_t count);

#endif
