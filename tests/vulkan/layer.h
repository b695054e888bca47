/* What both test layers need to take their place in the loader's chain. */
#ifndef TESTS_VULKAN_LAYER_H
#define TESTS_VULKAN_LAYER_H

#include "port/util.h"
#include "support/gpu.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

#define LAYER_EXPORT __attribute__((visibility("default")))

/* A function that a layer puts in place of the one beneath it. Lists end with a zeroed entry. */
typedef struct layer_hook {
    const char *name;
    PFN_vkVoidFunction function;
} layer_hook;

#define LAYER_HOOK(name, function)                                                                 \
    { "vk" #name, (PFN_vkVoidFunction)(function) }

static inline PFN_vkVoidFunction layer_find_hook(const layer_hook *hook, const char *name) {
    while (hook->name != NULL && strcmp(hook->name, name) != 0) {
        hook++;
    }
    return hook->function;
}

__attribute__((noreturn)) static inline void layer_fault(const char *problem) {
    fprintf(stderr, "Vulkan fault: %s\n", problem);
    _exit(GPU_FAULT_STATUS);
}

/* An instance shares this with its physical devices, and a device with its queues and commands. */
static inline const void *layer_key(const void *handle) {
    return *(const void *const *)handle;
}

/* Returns the way to the layer beneath, and moves the chain on for it. */
static inline PFN_vkGetInstanceProcAddr layer_descend(const VkInstanceCreateInfo *info) {
    VkLayerInstanceCreateInfo *chain = (VkLayerInstanceCreateInfo *)info->pNext;
    while (chain->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           chain->function != VK_LAYER_LINK_INFO) {
        chain = (VkLayerInstanceCreateInfo *)chain->pNext;
    }
    const VkLayerInstanceLink *link = chain->u.pLayerInfo;
    chain->u.pLayerInfo = link->pNext;
    return link->pfnNextGetInstanceProcAddr;
}

#endif
