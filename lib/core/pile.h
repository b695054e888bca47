/* Many small allocations that end together. Emptying a pile keeps its blocks, so filling it again
 * in the same way allocates nothing. */
#ifndef PARRUN_CORE_PILE_H
#define PARRUN_CORE_PILE_H

#include <parrun/base.h>

typedef struct parrun_pile_block parrun_pile_block;

/* How full a pile is. Restoring an earlier level takes back all that came since, and a level of
 * zeros empties it. */
typedef struct parrun_pile_level {
    parrun_pile_block *block;
    size_t used;
} parrun_pile_level;

/* Starts as zeros but for the context. */
typedef struct parrun_pile {
    parrun_context *context;
    parrun_pile_block *blocks;
    parrun_pile_level level;
} parrun_pile;

/* Zeroed and aligned to 16, or NULL. */
void *parrun_pile_allocate(parrun_pile *pile, size_t size);

void *parrun_pile_copy(parrun_pile *pile, const void *bytes, size_t size);

/* The memory that it holds, in use or not. */
uint64_t parrun_pile_bytes(const parrun_pile *pile);

void parrun_pile_free(parrun_pile *pile);

#endif
