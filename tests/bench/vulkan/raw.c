#include "raw.h"

#include "bench/bench.h"

#define MOST 32U
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define MUST(call) bench_require((call) >= VK_SUCCESS, "raw Vulkan", #call)

static VkPhysicalDevice find_device(uint32_t index) {
    const VkApplicationInfo application = {TYPE(APPLICATION_INFO),
                                           .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info = {TYPE(INSTANCE_CREATE_INFO),
                                       .pApplicationInfo = &application};
    VkInstance instance;
    MUST(vkCreateInstance(&info, NULL, &instance));
    VkPhysicalDevice devices[MOST];
    uint32_t count = MOST;
    MUST(vkEnumeratePhysicalDevices(instance, &count, devices));
    bench_require(index < count, "raw Vulkan", "no such device");
    return devices[index];
}

/* The first that computes without graphics, or else the last that computes. */
static uint32_t find_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[MOST];
    uint32_t count = MOST;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found = families[i].queueFlags & VK_QUEUE_COMPUTE_BIT ? i : found;
        if (found == i && !(families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
            break;
        }
    }
    return found;
}

static VkBuffer make_buffer(VkPhysicalDevice physical, VkDevice device, size_t bytes,
                            VkMemoryPropertyFlags flags, VkDeviceMemory *memory) {
    const VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = bytes,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkBuffer buffer;
    MUST(vkCreateBuffer(device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkPhysicalDeviceMemoryProperties has;
    vkGetPhysicalDeviceMemoryProperties(physical, &has);
    uint32_t type = 0;
    while (type < has.memoryTypeCount && (!(needs.memoryTypeBits >> type & 1) ||
                                          (has.memoryTypes[type].propertyFlags & flags) != flags)) {
        type++;
    }
    bench_require(type < has.memoryTypeCount, "raw Vulkan", "no cached and coherent memory");
    const VkMemoryAllocateInfo allocation = {TYPE(MEMORY_ALLOCATE_INFO),
                                             .allocationSize = needs.size, .memoryTypeIndex = type};
    MUST(vkAllocateMemory(device, &allocation, NULL, memory));
    MUST(vkBindBufferMemory(device, buffer, *memory, 0));
    return buffer;
}

static VkCommandBuffer begin(VkDevice device, VkCommandPool pool) {
    const VkCommandBufferAllocateInfo info = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                              .commandPool = pool, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo beginning = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
    VkCommandBuffer commands;
    MUST(vkAllocateCommandBuffers(device, &info, &commands));
    MUST(vkBeginCommandBuffer(commands, &beginning));
    return commands;
}

static VkCommandBuffer record_copy(VkDevice device, VkCommandPool pool, VkBuffer from, VkBuffer to,
                                   size_t bytes) {
    const VkMemoryBarrier to_host = {TYPE(MEMORY_BARRIER),
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands = begin(device, pool);
    vkCmdCopyBuffer(commands, from, to, 1, &(VkBufferCopy){.size = bytes});
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    MUST(vkEndCommandBuffer(commands));
    return commands;
}

static VkDescriptorSet make_set(VkDevice device, VkBuffer buffer, size_t bytes,
                                VkDescriptorSetLayout *layout) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutBinding binding = {
        .descriptorType = type, .descriptorCount = 1, .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo layout_info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                         .bindingCount = 1, .pBindings = &binding};
    MUST(vkCreateDescriptorSetLayout(device, &layout_info, NULL, layout));
    const VkDescriptorPoolSize size = {type, 1};
    const VkDescriptorPoolCreateInfo pool_info = {TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                                  .poolSizeCount = 1, .pPoolSizes = &size};
    VkDescriptorSetAllocateInfo info = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorSetCount = 1,
                                        .pSetLayouts = layout};
    MUST(vkCreateDescriptorPool(device, &pool_info, NULL, &info.descriptorPool));
    VkDescriptorSet set;
    MUST(vkAllocateDescriptorSets(device, &info, &set));
    const VkDescriptorBufferInfo range = {.buffer = buffer, .range = bytes};
    const VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET), .dstSet = set,
                                        .descriptorCount = 1, .descriptorType = type,
                                        .pBufferInfo = &range};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    return set;
}

void raw_record(const raw_gpu *gpu, const raw_shader *shader) {
    const VkCommandBufferBeginInfo info = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
    const VkMemoryBarrier barrier = {
        TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    VkCommandBuffer commands = shader->commands;
    MUST(vkResetCommandPool(gpu->device, shader->pool, 0));
    MUST(vkBeginCommandBuffer(commands, &info));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, shader->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, shader->layout, 0, 1,
                            &shader->set, 0, NULL);
    for (uint32_t i = 0; i < shader->launches.count; i++) {
        if (i > 0) {
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                 VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, NULL, 0,
                                 NULL);
        }
        vkCmdDispatch(commands, shader->launches.groups, 1, 1);
    }
    MUST(vkEndCommandBuffer(commands));
}

raw_shader raw_prepare(const raw_gpu *gpu, const uint32_t *spirv, size_t spirv_bytes,
                       raw_launches launches) {
    VkDevice device = gpu->device;
    const VkShaderModuleCreateInfo source = {TYPE(SHADER_MODULE_CREATE_INFO),
                                             .codeSize = spirv_bytes, .pCode = spirv};
    const VkCommandPoolCreateInfo pool_info = {TYPE(COMMAND_POOL_CREATE_INFO),
                                               .queueFamilyIndex = gpu->family};
    VkDescriptorSetLayout set_layout;
    raw_shader shader = {.launches = launches,
                         .set = make_set(device, gpu->buffer, launches.bytes, &set_layout)};
    const VkPipelineLayoutCreateInfo layout_info = {
        TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1, .pSetLayouts = &set_layout};
    VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                        .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                  .pName = "main"}};
    MUST(vkCreatePipelineLayout(device, &layout_info, NULL, &info.layout));
    MUST(vkCreateShaderModule(device, &source, NULL, &info.stage.module));
    MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &shader.pipeline));
    MUST(vkCreateCommandPool(device, &pool_info, NULL, &shader.pool));
    shader.layout = info.layout;
    shader.commands = begin(device, shader.pool);
    raw_record(gpu, &shader);
    return shader;
}

raw_gpu raw_open(uint32_t index, size_t bytes, const uint32_t *spirv, size_t spirv_bytes) {
    raw_gpu gpu;
    VkPhysicalDevice physical = find_device(index);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO),
                                           .queueFamilyIndex = find_family(physical),
                                           .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue};
    MUST(vkCreateDevice(physical, &info, NULL, &gpu.device));
    vkGetDeviceQueue(gpu.device, queue.queueFamilyIndex, 0, &gpu.queue);
    const VkFenceCreateInfo fence_info = {TYPE(FENCE_CREATE_INFO)};
    MUST(vkCreateFence(gpu.device, &fence_info, NULL, &gpu.fence));
    const VkCommandPoolCreateInfo pool_info = {TYPE(COMMAND_POOL_CREATE_INFO),
                                               .queueFamilyIndex = queue.queueFamilyIndex};
    VkCommandPool pool;
    MUST(vkCreateCommandPool(gpu.device, &pool_info, NULL, &pool));

    VkDeviceMemory memory;
    VkBuffer local =
        make_buffer(physical, gpu.device, bytes, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &memory);
    VkBuffer staging = make_buffer(
        physical, gpu.device, bytes,
        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &memory);
    MUST(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, &gpu.mapped));
    gpu.family = queue.queueFamilyIndex;
    gpu.buffer = local;
    gpu.upload = record_copy(gpu.device, pool, staging, local, bytes);
    gpu.download = record_copy(gpu.device, pool, local, staging, bytes);
    gpu.dispatch =
        raw_prepare(&gpu, spirv, spirv_bytes, (raw_launches){sizeof(uint32_t), 1, 1}).commands;
    return gpu;
}

static void submit(const raw_gpu *gpu, VkCommandBuffer commands) {
    const VkSubmitInfo info = {TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    MUST(vkResetFences(gpu->device, 1, &gpu->fence));
    MUST(vkQueueSubmit(gpu->queue, 1, &info, gpu->fence));
}

void raw_run(const raw_gpu *gpu, VkCommandBuffer commands) {
    submit(gpu, commands);
    MUST(vkWaitForFences(gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX));
}

void raw_run_polling(const raw_gpu *gpu, VkCommandBuffer commands) {
    submit(gpu, commands);
    while (vkGetFenceStatus(gpu->device, gpu->fence) == VK_NOT_READY) {
    }
}
