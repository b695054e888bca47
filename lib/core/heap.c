#include "core/heap.h"

#include "port/util.h"

#include <stdlib.h>

/* Blocks are whole cache lines, so that threads never share one by accident. The line before a
 * block holds this. */
#define GRAIN ((size_t)PARRUN_CACHE_LINE)

typedef struct chunk {
    size_t size; /* with this line */
    struct chunk *next_free;
} chunk;

struct parrun_heap {
    pthread_mutex_t lock;
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *block, size_t size);
    void *user;
    char *arena;
    chunk *free_chunks; /* by address, so that neighbours can join */
    size_t used, peak;
};

static void *system_allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    void *block = NULL;
    return posix_memalign(&block, alignment, size) == 0 ? block : NULL;
}

static void system_release(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

static chunk *chunk_at(void *base, size_t offset) {
    return (void *)((char *)base + offset);
}

/* First fit from the low end. The highest byte ever used is then the size of arena that would have
 * done, gaps included. */
static chunk *arena_take(parrun_heap *heap, size_t size) {
    chunk **link = &heap->free_chunks;
    while (*link != NULL && (*link)->size < size) {
        link = &(*link)->next_free;
    }
    chunk *found = *link;
    if (found == NULL) {
        return NULL;
    }
    if (found->size == size) {
        *link = found->next_free;
    } else {
        *link = chunk_at(found, size);
        **link = (chunk){.size = found->size - size, .next_free = found->next_free};
    }
    /* One more line covers an arena that starts at any address. */
    heap->peak =
        (size_t)parrun_max(heap->peak, (size_t)((char *)found - heap->arena) + size + GRAIN);
    return found;
}

static void join_with_next(chunk *first) {
    chunk *next = first->next_free;
    if (next != NULL && chunk_at(first, first->size) == next) {
        first->size += next->size;
        first->next_free = next->next_free;
    }
}

static void arena_give(parrun_heap *heap, chunk *freed) {
    chunk *before = NULL;
    chunk **link = &heap->free_chunks;
    while (*link != NULL && *link < freed) {
        before = *link;
        link = &before->next_free;
    }
    freed->next_free = *link;
    *link = freed;
    join_with_next(freed);
    if (before != NULL) {
        join_with_next(before);
    }
}

static void *take(parrun_heap *heap, size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size = (size_t)parrun_round_up(size, GRAIN) + GRAIN;
    chunk *taken =
        heap->arena != NULL ? arena_take(heap, size) : heap->allocate(heap->user, size, GRAIN);
    if (taken == NULL) {
        return NULL;
    }
    taken->size = size;
    heap->used += size;
    heap->peak = (size_t)parrun_max(heap->peak, heap->used);
    return chunk_at(taken, GRAIN);
}

static chunk *chunk_of(void *block) {
    return (void *)((char *)block - GRAIN);
}

static void adopt_arena(parrun_heap *heap, char *arena, size_t size) {
    const size_t skipped = (GRAIN - (uintptr_t)arena % GRAIN) % GRAIN;
    heap->arena = arena;
    if (size >= skipped + GRAIN) {
        heap->arena += skipped;
        heap->free_chunks = chunk_at(arena, skipped);
        *heap->free_chunks = (chunk){.size = (size - skipped) / GRAIN * GRAIN};
    }
}

parrun_heap *parrun_heap_create(const parrun_config *config) {
    parrun_heap first = {.allocate = system_allocate, .release = system_release};
    if (config->arena != NULL) {
        adopt_arena(&first, config->arena, config->arena_size);
    } else if (config->allocate != NULL) {
        first.allocate = config->allocate;
        first.release = config->release;
        first.user = config->allocator_user;
    }
    parrun_heap *heap = take(&first, sizeof first);
    if (heap != NULL) {
        *heap = first;
        pthread_mutex_init(&heap->lock, NULL);
    }
    return heap;
}

void parrun_heap_destroy(parrun_heap *heap) {
    pthread_mutex_destroy(&heap->lock);
    if (heap->arena == NULL) {
        heap->release(heap->user, chunk_of(heap), chunk_of(heap)->size);
    }
}

void *parrun_heap_allocate(void *heap, size_t size) {
    parrun_heap *self = heap;
    pthread_mutex_lock(&self->lock);
    void *block = take(self, size);
    pthread_mutex_unlock(&self->lock);
    return block;
}

void parrun_heap_release(void *heap, void *block) {
    if (block == NULL) {
        return;
    }
    parrun_heap *self = heap;
    chunk *freed = chunk_of(block);
    pthread_mutex_lock(&self->lock);
    self->used -= freed->size;
    if (self->arena != NULL) {
        arena_give(self, freed);
    } else {
        self->release(self->user, freed, freed->size);
    }
    pthread_mutex_unlock(&self->lock);
}

void parrun_heap_measure(parrun_heap *heap, parrun_memory_use *use) {
    pthread_mutex_lock(&heap->lock);
    use->host = heap->used;
    use->host_peak = heap->peak;
    pthread_mutex_unlock(&heap->lock);
}
