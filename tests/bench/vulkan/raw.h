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
    /* These move all the bytes between `mapped` and the device's memory, and run the shader on it.
     */
    VkCommandBuffer upload, download, dispatch;
    void *mapped;
} raw_gpu;

/* Opens the device of that index for the rest of the process. Ends the process if it cannot. */
raw_gpu raw_open(uint32_t index, size_t bytes, const uint32_t *spirv, size_t spirv_bytes);

/* Submits and waits: in the driver, or by polling the fence. */
void raw_run(const raw_gpu *gpu, VkCommandBuffer commands);
void raw_run_polling(const raw_gpu *gpu, VkCommandBuffer commands);

#endif
