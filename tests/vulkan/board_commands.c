/* Holding work to the board's limits, counting it, and losing the device. */
#include "board.h"

static VKAPI_ATTR VkResult VKAPI_CALL create_set_layout(VkDevice device,
                                                        const VkDescriptorSetLayoutCreateInfo *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkDescriptorSetLayout *layout) {
    const board_object *self = board_of(device);
    uint32_t storage = 0;
    for (uint32_t i = 0; i < info->bindingCount; i++) {
        if (info->pBindings[i].descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
            storage += info->pBindings[i].descriptorCount;
        }
    }
    board_require(storage <= self->limits.maxPerStageDescriptorStorageBuffers,
                  "too many storage buffers for the board");
    return self->CreateDescriptorSetLayout(device, info, allocator, layout);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache,
                                                       uint32_t count,
                                                       const VkComputePipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkPipeline *pipelines) {
    board_count(&board_counters.pipelines, count);
    return board_of(device)->CreateComputePipelines(device, cache, count, infos, allocator,
                                                    pipelines);
}

static void check_binding(const VkPhysicalDeviceLimits *limits, const VkWriteDescriptorSet *write) {
    const bool uniform = write->descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    const VkDeviceSize most =
        uniform ? limits->maxUniformBufferRange : limits->maxStorageBufferRange;
    const VkDeviceSize alignment =
        uniform ? limits->minUniformBufferOffsetAlignment : limits->minStorageBufferOffsetAlignment;
    for (uint32_t i = 0; i < write->descriptorCount; i++) {
        board_require(write->pBufferInfo[i].range <= most, "a binding is too large for the board");
        board_require(write->pBufferInfo[i].offset % alignment == 0,
                      "a binding is not aligned for the board");
        board_count(&board_counters.bytes_bound, write->pBufferInfo[i].range);
    }
}

static VKAPI_ATTR void VKAPI_CALL update_sets(VkDevice device, uint32_t write_count,
                                              const VkWriteDescriptorSet *writes,
                                              uint32_t copy_count,
                                              const VkCopyDescriptorSet *copies) {
    const board_object *self = board_of(device);
    for (uint32_t i = 0; i < write_count; i++) {
        check_binding(&self->limits, &writes[i]);
    }
    self->UpdateDescriptorSets(device, write_count, writes, copy_count, copies);
}

static VKAPI_ATTR void VKAPI_CALL push_constants(VkCommandBuffer commands, VkPipelineLayout layout,
                                                 VkShaderStageFlags stages, uint32_t offset,
                                                 uint32_t size, const void *values) {
    const board_object *self = board_of(commands);
    board_require(offset + size <= self->limits.maxPushConstantsSize,
                  "too many push constants for the board");
    self->CmdPushConstants(commands, layout, stages, offset, size, values);
}

static VKAPI_ATTR void VKAPI_CALL dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                           uint32_t z) {
    const board_object *self = board_of(commands);
    const uint32_t *most = self->limits.maxComputeWorkGroupCount;
    board_require(x <= most[0] && y <= most[1] && z <= most[2], "too many groups for the board");
    board_count(&board_counters.dispatches, 1);
    self->CmdDispatch(commands, x, y, z);
}

static VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                                          VkPipelineStageFlags to, VkDependencyFlags flags,
                                          uint32_t memory_count, const VkMemoryBarrier *memory,
                                          uint32_t buffer_count,
                                          const VkBufferMemoryBarrier *buffers,
                                          uint32_t image_count,
                                          const VkImageMemoryBarrier *images) {
    board_count(&board_counters.barriers, 1);
    board_of(commands)->CmdPipelineBarrier(commands, from, to, flags, memory_count, memory,
                                           buffer_count, buffers, image_count, images);
}

static bool is_lost(const board_object *self) {
    return self->words.lose != 0 && self->submissions >= self->words.lose;
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *infos, VkFence fence) {
    board_object *self = board_of(queue);
    if (is_lost(self)) {
        return VK_ERROR_DEVICE_LOST;
    }
    self->submissions++;
    board_count(&board_counters.submissions, 1);
    return self->QueueSubmit(queue, count, infos, fence);
}

/* The driver knows nothing of the loss, so it must really finish before anything is destroyed. */
static VKAPI_ATTR VkResult VKAPI_CALL wait_for_fences(VkDevice device, uint32_t count,
                                                      const VkFence *fences, VkBool32 all,
                                                      uint64_t timeout) {
    const board_object *self = board_of(device);
    const bool lost = is_lost(self);
    const VkResult result =
        self->WaitForFences(device, count, fences, all, lost ? UINT64_MAX : timeout);
    return lost ? VK_ERROR_DEVICE_LOST : result;
}

static VKAPI_ATTR VkResult VKAPI_CALL poll_fence(VkDevice device, VkFence fence) {
    const board_object *self = board_of(device);
    return is_lost(self) ? wait_for_fences(device, 1, &fence, VK_TRUE, 0)
                         : self->GetFenceStatus(device, fence);
}

const layer_hook board_command_hooks[] = {LAYER_HOOK(CmdDispatch, dispatch),
                                          LAYER_HOOK(CmdPipelineBarrier, barrier),
                                          LAYER_HOOK(CmdPushConstants, push_constants),
                                          LAYER_HOOK(CreateComputePipelines, create_pipelines),
                                          LAYER_HOOK(CreateDescriptorSetLayout, create_set_layout),
                                          LAYER_HOOK(GetFenceStatus, poll_fence),
                                          LAYER_HOOK(QueueSubmit, submit),
                                          LAYER_HOOK(UpdateDescriptorSets, update_sets),
                                          LAYER_HOOK(WaitForFences, wait_for_fences),
                                          {0}};
