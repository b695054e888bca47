/* Vulkan's results in parrun's terms. */
#ifndef PARRUN_VULKAN_RESULT_H
#define PARRUN_VULKAN_RESULT_H

#include <parrun/base.h>
#include <vulkan/vulkan_core.h>

parrun_status parrun_vk_status(VkResult result);

/* Writes "cannot ACTION: cause", and returns the status. */
parrun_status parrun_vk_fail(char *message, const char *action, VkResult result);

#endif
