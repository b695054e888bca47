/* Numbers as text, with the fewest digits that read back exactly. printf has no such format,
 * and at 17 digits it would take most of the time of writing a table. */
#ifndef NUMBERS_PRINT_H
#define NUMBERS_PRINT_H

#include <parrun/base.h>

/* The most bytes that printing one element of this type writes. */
size_t printed_size(parrun_type type);

/* Prints element `index` of `values`, without a terminating zero, and returns its end. */
char *print_element(char *to, const void *values, parrun_type type, size_t index);

#endif
