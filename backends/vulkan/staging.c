#include "staging.h"

#include "port/util.h"

#include <string.h>

/* Vulkan's largest nonCoherentAtomSize, and so a multiple of every device's. */
#define ATOM_BYTES 256U

VkResult parrun_vk_staging_create(parrun_vk_staging *staging, parrun_vk_heap *heap) {
    const parrun_vk_device *device = heap->device;
    *staging = (parrun_vk_staging){.device = device};
    VkResult result = parrun_vk_buffer_create(heap, device->traits.budget.stage * PARRUN_VK_FRAMES,
                                              PARRUN_VK_FOR_STAGING, &staging->buffer);
    if (result != VK_SUCCESS) {
        return result;
    }
    const parrun_vk_block *block = staging->buffer->block;
    staging->coherent = (device->traits.memory.memoryTypes[block->type].propertyFlags &
                         VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) != 0;
    void *bytes = NULL;
    result = device->MapMemory(device->handle, block->handle, 0, VK_WHOLE_SIZE, 0, &bytes);
    staging->bytes = bytes;
    return result;
}

void parrun_vk_staging_destroy(parrun_vk_staging *staging, parrun_vk_heap *heap) {
    if (staging->buffer != NULL) {
        parrun_vk_buffer_destroy(heap, staging->buffer);
    }
}

parrun_vk_stage parrun_vk_stage_of(const parrun_vk_staging *staging, uint32_t frame) {
    const uint64_t size = staging->device->traits.budget.stage;
    const uint64_t begin = frame * size;
    return (parrun_vk_stage){.staging = staging,
                             .begin = begin,
                             .uploads_end = begin,
                             .downloads_begin = begin + size,
                             .end = begin + size};
}

static uint64_t flushed_end(const parrun_vk_stage *stage) {
    return parrun_round_up(stage->uploads_end, ATOM_BYTES);
}

static uint64_t invalidated_begin(const parrun_vk_stage *stage) {
    return stage->downloads_begin / ATOM_BYTES * ATOM_BYTES;
}

uint64_t parrun_vk_stage_room(const parrun_vk_stage *stage) {
    return invalidated_begin(stage) - flushed_end(stage);
}

typedef struct host_copy {
    unsigned char *to;
    const unsigned char *from;
    uint64_t size;
} host_copy;

static int copy_blocks(void *user, uint64_t begin, uint64_t end, uint32_t seat) {
    (void)seat;
    const host_copy *copy = user;
    const uint64_t first = begin * PARRUN_VK_COPY_BLOCK;
    const uint64_t size = parrun_min(end * PARRUN_VK_COPY_BLOCK, copy->size) - first;
    memcpy(copy->to + first, copy->from + first, (size_t)size);
    return 0;
}

/* One thread moves a fraction of what a discrete card's link carries, so idle workers join in. */
static void copy_on_host(const parrun_vk_staging *staging, host_copy copy) {
    const parrun_services *services = staging->device->services;
    if (copy.size < PARRUN_VK_SHARED_COPY) {
        memcpy(copy.to, copy.from, (size_t)copy.size);
        return;
    }
    const parrun_sweep sweep = {.count = parrun_divide_up(copy.size, PARRUN_VK_COPY_BLOCK),
                                .grain = 1,
                                .body = copy_blocks,
                                .user = &copy};
    services->scheduler->sweep(services->scheduler_state, &sweep);
}

uint64_t parrun_vk_stage_upload(parrun_vk_stage *stage, const void *from, uint64_t size) {
    const uint64_t offset = stage->uploads_end;
    copy_on_host(stage->staging, (host_copy){stage->staging->bytes + offset, from, size});
    stage->uploads_end += parrun_round_up(size, PARRUN_CACHE_LINE);
    return offset;
}

uint64_t parrun_vk_stage_download(parrun_vk_stage *stage, uint64_t size) {
    stage->downloads_begin -= parrun_round_up(size, PARRUN_CACHE_LINE);
    return stage->downloads_begin;
}

void parrun_vk_stage_deliver(parrun_vk_stage *stage, void *to, uint64_t size) {
    const uint64_t offset = parrun_vk_stage_download(stage, size);
    copy_on_host(stage->staging, (host_copy){to, stage->staging->bytes + offset, size});
}

static VkResult make_coherent(const parrun_vk_staging *staging, PFN_vkFlushMappedMemoryRanges call,
                              uint64_t begin, uint64_t end) {
    if (staging->coherent || begin == end) {
        return VK_SUCCESS;
    }
    const VkMappedMemoryRange range = {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                       .memory = staging->buffer->block->handle,
                                       .offset = begin,
                                       .size = end - begin};
    return call(staging->device->handle, 1, &range);
}

VkResult parrun_vk_stage_flush(const parrun_vk_stage *stage) {
    return make_coherent(stage->staging, stage->staging->device->FlushMappedMemoryRanges,
                         stage->begin, flushed_end(stage));
}

VkResult parrun_vk_stage_invalidate(const parrun_vk_stage *stage) {
    return make_coherent(stage->staging, stage->staging->device->InvalidateMappedMemoryRanges,
                         invalidated_begin(stage), stage->end);
}
