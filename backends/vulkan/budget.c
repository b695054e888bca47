#include "budget.h"

#include "port/util.h"
#include "tuning.h"

#include <stdbool.h>

#define PAGE_BYTES 4096U

/* Other kinds of memory (protected, lazy, a vendor's) need features that we do not enable. */
#define ORDINARY_FLAGS                                                                             \
    (VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |                   \
     VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)

/* Higher is better, and 0 will not do. What the host maps wants caching above all, since uncached
 * reads are many times slower. All keep out of a discrete card's small mappable window. */
static int merit(VkMemoryPropertyFlags flags, parrun_vk_purpose purpose) {
    const bool local = (flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0;
    const bool visible = (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
    const bool coherent = (flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0;
    const bool cached = (flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT) != 0;
    if ((flags | ORDINARY_FLAGS) != ORDINARY_FLAGS) {
        return 0;
    }
    if (purpose == PARRUN_VK_FOR_BUFFERS) {
        return 1 + 2 * local + !visible;
    }
    return visible ? 1 + 4 * cached + 2 * !local + coherent : 0;
}

uint32_t parrun_vk_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                               parrun_vk_purpose purpose) {
    uint32_t best = PARRUN_VK_NO_TYPE;
    int best_merit = 0;
    for (uint32_t type = 0; type < memory->memoryTypeCount; type++) {
        const int type_merit = merit(memory->memoryTypes[type].propertyFlags, purpose);
        if ((allowed >> type & 1) != 0 && type_merit > best_merit) {
            best = type;
            best_merit = type_merit;
        }
    }
    return best;
}

static uint64_t whole_pages(uint64_t bytes) {
    return bytes / PAGE_BYTES * PAGE_BYTES;
}

static uint64_t heap_size(const VkPhysicalDeviceMemoryProperties *memory,
                          parrun_vk_purpose purpose) {
    const uint32_t type = parrun_vk_memory_type(memory, UINT32_MAX, purpose);
    return type != PARRUN_VK_NO_TYPE ? memory->memoryHeaps[memory->memoryTypes[type].heapIndex].size
                                     : 0;
}

parrun_vk_budget parrun_vk_divide_memory(const VkPhysicalDeviceMemoryProperties *memory,
                                         parrun_device_kind kind, uint64_t limit,
                                         uint64_t largest) {
    const parrun_vk_budget nothing = {0};
    const uint64_t heap = heap_size(memory, PARRUN_VK_FOR_BUFFERS);
    const uint64_t mappable = heap_size(memory, PARRUN_VK_FOR_STAGING);
    const uint64_t total =
        parrun_min(heap - heap / PARRUN_VK_HEADROOM_DIVISOR, limit != 0 ? limit : UINT64_MAX);
    if (parrun_min(total, mappable) < PARRUN_VK_LEAST_MEMORY) {
        return nothing;
    }
    /* All frames' staging is one buffer. */
    const uint64_t staging =
        parrun_min(parrun_min(total, mappable), largest) / PARRUN_VK_STAGING_DIVISOR;
    const uint64_t stage = whole_pages(parrun_min(
        kind == PARRUN_DEVICE_DISCRETE ? PARRUN_VK_STAGE_DISCRETE : PARRUN_VK_STAGE_OTHER,
        staging / PARRUN_VK_FRAMES));
    const uint64_t block = parrun_round_up(
        parrun_min(PARRUN_VK_BLOCK_BYTES, total / PARRUN_VK_BLOCK_DIVISOR), PAGE_BYTES);
    /* One block may be nearly empty, and another's worth goes on the gaps between buffers. */
    const uint64_t buffers = whole_pages(total - stage * PARRUN_VK_FRAMES - 2 * block);
    return (parrun_vk_budget){.total = total, .stage = stage, .block = block, .buffers = buffers};
}
