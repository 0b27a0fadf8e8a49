// What the physical device says of itself, apart from its features and formats.
#include "pipeline/vulkan/device/properties.hpp"

#include <unistd.h>

#include <tessera/core/limits.hpp>

#include "pipeline/executor/transfer/memory.hpp"
#include "pipeline/spirv/cache/fingerprint.hpp"
#include "pipeline/vulkan/device/instance.hpp"

namespace tessera::vulkan {

namespace {

/// The driver has no limit of its own on these, but programs size tables by them.
constexpr uint32_t stage_descriptors = 256, set_descriptors = 6 * stage_descriptors, dynamic_descriptors = 96;

constexpr VkPhysicalDeviceLimits device_limits{
    .maxImageDimension1D = limits::texture_size,
    .maxImageDimension2D = limits::texture_size,
    .maxImageDimension3D = limits::texture_size_3d,
    .maxImageDimensionCube = limits::texture_size,
    .maxImageArrayLayers = limits::texture_layers,
    .maxTexelBufferElements = 1 << 27,
    .maxUniformBufferRange = 1 << 16,
    .maxStorageBufferRange = 1 << 30,
    .maxPushConstantsSize = limits::push_constant_bytes,
    .maxMemoryAllocationCount = 1 << 20,
    .maxSamplerAllocationCount = 1 << 20,
    .bufferImageGranularity = 1,
    .maxBoundDescriptorSets = most_descriptor_sets,
    .maxPerStageDescriptorSamplers = stage_descriptors,
    .maxPerStageDescriptorUniformBuffers = stage_descriptors,
    .maxPerStageDescriptorStorageBuffers = stage_descriptors,
    .maxPerStageDescriptorSampledImages = stage_descriptors,
    .maxPerStageDescriptorStorageImages = stage_descriptors,
    .maxPerStageDescriptorInputAttachments = limits::pass_attachments,
    .maxPerStageResources = set_descriptors,
    .maxDescriptorSetSamplers = set_descriptors,
    .maxDescriptorSetUniformBuffers = set_descriptors,
    .maxDescriptorSetUniformBuffersDynamic = dynamic_descriptors,
    .maxDescriptorSetStorageBuffers = set_descriptors,
    .maxDescriptorSetStorageBuffersDynamic = dynamic_descriptors,
    .maxDescriptorSetSampledImages = set_descriptors,
    .maxDescriptorSetStorageImages = set_descriptors,
    .maxDescriptorSetInputAttachments = limits::pass_attachments,
    .maxVertexInputAttributes = limits::vertex_attributes,
    .maxVertexInputBindings = limits::vertex_buffers,
    .maxVertexInputAttributeOffset = limits::vertex_stride - 1,
    .maxVertexInputBindingStride = limits::vertex_stride,
    .maxVertexOutputComponents = limits::varying_components,
    .maxTessellationGenerationLevel = limits::tessellation_level,
    .maxTessellationPatchSize = limits::patch_points,
    .maxTessellationControlPerVertexInputComponents = limits::varying_components,
    .maxTessellationControlPerVertexOutputComponents = limits::varying_components,
    .maxTessellationControlPerPatchOutputComponents = limits::varying_components,
    .maxTessellationControlTotalOutputComponents = limits::patch_points * limits::varying_components,
    .maxTessellationEvaluationInputComponents = limits::varying_components,
    .maxTessellationEvaluationOutputComponents = limits::varying_components,
    .maxGeometryShaderInvocations = limits::geometry_invocations,
    .maxGeometryInputComponents = limits::varying_components,
    .maxGeometryOutputComponents = limits::varying_components,
    .maxGeometryOutputVertices = limits::geometry_vertices,
    .maxGeometryTotalOutputComponents = limits::geometry_components,
    .maxFragmentInputComponents = limits::varying_components,
    .maxFragmentOutputAttachments = limits::color_targets,
    .maxFragmentDualSrcAttachments = 1,
    .maxFragmentCombinedOutputResources = limits::color_targets + 2 * stage_descriptors,
    .maxComputeSharedMemorySize = limits::shared_bytes,
    .maxComputeWorkGroupCount = {limits::workgroups, limits::workgroups, limits::workgroups},
    .maxComputeWorkGroupInvocations = limits::workgroup_invocations,
    .maxComputeWorkGroupSize = {limits::workgroup_invocations, limits::workgroup_invocations,
                                limits::workgroup_invocations},
    .subPixelPrecisionBits = 8,
    .subTexelPrecisionBits = 8,
    .mipmapPrecisionBits = 8,
    .maxDrawIndexedIndexValue = UINT32_MAX,
    .maxDrawIndirectCount = 1 << 20,
    .maxSamplerLodBias = 16,
    .maxSamplerAnisotropy = limits::anisotropy,
    .maxViewports = 1,
    .maxViewportDimensions = {limits::texture_size, limits::texture_size},
    .viewportBoundsRange = {-2.0F * limits::texture_size, 2.0F * limits::texture_size - 1},
    .viewportSubPixelBits = 8,
    .minMemoryMapAlignment = executor::Memory::alignment,
    .minTexelBufferOffsetAlignment = 16,
    .minUniformBufferOffsetAlignment = 16,
    .minStorageBufferOffsetAlignment = 16,
    .minTexelOffset = -8,
    .maxTexelOffset = 7,
    .minTexelGatherOffset = -8,
    .maxTexelGatherOffset = 7,
    .minInterpolationOffset = -0.5F,
    .maxInterpolationOffset = 0.5F - 1.0F / 256,
    .subPixelInterpolationOffsetBits = 8,
    .maxFramebufferWidth = limits::texture_size,
    .maxFramebufferHeight = limits::texture_size,
    .maxFramebufferLayers = limits::texture_layers,
    .framebufferColorSampleCounts = sample_counts,
    .framebufferDepthSampleCounts = sample_counts,
    .framebufferStencilSampleCounts = sample_counts,
    .framebufferNoAttachmentsSampleCounts = sample_counts,
    .maxColorAttachments = limits::color_targets,
    .sampledImageColorSampleCounts = sample_counts,
    .sampledImageIntegerSampleCounts = sample_counts,
    .sampledImageDepthSampleCounts = sample_counts,
    .sampledImageStencilSampleCounts = sample_counts,
    .storageImageSampleCounts = VK_SAMPLE_COUNT_1_BIT,
    .maxSampleMaskWords = 1,
    .timestampComputeAndGraphics = VK_TRUE,
    .timestampPeriod = 1,
    .maxClipDistances = limits::clip_and_cull_distances,
    .maxCullDistances = limits::clip_and_cull_distances,
    .maxCombinedClipAndCullDistances = limits::clip_and_cull_distances,
    .discreteQueuePriorities = 2,
    .pointSizeRange = {1, limits::point_size},
    .lineWidthRange = {1, limits::line_width},
    .pointSizeGranularity = 1.0F / 128,
    .lineWidthGranularity = 1.0F / 128,
    .strictLines = VK_TRUE,
    .standardSampleLocations = VK_TRUE,
    .optimalBufferCopyOffsetAlignment = 1,
    .optimalBufferCopyRowPitchAlignment = 1,
    .nonCoherentAtomSize = 1,
};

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
