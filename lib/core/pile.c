#include "core/pile.h"

#include "core/object.h"
#include "port/util.h"

#include <string.h>

#define ALIGNMENT 16U
#define USUAL_CAPACITY (2048U - ALIGNMENT)

/* Its bytes start ALIGNMENT after it. */
struct parrun_pile_block {
    parrun_pile_block *next;
    size_t capacity;
};

/* A kept block that is too small is replaced, so that growing requests cannot hoard memory. */
static bool enter_next_block(parrun_pile *pile, size_t size) {
    parrun_pile_block **link = pile->level.block != NULL ? &pile->level.block->next : &pile->blocks;
    if (*link == NULL || (*link)->capacity < size) {
        const size_t capacity = (size_t)parrun_max(size, USUAL_CAPACITY);
        parrun_pile_block *block = parrun_allocate(pile->context, ALIGNMENT + capacity);
        if (block == NULL) {
            return false;
        }
        block->capacity = capacity;
        block->next = *link != NULL ? (*link)->next : NULL;
        parrun_free(pile->context, *link);
        *link = block;
    }
    pile->level = (parrun_pile_level){.block = *link};
    return true;
}

void *parrun_pile_allocate(parrun_pile *pile, size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size = (size_t)parrun_round_up(size, ALIGNMENT);
    parrun_pile_level *level = &pile->level;
    const bool fits = level->block != NULL && size <= level->block->capacity - level->used;
    if (!fits && !enter_next_block(pile, size)) {
        return NULL;
    }
    char *bytes = (char *)level->block + ALIGNMENT + level->used;
    level->used += size;
    return memset(bytes, 0, size);
}

void *parrun_pile_copy(parrun_pile *pile, const void *bytes, size_t size) {
    void *copy = parrun_pile_allocate(pile, size);
    if (copy != NULL && size != 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

uint64_t parrun_pile_bytes(const parrun_pile *pile) {
    uint64_t bytes = 0;
    for (const parrun_pile_block *block = pile->blocks; block != NULL; block = block->next) {
        bytes += ALIGNMENT + block->capacity;
    }
    return bytes;
}

void parrun_pile_free(parrun_pile *pile) {
    while (pile->blocks != NULL) {
        parrun_pile_block *block = pile->blocks;
        pile->blocks = block->next;
        parrun_free(pile->context, block);
    }
    pile->level = (parrun_pile_level){0};
}
