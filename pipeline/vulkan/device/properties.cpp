// What the physical device says of itself, apart from its features, limits and formats.
#include "pipeline/vulkan/device/properties.hpp"

#include <unistd.h>

#include "pipeline/spirv/cache/fingerprint.hpp"
#include "pipeline/vulkan/device/instance.hpp"
#include "pipeline/vulkan/device/limits.hpp"

namespace tessera::vulkan {

namespace {

constexpr VkQueueFamilyProperties queue_family{
    .queueFlags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT,
    .queueCount = 1,
    .timestampValidBits = 64,
    .minImageTransferGranularity = {1, 1, 1}};

constexpr uint32_t encode_version(uint32_t major, uint32_t minor, uint32_t patch) {
    return VK_MAKE_API_VERSION(0, major, minor, patch);
}

/// Gives the struct of that type in the chain, if there is one, these values.
template <class Struct>
void answer(void* chain, Struct values) {
    if (auto* const found = find_in_chain<Struct>(chain, values.sType)) {
        values.pNext = found->pNext;
        *found = values;
    }
}

void answer_identity(void* chain) {
    VkPhysicalDeviceIDProperties identity{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES,
                                          .deviceUUID = "Tessera"};
    std::ranges::copy(device_properties().pipelineCacheUUID, identity.driverUUID);
    answer(chain, identity);
}

void answer_transform_feedback(void* chain) {
    constexpr uint32_t vertex_bytes = 4 * limits::varying_components;
    answer(chain, VkPhysicalDeviceTransformFeedbackPropertiesEXT{
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_PROPERTIES_EXT,
                      .maxTransformFeedbackStreams = 1,
                      .maxTransformFeedbackBuffers = limits::stream_buffers,
                      .maxTransformFeedbackBufferSize = limits::buffer_size,
                      .maxTransformFeedbackStreamDataSize = vertex_bytes,
                      .maxTransformFeedbackBufferDataSize = vertex_bytes,
                      .maxTransformFeedbackBufferDataStride = limits::vertex_stride,
                      .transformFeedbackQueries = VK_TRUE,
                      .transformFeedbackDraw = VK_TRUE});
}

}  // namespace

const VkPhysicalDeviceProperties& device_properties() {
    static const VkPhysicalDeviceProperties properties = [] {
        VkPhysicalDeviceProperties made{.apiVersion = api_version,
                                        .driverVersion = encode_version(TESSERA_VERSION_NUMBERS),
                                        .deviceType = VK_PHYSICAL_DEVICE_TYPE_CPU,
                                        .deviceName = "Tessera",
                                        .limits = device_limits};
        const std::string_view fingerprint = spirv::build_fingerprint;
        std::ranges::copy(fingerprint.substr(fingerprint.size() - VK_UUID_SIZE), made.pipelineCacheUUID);
        return made;
    }();
    return properties;
}

VkDeviceSize heap_size() {
    static const auto size = VkDeviceSize(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
    return size;
}

void get_physical_device_properties(VkPhysicalDevice, VkPhysicalDeviceProperties* properties) {
    *properties = device_properties();
}

void get_physical_device_properties2(VkPhysicalDevice, VkPhysicalDeviceProperties2* properties) {
    properties->properties = device_properties();
    void* const chain = properties->pNext;
    answer_identity(chain);
    answer_transform_feedback(chain);
    answer(chain,
           VkPhysicalDeviceMaintenance3Properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
                                                  .maxPerSetDescriptors = most_set_descriptors,
                                                  .maxMemoryAllocationSize = heap_size()});
    answer(chain, VkPhysicalDeviceMultiviewProperties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES,
                                                      .maxMultiviewViewCount = 32,
                                                      .maxMultiviewInstanceIndex = UINT32_MAX});
    answer(chain, VkPhysicalDevicePointClippingProperties{
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_POINT_CLIPPING_PROPERTIES,
                      .pointClippingBehavior = VK_POINT_CLIPPING_BEHAVIOR_USER_CLIP_PLANES_ONLY});
    answer(chain, VkPhysicalDeviceProtectedMemoryProperties{
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_PROPERTIES});
    answer(chain, VkPhysicalDeviceSubgroupProperties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
                                                     .subgroupSize = lane_count,
                                                     .supportedStages = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT |
                                                                            VK_SUBGROUP_FEATURE_VOTE_BIT |
                                                                            VK_SUBGROUP_FEATURE_BALLOT_BIT});
    answer(chain, VkPhysicalDeviceLineRasterizationPropertiesEXT{
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_PROPERTIES_EXT,
                      .lineSubPixelPrecisionBits = properties->properties.limits.subPixelPrecisionBits});
    answer(chain, VkPhysicalDeviceProvokingVertexPropertiesEXT{
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_PROPERTIES_EXT,
                      .provokingVertexModePerPipeline = VK_TRUE});
}

void get_physical_device_queue_family_properties(VkPhysicalDevice, uint32_t* count, VkQueueFamilyProperties* out) {
    enumerate(std::array{queue_family}, count, out);
}

void get_physical_device_queue_family_properties2(VkPhysicalDevice, uint32_t* count, VkQueueFamilyProperties2* out) {
    enumerate(std::array{queue_family}, count, out,
              [](auto& to, const auto& from) { to.queueFamilyProperties = from; });
}

void get_physical_device_memory_properties(VkPhysicalDevice, VkPhysicalDeviceMemoryProperties* properties) {
    *properties = {.memoryTypeCount = 1,
                   .memoryTypes = {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT}},
                   .memoryHeapCount = 1,
                   .memoryHeaps = {{heap_size(), VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}};
}

void get_physical_device_memory_properties2(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties2* properties) {
    get_physical_device_memory_properties(device, &properties->memoryProperties);
}

// Nothing can be shared with other processes or APIs.

void get_physical_device_external_buffer_properties(VkPhysicalDevice, const VkPhysicalDeviceExternalBufferInfo* info,
                                                    VkExternalBufferProperties* properties) {
    properties->externalMemoryProperties = {.compatibleHandleTypes = VkFlags(info->handleType)};
}

void get_physical_device_external_fence_properties(VkPhysicalDevice, const VkPhysicalDeviceExternalFenceInfo*,
                                                   VkExternalFenceProperties* properties) {
    *properties = {properties->sType, properties->pNext};
}

void get_physical_device_external_semaphore_properties(VkPhysicalDevice, const VkPhysicalDeviceExternalSemaphoreInfo*,
                                                       VkExternalSemaphoreProperties* properties) {
    *properties = {properties->sType, properties->pNext};
}

}  // namespace tessera::vulkan
