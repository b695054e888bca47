/* Deriving barriers from the regions that commands read and write. */
#ifndef PARRUN_VULKAN_BARRIER_H
#define PARRUN_VULKAN_BARRIER_H

#include "tuning.h"

#include <parrun/backend.h>
#include <vulkan/vulkan_core.h>

/* Every way in which a command can use a buffer. */
#define PARRUN_VK_ALL_STAGES (VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT)
#define PARRUN_VK_ALL_ACCESSES                                                                     \
    (VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT |         \
     VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT)

/* A global memory barrier. There is none if `from_stages` is 0. */
typedef struct parrun_vk_barrier {
    VkPipelineStageFlags from_stages, to_stages;
    VkAccessFlags from_accesses, to_accesses;
} parrun_vk_barrier;

/* What the commands since the last barrier have used. Zeroed, it is empty. */
typedef struct parrun_vk_history {
    VkPipelineStageFlags stages;
    VkAccessFlags writes;
    uint32_t count;
    parrun_region regions[PARRUN_VK_TRACKED_ACCESSES];
} parrun_vk_history;

/* The barrier that must come between the history and a command: a pure function. A barrier orders
 * all of the history before anything that may follow, so that the history can then be dropped. */
parrun_vk_barrier parrun_vk_barrier_before(const parrun_vk_history *history,
                                           const parrun_command *command);

void parrun_vk_history_clear(parrun_vk_history *history);

/* There is room if the history was cleared for each barrier. */
void parrun_vk_history_add(parrun_vk_history *history, const parrun_command *command);

#endif
