#include "memory.h"

#include "port/util.h"

/* Robust access may round a binding's size up by nearly this much, so it is left free after each
 * buffer. */
#define GAP_BYTES 256U

void parrun_vk_heap_init(parrun_vk_heap *heap, const parrun_vk_device *device) {
    *heap = (parrun_vk_heap){.device = device};
    pthread_mutex_init(&heap->lock, NULL);
}

/* Frees the blocks that hold no buffer, but for one shared block if `keep_spare`. */
static void free_empty_blocks(parrun_vk_heap *heap, bool keep_spare) {
    const parrun_vk_device *device = heap->device;
    for (parrun_vk_block **link = &heap->blocks; *link != NULL;) {
        parrun_vk_block *block = *link;
        if (block->buffers != NULL || (keep_spare && block->shared)) {
            keep_spare = keep_spare && block->buffers != NULL;
            link = &block->next;
            continue;
        }
        *link = block->next;
        heap->bytes -= block->size;
        heap->block_count--;
        device->FreeMemory(device->handle, block->handle, NULL);
        device->services->release(device->services->heap, block);
    }
}

void parrun_vk_heap_clean_up(parrun_vk_heap *heap) {
    free_empty_blocks(heap, false);
    pthread_mutex_destroy(&heap->lock);
}

/* Puts the new block first in the heap's list. */
static VkResult add_block(parrun_vk_heap *heap, uint64_t size, uint32_t type, bool shared) {
    const parrun_vk_device *device = heap->device;
    const parrun_vk_traits *traits = &device->traits;
    if (size > traits->budget.total - heap->bytes || size > traits->max_allocation_bytes ||
        heap->block_count == traits->max_allocations) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    parrun_vk_block *block = device->services->allocate(device->services->heap, sizeof *block);
    if (block == NULL) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    *block = (parrun_vk_block){.size = size, .type = type, .shared = shared, .next = heap->blocks};
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = size,
                                       .memoryTypeIndex = type};
    const VkResult result = device->AllocateMemory(device->handle, &info, NULL, &block->handle);
    if (result != VK_SUCCESS) {
        device->services->release(device->services->heap, block);
        return result;
    }
    heap->blocks = block;
    heap->bytes += size;
    heap->block_count++;
    return VK_SUCCESS;
}

/* Gives the buffer the block's first hole that is large enough. */
static bool fit(parrun_vk_block *block, const VkMemoryRequirements *needs,
                parrun_vk_buffer *buffer) {
    uint64_t begin = 0;
    parrun_vk_buffer **link = &block->buffers;
    while (*link != NULL && begin + needs->size > (*link)->begin) {
        begin = parrun_round_up((*link)->end, needs->alignment);
        link = &(*link)->next;
    }
    if (begin + needs->size > block->size) {
        return false;
    }
    buffer->begin = begin;
    buffer->end = begin + needs->size;
    buffer->block = block;
    buffer->next = *link;
    *link = buffer;
    return true;
}

static VkResult place(parrun_vk_heap *heap, const VkMemoryRequirements *needs,
                      parrun_vk_purpose purpose, parrun_vk_buffer *buffer) {
    const parrun_vk_traits *traits = &heap->device->traits;
    const uint32_t type = parrun_vk_memory_type(&traits->memory, needs->memoryTypeBits, purpose);
    if (type == PARRUN_VK_NO_TYPE) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (purpose == PARRUN_VK_FOR_BUFFERS &&
        needs->size <= traits->budget.block / PARRUN_VK_SHARING_DIVISOR) {
        for (parrun_vk_block *block = heap->blocks; block != NULL; block = block->next) {
            if (block->shared && block->type == type && fit(block, needs, buffer)) {
                return VK_SUCCESS;
            }
        }
        result = add_block(heap, traits->budget.block, type, true);
    } else {
        result = add_block(heap, needs->size, type, false);
    }
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        free_empty_blocks(heap, false);
        result = add_block(heap, needs->size, type, false);
    }
    if (result == VK_SUCCESS && !fit(heap->blocks, needs, buffer)) {
        result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    return result;
}

static VkResult back_with_memory(parrun_vk_heap *heap, parrun_vk_purpose purpose,
                                 parrun_vk_buffer *buffer) {
    const parrun_vk_device *device = heap->device;
    VkMemoryRequirements needs;
    device->GetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    needs.alignment = parrun_max(needs.alignment, GAP_BYTES);
    needs.size += purpose == PARRUN_VK_FOR_BUFFERS ? GAP_BYTES : 0;
    pthread_mutex_lock(&heap->lock);
    const VkResult result = place(heap, &needs, purpose, buffer);
    pthread_mutex_unlock(&heap->lock);
    if (result != VK_SUCCESS) {
        return result;
    }
    return device->BindBufferMemory(device->handle, buffer->handle, buffer->block->handle,
                                    buffer->begin);
}

VkResult parrun_vk_buffer_create(parrun_vk_heap *heap, uint64_t size, parrun_vk_purpose purpose,
                                 parrun_vk_buffer **buffer) {
    const parrun_vk_device *device = heap->device;
    if (size > parrun_min(device->traits.budget.total, device->traits.max_allocation_bytes)) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    parrun_vk_buffer *made = device->services->allocate(device->services->heap, sizeof *made);
    if (made == NULL) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    *made = (parrun_vk_buffer){0};
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (purpose == PARRUN_VK_FOR_BUFFERS) {
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    }
    VkResult result = device->CreateBuffer(device->handle, &info, NULL, &made->handle);
    if (result != VK_SUCCESS) {
        device->services->release(device->services->heap, made);
        return result;
    }
    result = back_with_memory(heap, purpose, made);
    if (result != VK_SUCCESS) {
        parrun_vk_buffer_destroy(heap, made);
        return result;
    }
    *buffer = made;
    return VK_SUCCESS;
}

static void leave_block(parrun_vk_heap *heap, const parrun_vk_buffer *buffer) {
    pthread_mutex_lock(&heap->lock);
    parrun_vk_buffer **link = &buffer->block->buffers;
    while (*link != buffer) {
        link = &(*link)->next;
    }
    *link = buffer->next;
    if (buffer->block->buffers == NULL) {
        free_empty_blocks(heap, true);
    }
    pthread_mutex_unlock(&heap->lock);
}

void parrun_vk_buffer_destroy(parrun_vk_heap *heap, parrun_vk_buffer *buffer) {
    const parrun_vk_device *device = heap->device;
    device->DestroyBuffer(device->handle, buffer->handle, NULL);
    if (buffer->block != NULL) {
        leave_block(heap, buffer);
    }
    device->services->release(device->services->heap, buffer);
}
