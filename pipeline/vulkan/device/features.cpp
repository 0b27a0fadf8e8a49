// The optional features that the driver offers.
#include "pipeline/vulkan/device/features.hpp"

namespace tessera::vulkan {

namespace {

constexpr VkPhysicalDeviceFeatures core_features{
    .robustBufferAccess = VK_TRUE,
    .fullDrawIndexUint32 = VK_TRUE,
    .imageCubeArray = VK_TRUE,
    .independentBlend = VK_TRUE,
    .geometryShader = VK_TRUE,
    .tessellationShader = VK_TRUE,
    .sampleRateShading = VK_TRUE,
    .dualSrcBlend = VK_TRUE,
    .multiDrawIndirect = VK_TRUE,
    .drawIndirectFirstInstance = VK_TRUE,
    .depthClamp = VK_TRUE,
    .depthBiasClamp = VK_TRUE,
    .fillModeNonSolid = VK_TRUE,
    .wideLines = VK_TRUE,
    .largePoints = VK_TRUE,
    .samplerAnisotropy = VK_TRUE,
    .textureCompressionBC = VK_TRUE,
    .occlusionQueryPrecise = VK_TRUE,
    .vertexPipelineStoresAndAtomics = VK_TRUE,
    .fragmentStoresAndAtomics = VK_TRUE,
    .shaderTessellationAndGeometryPointSize = VK_TRUE,
    .shaderImageGatherExtended = VK_TRUE,
    .shaderStorageImageExtendedFormats = VK_TRUE,
    .shaderStorageImageReadWithoutFormat = VK_TRUE,
    .shaderStorageImageWriteWithoutFormat = VK_TRUE,
    .shaderUniformBufferArrayDynamicIndexing = VK_TRUE,
    .shaderSampledImageArrayDynamicIndexing = VK_TRUE,
    .shaderStorageBufferArrayDynamicIndexing = VK_TRUE,
    .shaderStorageImageArrayDynamicIndexing = VK_TRUE,
    .shaderClipDistance = VK_TRUE,
    .shaderCullDistance = VK_TRUE,
};

/// A struct of `count` features, of which the driver offers the first few.
struct FeatureStruct {
    VkStructureType type;
    uint32_t count;
    uint32_t offered;
};

constexpr std::array<FeatureStruct, 15> feature_structs{{
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES, 4, 0},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES, 3, 3},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VARIABLE_POINTERS_FEATURES, 2, 0},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES, 1, 0},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SAMPLER_YCBCR_CONVERSION_FEATURES, 1, 0},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES, 1, 0},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLIP_CONTROL_FEATURES_EXT, 1, 1},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES, 1, 1},
    // Rectangular and Bresenham lines, but not smooth or stippled ones.
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT, 6, 2},
    // Not for patches.
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRIMITIVE_TOPOLOGY_LIST_RESTART_FEATURES_EXT, 2, 1},
    // Not transformFeedbackPreservesProvokingVertex.
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT, 2, 1},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES, 1, 1},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES, 1, 1},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_TERMINATE_INVOCATION_FEATURES, 1, 1},
    // Not geometryStreams.
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT, 2, 1},
}};

/// The struct's features in a chain; none if it is not there.
std::span<VkBool32> features_in(const void* chain, const FeatureStruct& wanted) {
    auto* const found = find_in_chain<VkBaseOutStructure>(chain, wanted.type);
    return found != nullptr ? std::span(reinterpret_cast<VkBool32*>(found + 1), wanted.count) : std::span<VkBool32>();
}

bool are_offered(const VkPhysicalDeviceFeatures& features) {
    using Flags = std::array<VkBool32, sizeof features / sizeof(VkBool32)>;
    return std::ranges::equal(std::bit_cast<Flags>(features), std::bit_cast<Flags>(core_features),
                              [](VkBool32 wanted, VkBool32 offered) { return !wanted || offered; });
}

}  // namespace

void check_features(const VkDeviceCreateInfo& info) {
    const auto* const chained =
        find_in_chain<const VkPhysicalDeviceFeatures2>(info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const VkPhysicalDeviceFeatures* const core = chained != nullptr ? &chained->features : info.pEnabledFeatures;
    bool offered = core == nullptr || are_offered(*core);
    for (const FeatureStruct& known : feature_structs) {
        const std::span<const VkBool32> wanted = features_in(info.pNext, known);
        for (size_t i = known.offered; i < wanted.size(); ++i) offered &= !wanted[i];
    }
    if (!offered) throw Failure{VK_ERROR_FEATURE_NOT_PRESENT};
}

void get_physical_device_features(VkPhysicalDevice, VkPhysicalDeviceFeatures* features) { *features = core_features; }

void get_physical_device_features2(VkPhysicalDevice, VkPhysicalDeviceFeatures2* features) {
    features->features = core_features;
    for (const FeatureStruct& known : feature_structs) {
        const std::span<VkBool32> flags = features_in(features->pNext, known);
        for (size_t i = 0; i < flags.size(); ++i) flags[i] = i < known.offered;
    }
}

}  // namespace tessera::vulkan
