#include "result.h"

#include <stdio.h>

parrun_status parrun_vk_status(VkResult result) {
    switch (result) {
    case VK_SUCCESS:
        return PARRUN_OK;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return PARRUN_NO_MEMORY;
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return PARRUN_NO_DEVICE_MEMORY;
    case VK_ERROR_DEVICE_LOST:
        return PARRUN_DEVICE_LOST;
    default:
        return PARRUN_UNSUPPORTED;
    }
}

static const char *cause_of(parrun_status status) {
    switch (status) {
    case PARRUN_NO_MEMORY:
        return "out of host memory";
    case PARRUN_NO_DEVICE_MEMORY:
        return "out of device memory";
    case PARRUN_DEVICE_LOST:
        return "the device was lost";
    default:
        return "the driver refused";
    }
}

parrun_status parrun_vk_fail(char *message, const char *action, VkResult result) {
    const parrun_status status = parrun_vk_status(result);
    snprintf(message, PARRUN_MESSAGE_SIZE, "cannot %s: %s (VkResult %d)", action, cause_of(status),
             (int)result);
    return status;
}
