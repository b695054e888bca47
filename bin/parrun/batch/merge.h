/* Several inputs as one source, one after another. */
#ifndef BATCH_MERGE_H
#define BATCH_MERGE_H

#include "batch/inputs.h"

/* Every input's head is read first, so that one that does not fit fails before any work. A fault
 * names its input. The arguments outlive the source. */
bool merge_open(const inputs_t *inputs, const reading_t *reading, source_t **source,
                fault_t *fault);

#endif
