/* The peer: Vulkan by hand, with every command buffer recorded once beforehand. */
#ifndef TESTS_BENCH_VULKAN_RAW_H
#define TESTS_BENCH_VULKAN_RAW_H

#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

typedef struct raw_gpu {
    VkDevice device;
    VkQueue queue;
    VkFence fence;
    uint32_t family;
    VkBuffer buffer; /* in the device's memory */
    /* These move all the bytes between `mapped` and the device's memory, and run the shader on it.
     */
    VkCommandBuffer upload, download, dispatch;
    void *mapped;
} raw_gpu;

/* Opens the device of that index for the rest of the process. Ends the process if it cannot. */
raw_gpu raw_open(uint32_t index, size_t bytes, const uint32_t *spirv, size_t spirv_bytes);

typedef struct raw_launches {
    size_t bytes; /* of the binding */
    uint32_t groups;
    uint32_t count; /* each after the last */
} raw_launches;

typedef struct raw_shader {
    raw_launches launches;
    VkPipeline pipeline;
    VkPipelineLayout layout;
    VkDescriptorSet set;
    VkCommandPool pool;
    VkCommandBuffer commands;
} raw_shader;

/* Prepares launches of a shader on the start of the device's buffer, and records them. */
raw_shader raw_prepare(const raw_gpu *gpu, const uint32_t *spirv, size_t spirv_bytes,
                       raw_launches launches);

/* Records them afresh, as a program must whose constants or sizes change. */
void raw_record(const raw_gpu *gpu, const raw_shader *shader);

/* Submits and waits: in the driver, or by polling the fence. */
void raw_run(const raw_gpu *gpu, VkCommandBuffer commands);
void raw_run_polling(const raw_gpu *gpu, VkCommandBuffer commands);

#endif
