/* Buffers, sub-allocated from blocks of device memory under the budget. */
#ifndef PARRUN_VULKAN_MEMORY_H
#define PARRUN_VULKAN_MEMORY_H

#include "device.h"

#include <pthread.h>

typedef struct parrun_vk_block parrun_vk_block;
typedef struct parrun_vk_buffer parrun_vk_buffer;

struct parrun_vk_block {
    VkDeviceMemory handle;
    uint64_t size;
    uint32_t type;
    bool shared;
    parrun_vk_buffer *buffers; /* by rising offset */
    parrun_vk_block *next;
};

/* Each has a VkBuffer of its own, because that is all that robust access confines a shader to. */
struct parrun_vk_buffer {
    VkBuffer handle;
    uint64_t begin, end; /* what it takes of its block */
    parrun_vk_block *block;
    parrun_vk_buffer *next;
};

typedef struct parrun_vk_heap {
    const parrun_vk_device *device;
    pthread_mutex_t lock;
    parrun_vk_block *blocks;
    uint64_t bytes;
    uint32_t block_count;
} parrun_vk_heap;

void parrun_vk_heap_init(parrun_vk_heap *heap, const parrun_vk_device *device);

/* Every buffer has been destroyed. */
void parrun_vk_heap_clean_up(parrun_vk_heap *heap);

/* A buffer for staging has a block to itself, which may be mapped. */
VkResult parrun_vk_buffer_create(parrun_vk_heap *heap, uint64_t size, parrun_vk_purpose purpose,
                                 parrun_vk_buffer **buffer);
void parrun_vk_buffer_destroy(parrun_vk_heap *heap, parrun_vk_buffer *buffer);

static inline VkBuffer parrun_vk_handle_of(const parrun_region *region) {
    return ((const parrun_vk_buffer *)region->memory)->handle;
}

#endif
