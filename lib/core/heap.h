/* A context's only source of host memory: an arena, the caller's hooks, or malloc. */
#ifndef PARRUN_CORE_HEAP_H
#define PARRUN_CORE_HEAP_H

#include <parrun/context.h>
#include <pthread.h>

typedef struct parrun_heap parrun_heap;

/* The heap lives in its own memory. NULL if there is no room for it. */
parrun_heap *parrun_heap_create(const parrun_config *config);
void parrun_heap_destroy(parrun_heap *heap);

/* As the slots of parrun_services. */
void *parrun_heap_allocate(void *heap, size_t size);
void parrun_heap_release(void *heap, void *block);

void parrun_heap_measure(parrun_heap *heap, parrun_memory_use *use);

#endif
