#include "probe.h"

#include "port/util.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct extension_list {
    VkExtensionProperties *items; /* as the driver lists them */
    const char *const *names;     /* if there are no items */
    uint32_t count;
} extension_list;

/* Asks for an extension if the device has it. */
static bool want(parrun_vk_features *features, const extension_list *offered, const char *name) {
    for (uint32_t i = 0; i < offered->count; i++) {
        if (strcmp(offered->items != NULL ? offered->items[i].extensionName : offered->names[i],
                   name) == 0) {
            features->extensions.names[features->extensions.count++] = name;
            return true;
        }
    }
    return false;
}

static void link_features(parrun_vk_features *features, void *link, VkStructureType type) {
    const VkBaseOutStructure head = {.sType = type, .pNext = features->chain.pNext};
    memcpy(link, &head, offsetof(VkBaseOutStructure, pNext) + sizeof(void *));
    features->chain.pNext = link;
}

#define TYPE_OF(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

static void choose_extensions(parrun_vk_features *features, const extension_list *offered) {
    const struct {
        const char *extension; /* NULL for a part of Vulkan 1.1 */
        void *link;
        VkStructureType type;
    } links[] = {
        {NULL, &features->storage16, TYPE_OF(16BIT_STORAGE_FEATURES)},
        {NULL, &features->pointers, TYPE_OF(VARIABLE_POINTERS_FEATURES)},
        {"VK_KHR_8bit_storage", &features->storage8, TYPE_OF(8BIT_STORAGE_FEATURES)},
        {"VK_KHR_shader_float16_int8", &features->narrow, TYPE_OF(SHADER_FLOAT16_INT8_FEATURES)},
        {"VK_KHR_shader_atomic_int64", &features->atomics64, TYPE_OF(SHADER_ATOMIC_INT64_FEATURES)},
        {"VK_KHR_shader_subgroup_extended_types", &features->subgroup_types,
         TYPE_OF(SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES)},
        {"VK_EXT_scalar_block_layout", &features->scalar_layout,
         TYPE_OF(SCALAR_BLOCK_LAYOUT_FEATURES)},
        {"VK_EXT_robustness2", &features->robustness2, TYPE_OF(ROBUSTNESS_2_FEATURES_EXT)},
        {"VK_EXT_shader_atomic_float", &features->float_atomics,
         TYPE_OF(SHADER_ATOMIC_FLOAT_FEATURES_EXT)},
        {"VK_KHR_shader_integer_dot_product", &features->dot_product,
         TYPE_OF(SHADER_INTEGER_DOT_PRODUCT_FEATURES)},
        {"VK_KHR_vulkan_memory_model", &features->memory_model,
         TYPE_OF(VULKAN_MEMORY_MODEL_FEATURES)},
        {"VK_KHR_maintenance4", &features->maintenance4, TYPE_OF(MAINTENANCE_4_FEATURES)},
    };
    for (size_t i = 0; i < PARRUN_COUNT_OF(links); i++) {
        if (links[i].extension == NULL || want(features, offered, links[i].extension)) {
            link_features(features, links[i].link, links[i].type);
        }
    }
    features->float_controls = want(features, offered, "VK_KHR_shader_float_controls");
    features->imports = want(features, offered, "VK_EXT_external_memory_host");
    /* A device that offers this one must have it enabled. */
    want(features, offered, "VK_KHR_portability_subset");
}

static VkResult find_extensions(parrun_vk_instance *instance, uint32_t index) {
    VkPhysicalDevice device = instance->devices[index];
    const parrun_services *services = instance->services;
    extension_list offered = {0};
    VkResult result =
        instance->EnumerateDeviceExtensionProperties(device, NULL, &offered.count, NULL);
    if (result < 0) {
        return result;
    }
    offered.items = services->allocate(services->heap, (offered.count + 1) * sizeof *offered.items);
    if (offered.items == NULL) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    result =
        instance->EnumerateDeviceExtensionProperties(device, NULL, &offered.count, offered.items);
    if (result >= 0) {
        parrun_vk_features features = {0};
        choose_extensions(&features, &offered);
        instance->extensions[index] = features.extensions;
    }
    services->release(services->heap, offered.items);
    return result;
}

VkResult parrun_vk_find_extensions(parrun_vk_instance *instance) {
    for (uint32_t index = 0; index < instance->device_count; index++) {
        if (find_extensions(instance, index) == VK_ERROR_OUT_OF_HOST_MEMORY) {
            return VK_ERROR_OUT_OF_HOST_MEMORY;
        }
    }
    return VK_SUCCESS;
}

/* Features that no compute shader of ours can use stay off, since some cost speed. */
static void find_features(const parrun_vk_instance *instance, VkPhysicalDevice device,
                          parrun_vk_features *features) {
    instance->GetPhysicalDeviceFeatures2(device, &features->chain);
    const VkPhysicalDeviceFeatures all = features->chain.features;
    features->chain.features = (VkPhysicalDeviceFeatures){
        .robustBufferAccess = all.robustBufferAccess,
        .shaderFloat64 = all.shaderFloat64,
        .shaderInt64 = all.shaderInt64,
        .shaderInt16 = all.shaderInt16,
        .shaderUniformBufferArrayDynamicIndexing = all.shaderUniformBufferArrayDynamicIndexing,
        .shaderStorageBufferArrayDynamicIndexing = all.shaderStorageBufferArrayDynamicIndexing};
    features->storage16.storageInputOutput16 = VK_FALSE;
    features->robustness2.robustImageAccess2 = VK_FALSE;
    features->robustness2.nullDescriptor = VK_FALSE;
    /* Enabled without device scope, the model forbids that scope, which all GLSL's atomics have. */
    if (!features->memory_model.vulkanMemoryModelDeviceScope) {
        features->memory_model.vulkanMemoryModel = VK_FALSE;
        features->memory_model.vulkanMemoryModelAvailabilityVisibilityChains = VK_FALSE;
    }
}

static uint64_t bit_if(bool present, parrun_feature feature) {
    return present ? (uint64_t)feature : 0;
}

static uint64_t type_bits(const parrun_vk_features *features) {
    const VkPhysicalDeviceFeatures *core = &features->chain.features;
    return bit_if(core->shaderFloat64, PARRUN_FEATURE_F64) |
           bit_if(core->shaderInt64, PARRUN_FEATURE_INT64) |
           bit_if(core->shaderInt16, PARRUN_FEATURE_INT16) |
           bit_if(features->narrow.shaderFloat16, PARRUN_FEATURE_F16) |
           bit_if(features->narrow.shaderInt8, PARRUN_FEATURE_INT8) |
           bit_if(features->storage16.uniformAndStorageBuffer16BitAccess,
                  PARRUN_FEATURE_STORAGE16) |
           bit_if(features->storage8.uniformAndStorageBuffer8BitAccess, PARRUN_FEATURE_STORAGE8) |
           bit_if(features->atomics64.shaderBufferInt64Atomics &&
                      features->atomics64.shaderSharedInt64Atomics,
                  PARRUN_FEATURE_ATOMICS64);
}

/* What only users' kernels ask for. SPIR-V 1.6 gives the local size in a way that takes a feature.
 */
static uint64_t language_bits(const parrun_vk_features *features, uint32_t version) {
    const VkPhysicalDeviceFeatures *core = &features->chain.features;
    const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *floats = &features->float_atomics;
    return bit_if(core->shaderUniformBufferArrayDynamicIndexing &&
                      core->shaderStorageBufferArrayDynamicIndexing,
                  PARRUN_FEATURE_BUFFER_ARRAYS) |
           bit_if(floats->shaderBufferFloat32AtomicAdd && floats->shaderSharedFloat32AtomicAdd &&
                      floats->shaderBufferFloat32Atomics && floats->shaderSharedFloat32Atomics,
                  PARRUN_FEATURE_FLOAT_ATOMICS) |
           bit_if(features->dot_product.shaderIntegerDotProduct, PARRUN_FEATURE_DOT_PRODUCT) |
           bit_if(features->memory_model.vulkanMemoryModelDeviceScope,
                  PARRUN_FEATURE_MEMORY_MODEL) |
           bit_if(features->storage16.storagePushConstant16, PARRUN_FEATURE_CONSTANTS16) |
           bit_if(features->storage8.storagePushConstant8, PARRUN_FEATURE_CONSTANTS8) |
           bit_if(features->subgroup_types.shaderSubgroupExtendedTypes,
                  PARRUN_FEATURE_SUBGROUP_TYPES) |
           bit_if(features->scalar_layout.scalarBlockLayout, PARRUN_FEATURE_SCALAR_LAYOUT) |
           bit_if(version >= VK_API_VERSION_1_2, PARRUN_FEATURE_SPIRV_1_5) |
           bit_if(version >= VK_API_VERSION_1_3 && features->maintenance4.maintenance4,
                  PARRUN_FEATURE_SPIRV_1_6);
}

static uint64_t subgroup_bits(VkSubgroupFeatureFlags has) {
    return bit_if(has & VK_SUBGROUP_FEATURE_VOTE_BIT, PARRUN_FEATURE_SUBGROUP_VOTE) |
           bit_if(has & VK_SUBGROUP_FEATURE_BALLOT_BIT, PARRUN_FEATURE_SUBGROUP_BALLOT) |
           bit_if((has & VK_SUBGROUP_FEATURE_SHUFFLE_BIT) &&
                      (has & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT),
                  PARRUN_FEATURE_SUBGROUP_SHUFFLE) |
           bit_if(has & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, PARRUN_FEATURE_SUBGROUP_ARITHMETIC) |
           bit_if(has & VK_SUBGROUP_FEATURE_CLUSTERED_BIT, PARRUN_FEATURE_SUBGROUP_CLUSTERED) |
           bit_if(has & VK_SUBGROUP_FEATURE_QUAD_BIT, PARRUN_FEATURE_SUBGROUP_QUAD);
}

static void describe_limits(const VkPhysicalDeviceLimits *has, parrun_limits *limits) {
    limits->binding_bytes = has->maxStorageBufferRange;
    limits->uniform_bytes = has->maxUniformBufferRange;
    limits->storage_bindings = (uint32_t)parrun_min(has->maxPerStageDescriptorStorageBuffers,
                                                    has->maxDescriptorSetStorageBuffers);
    limits->uniform_bindings = (uint32_t)parrun_min(has->maxPerStageDescriptorUniformBuffers,
                                                    has->maxDescriptorSetUniformBuffers);
    limits->constant_bytes = has->maxPushConstantsSize;
    limits->shared_bytes = has->maxComputeSharedMemorySize;
    limits->group_invocations = has->maxComputeWorkGroupInvocations;
    memcpy(limits->group_size, has->maxComputeWorkGroupSize, sizeof limits->group_size);
    memcpy(limits->group_count, has->maxComputeWorkGroupCount, sizeof limits->group_count);
}

/* The largest buffer that can be made and given memory. */
static uint64_t largest_buffer(const parrun_vk_instance *instance, VkPhysicalDevice device,
                               const parrun_vk_features *features, uint64_t largest_allocation) {
    VkPhysicalDeviceMaintenance4Properties buffers = {.sType = TYPE_OF(MAINTENANCE_4_PROPERTIES),
                                                      .maxBufferSize = UINT64_MAX};
    VkPhysicalDeviceProperties2 all = {.sType = TYPE_OF(PROPERTIES_2), .pNext = &buffers};
    if (features->maintenance4.maintenance4) {
        instance->GetPhysicalDeviceProperties2(device, &all);
    }
    return parrun_min(buffers.maxBufferSize, largest_allocation - PARRUN_VK_ALLOCATION_SLACK);
}

static void describe(const parrun_vk_instance *instance, VkPhysicalDevice device,
                     const parrun_vk_features *features, parrun_device_info *info,
                     parrun_vk_traits *traits) {
    VkPhysicalDeviceFloatControlsProperties floats = {.sType = TYPE_OF(FLOAT_CONTROLS_PROPERTIES)};
    VkPhysicalDeviceMaintenance3Properties allocation = {.sType = TYPE_OF(MAINTENANCE_3_PROPERTIES),
                                                         .pNext = features->float_controls ? &floats
                                                                                           : NULL};
    VkPhysicalDeviceSubgroupProperties subgroups = {.sType = TYPE_OF(SUBGROUP_PROPERTIES),
                                                    .pNext = &allocation};
    VkPhysicalDeviceProperties2 all = {.sType = TYPE_OF(PROPERTIES_2), .pNext = &subgroups};
    instance->GetPhysicalDeviceProperties2(device, &all);
    const VkPhysicalDeviceLimits *has = &all.properties.limits;

    describe_limits(has, &info->limits);
    traits->max_buffer_bytes =
        largest_buffer(instance, device, features, allocation.maxMemoryAllocationSize);
    info->limits.binding_bytes = parrun_min(info->limits.binding_bytes, traits->max_buffer_bytes);
    info->limits.features =
        PARRUN_FEATURE_SPIRV | type_bits(features) | subgroup_bits(subgroups.supportedOperations) |
        language_bits(features, all.properties.apiVersion) |
        bit_if(floats.shaderSignedZeroInfNanPreserveFloat32, PARRUN_FEATURE_FLOAT_CONTROLS32) |
        bit_if(floats.shaderSignedZeroInfNanPreserveFloat64, PARRUN_FEATURE_FLOAT_CONTROLS64);
    info->subgroup_size = subgroups.subgroupSize;
    info->binding_alignment = (uint32_t)parrun_max(has->minStorageBufferOffsetAlignment,
                                                   has->minUniformBufferOffsetAlignment);
    traits->clock_period_ns = has->timestampPeriod;
    traits->max_allocations = has->maxMemoryAllocationCount;
    traits->max_allocation_bytes = allocation.maxMemoryAllocationSize;
}

/* The extension alone does not promise it. Host memory cannot be a dedicated allocation. */
static bool can_import(const parrun_vk_instance *instance, VkPhysicalDevice device) {
    const VkPhysicalDeviceExternalBufferInfo buffer = {.sType = TYPE_OF(EXTERNAL_BUFFER_INFO),
                                                       .usage = PARRUN_VK_FULL_USAGE,
                                                       .handleType = PARRUN_VK_HOST_HANDLE};
    VkExternalBufferProperties offer = {.sType = VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES};
    instance->GetPhysicalDeviceExternalBufferProperties(device, &buffer, &offer);
    const VkExternalMemoryFeatureFlags has = offer.externalMemoryProperties.externalMemoryFeatures;
    return (has & VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT) != 0 &&
           (has & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT) == 0;
}

static uint64_t import_alignment_of(const parrun_vk_instance *instance, VkPhysicalDevice device) {
    VkPhysicalDeviceExternalMemoryHostPropertiesEXT host = {
        .sType = TYPE_OF(EXTERNAL_MEMORY_HOST_PROPERTIES_EXT)};
    VkPhysicalDeviceProperties2 all = {.sType = TYPE_OF(PROPERTIES_2), .pNext = &host};
    instance->GetPhysicalDeviceProperties2(device, &all);
    return host.minImportedHostPointerAlignment;
}

static void identify(const VkPhysicalDeviceProperties *basics, parrun_vk_traits *traits) {
    traits->identity.vendor = basics->vendorID;
    traits->identity.device = basics->deviceID;
    traits->identity.driver = basics->driverVersion;
    traits->identity.pointer_bytes = sizeof(void *);
    memcpy(traits->identity.cache, basics->pipelineCacheUUID, sizeof traits->identity.cache);
}

/* A family without graphics is preferred: its work does not hold up the display. */
static bool find_queue_family(const parrun_vk_instance *instance, VkPhysicalDevice device,
                              parrun_vk_traits *traits) {
    VkQueueFamilyProperties families[PARRUN_VK_MAX_QUEUE_FAMILIES];
    uint32_t count = PARRUN_VK_MAX_QUEUE_FAMILIES;
    instance->GetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
            continue;
        }
        found = true;
        traits->queue_family = i;
        traits->clock_bits = families[i].timestampValidBits;
        if ((families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) {
            break;
        }
    }
    return found;
}

/* A virtual or unknown device gets the cautious settings of an integrated one. */
static parrun_device_kind kind_of(VkPhysicalDeviceType type) {
    return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? PARRUN_DEVICE_DISCRETE
           : type == VK_PHYSICAL_DEVICE_TYPE_CPU        ? PARRUN_DEVICE_SOFTWARE
                                                        : PARRUN_DEVICE_INTEGRATED;
}

static uint64_t submission_work_of(parrun_device_kind kind) {
    return kind == PARRUN_DEVICE_DISCRETE   ? PARRUN_VK_WORK_DISCRETE
           : kind == PARRUN_DEVICE_SOFTWARE ? PARRUN_VK_WORK_SOFTWARE
                                            : PARRUN_VK_WORK_INTEGRATED;
}

static uint64_t poll_time_of(parrun_device_kind kind, const parrun_config *config) {
    if (kind == PARRUN_DEVICE_SOFTWARE) {
        return 0;
    }
    return config->spin_ns != 0             ? config->spin_ns
           : kind == PARRUN_DEVICE_DISCRETE ? PARRUN_VK_POLL_DISCRETE_NS
                                            : PARRUN_VK_POLL_INTEGRATED_NS;
}

/* A software device is only ever slow. */
static uint64_t patience_of(parrun_device_kind kind, const parrun_config *config) {
    if (config->device_timeout_ns != 0) {
        return config->device_timeout_ns;
    }
    return kind == PARRUN_DEVICE_SOFTWARE ? UINT64_MAX / 2 : PARRUN_VK_PATIENCE_NS;
}

void parrun_vk_probe(const parrun_vk_instance *instance, uint32_t index, parrun_device_info *info,
                     parrun_vk_features *features, parrun_vk_traits *traits) {
    VkPhysicalDevice device = instance->devices[index];
    VkPhysicalDeviceProperties basics;
    instance->GetPhysicalDeviceProperties(device, &basics);
    snprintf(info->name, sizeof info->name, "%s", basics.deviceName);
    if (basics.apiVersion < VK_API_VERSION_1_1) {
        snprintf(info->problem, sizeof info->problem, "its driver is older than Vulkan 1.1");
        return;
    }
    if (!find_queue_family(instance, device, traits)) {
        snprintf(info->problem, sizeof info->problem, "it has no compute queue");
        return;
    }
    *features = (parrun_vk_features){.chain.sType = TYPE_OF(FEATURES_2)};
    const parrun_vk_extensions *usable = &instance->extensions[index];
    choose_extensions(features, &(extension_list){.names = usable->names, .count = usable->count});
    find_features(instance, device, features);
    describe(instance, device, features, info, traits);

    const parrun_device_kind kind = kind_of(basics.deviceType);
    instance->GetPhysicalDeviceMemoryProperties(device, &traits->memory);
    traits->budget = parrun_vk_divide_memory(&traits->memory, kind,
                                             instance->services->config->device_memory_limit,
                                             traits->max_buffer_bytes);
    if (traits->budget.total == 0) {
        snprintf(info->problem, sizeof info->problem,
                 "its memory, or the limit set on it, is under the %" PRIu64 " KiB needed",
                 PARRUN_VK_LEAST_MEMORY >> 10);
        return;
    }
    traits->submission_work = submission_work_of(kind);
    traits->poll_ns = poll_time_of(kind, instance->services->config);
    traits->patience_ns = patience_of(kind, instance->services->config);
    traits->import_alignment = features->imports && can_import(instance, device)
                                   ? import_alignment_of(instance, device)
                                   : 0;
    identify(&basics, traits);
    info->submission_work = traits->submission_work;
    info->memory_bytes = traits->budget.buffers;
    info->kind = kind;
}
