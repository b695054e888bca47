/* A file's pages in the kernel's cache, used where they lie, which saves copying them.
 *
 * If the file shrinks or its disk fails meanwhile, the rest reads as zeros and only mapping_check
 * tells. So this serves work that shows nothing until its end. There is one mapping at a time. */
#ifndef STREAM_MAPPING_H
#define STREAM_MAPPING_H

#include "stream/input.h"

typedef struct mapping {
    const input_t *input;
    char *data; /* NULL while nothing is mapped */
    size_t size;
    size_t released; /* the pages before this offset have been given back */
} mapping_t;

/* Maps the whole file, if that can be done and is worth it. */
void mapping_open(mapping_t *mapping, const input_t *input);
void mapping_close(mapping_t *mapping);

/* Says how far the reading has come, so that earlier pages stop counting as the process's memory.
 * They stay readable. */
void mapping_advance(mapping_t *mapping, size_t offset);

/* Whether all that was read came from the file. */
bool mapping_check(const mapping_t *mapping, fault_t *fault);

/* A quick sign that mapping_check will fail. */
bool mapping_has_faulted(void);

#endif
