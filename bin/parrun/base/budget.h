/* The memory that the inputs under way may take between them. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/fault.h"

/* Call it before any work. 0 means the machine's memory. */
void budget_set(uint64_t bytes);

uint64_t budget_limit(void);

/* Whether one input may take this much. */
bool budget_allows(uint64_t bytes, fault_t *fault);

/* Waits until there is room for an estimate, or nothing else is under way. */
void budget_reserve(uint64_t bytes);
void budget_release(uint64_t bytes);

#endif
