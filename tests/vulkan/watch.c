/* A layer that goes above Khronos validation and ends the process at its first message. It takes no
 * part in devices. */
#include "layer.h"

#include <pthread.h>
#include <stdlib.h>

#define MAX_EXTENSIONS 64

typedef struct watched {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkGetInstanceProcAddr lookup;
    struct watched *next;
} watched;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static watched *all;

static watched *find(VkInstance instance, bool removes) {
    pthread_mutex_lock(&lock);
    watched **link = &all;
    while (*link != NULL && layer_key((*link)->instance) != layer_key(instance)) {
        link = &(*link)->next;
    }
    watched *found = *link;
    if (found == NULL) {
        layer_fault("an unknown instance was used");
    }
    *link = removes ? found->next : found;
    pthread_mutex_unlock(&lock);
    return found;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    (void)types;
    (void)user;
    layer_fault(data->pMessage);
}

static void watch(VkInstance instance, PFN_vkGetInstanceProcAddr lookup) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message};
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)lookup(instance, "vkCreateDebugUtilsMessengerEXT");
    watched *made = malloc(sizeof *made);
    if (made == NULL || create == NULL ||
        create(instance, &info, NULL, &made->messenger) != VK_SUCCESS) {
        layer_fault("cannot listen to the validation layer");
    }
    made->instance = instance;
    made->lookup = lookup;
    pthread_mutex_lock(&lock);
    made->next = all;
    all = made;
    pthread_mutex_unlock(&lock);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *instance) {
    const char *extensions[MAX_EXTENSIONS] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    if (info->enabledExtensionCount >= MAX_EXTENSIONS) {
        layer_fault("too many instance extensions");
    }
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        extensions[i + 1] = info->ppEnabledExtensionNames[i];
    }
    VkInstanceCreateInfo extended = *info;
    extended.enabledExtensionCount++;
    extended.ppEnabledExtensionNames = extensions;
    const PFN_vkGetInstanceProcAddr lookup = layer_descend(info);
    const VkResult result =
        ((PFN_vkCreateInstance)lookup(NULL, "vkCreateInstance"))(&extended, allocator, instance);
    if (result == VK_SUCCESS) {
        watch(*instance, lookup);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance instance,
                                                   const VkAllocationCallbacks *allocator) {
    watched *self = find(instance, true);
    ((PFN_vkDestroyDebugUtilsMessengerEXT)self->lookup(
        instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, self->messenger, NULL);
    ((PFN_vkDestroyInstance)self->lookup(instance, "vkDestroyInstance"))(instance, allocator);
    free(self);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL look_up(VkInstance instance, const char *name) {
    static const layer_hook hooks[] = {LAYER_HOOK(GetInstanceProcAddr, look_up),
                                       LAYER_HOOK(CreateInstance, create_instance),
                                       LAYER_HOOK(DestroyInstance, destroy_instance),
                                       {0}};
    const PFN_vkVoidFunction hook = layer_find_hook(hooks, name);
    return hook != NULL || instance == NULL ? hook : find(instance, false)->lookup(instance, name);
}

LAYER_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = look_up;
    return VK_SUCCESS;
}
