/* Which of a device's memory the backend uses, and how much for what. These are pure functions. */
#ifndef PARRUN_VULKAN_BUDGET_H
#define PARRUN_VULKAN_BUDGET_H

#include <parrun/device.h>
#include <vulkan/vulkan_core.h>

#define PARRUN_VK_NO_TYPE UINT32_MAX

typedef enum parrun_vk_purpose {
    PARRUN_VK_FOR_BUFFERS,
    PARRUN_VK_FOR_STAGING,
    PARRUN_VK_FOR_SHARING /* a buffer that the host reaches too */
} parrun_vk_purpose;

/* The best of the memory types whose bits are set in `allowed`, or PARRUN_VK_NO_TYPE. */
uint32_t parrun_vk_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                               parrun_vk_purpose purpose);

typedef struct parrun_vk_budget {
    uint64_t total;   /* the most that all allocations may take */
    uint64_t stage;   /* one frame's staging: a multiple of 4096 */
    uint64_t block;   /* a block that small buffers share */
    uint64_t buffers; /* what buffers can count on */
} parrun_vk_budget;

/* `limit` is the config's, with 0 for none, and `largest` is the most that one buffer may have. All
 * is 0 if there is too little to work in. */
parrun_vk_budget parrun_vk_divide_memory(const VkPhysicalDeviceMemoryProperties *memory,
                                         parrun_device_kind kind, uint64_t limit, uint64_t largest);

#endif
