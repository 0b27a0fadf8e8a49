// What the driver says of itself, against what the specification demands.
#include <bit>
#include <sstream>

#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

/// A letter for each column of the specification's tables.
VkFormatProperties features_from(const std::string& letters) {
    const auto flag = [&](char letter, VkFlags flags) { return letters.find(letter) != std::string::npos ? flags : 0; };
    return {.optimalTilingFeatures =
                flag('s', VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_BLIT_SRC_BIT |
                              VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT) |
                flag('l', VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) |
                flag('i', VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) | flag('a', VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT) |
                flag('c', VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT) |
                flag('b', VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) |
                flag('d', VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT),
            .bufferFeatures = flag('v', VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) |
                              flag('u', VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT) |
                              flag('t', VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT) |
                              flag('a', VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT)};
}

/// With the BC formats and the extended storage formats. Of the depth formats, these are the ones that clients prefer.
constexpr const char* mandatory_formats = R"(
    sl:      B4G4R4A4_UNORM_PACK16 E5B9G9R9_UFLOAT_PACK32 BC
    slcb:    R5G6B5_UNORM_PACK16 A1R5G5B5_UNORM_PACK16 R8G8B8A8_SRGB B8G8R8A8_SRGB A8B8G8R8_SRGB_PACK32
    slicbvu: R8_UNORM R8G8_UNORM A2B10G10R10_UNORM_PACK32 R16_SFLOAT R16G16_SFLOAT
    slivu:   R8_SNORM R8G8_SNORM
    sicvu:   R8_UINT R8_SINT R8G8_UINT R8G8_SINT R16_UINT R16_SINT R16G16_UINT R16G16_SINT
    slicbvut: R8G8B8A8_UNORM R16G16B16A16_SFLOAT
    slivut:  R8G8B8A8_SNORM
    sicvut:  R8G8B8A8_UINT R8G8B8A8_SINT R16G16B16A16_UINT R16G16B16A16_SINT R32_SFLOAT R32G32_ R32G32B32A32_
    slcbvu:  B8G8R8A8_UNORM
    slcbvut: A8B8G8R8_UNORM_PACK32
    slvut:   A8B8G8R8_SNORM_PACK32
    scvut:   A8B8G8R8_UINT_PACK32 A8B8G8R8_SINT_PACK32
    sicu:    A2B10G10R10_UINT_PACK32
    iv:      R16_UNORM R16_SNORM R16G16_UNORM R16G16_SNORM R16G16B16A16_UNORM R16G16B16A16_SNORM
    siacvut: R32_UINT R32_SINT
    v:       R32G32B32_
    sliu:    B10G11R11_UFLOAT_PACK32
    sd:      D32_SFLOAT
)";

GPU_TEST("the mandatory formats have their features") {
    std::istringstream table(mandatory_formats);
    VkFormatProperties wanted{};
    for (std::string word; table >> word;) {
        if (word.ends_with(':')) {
            wanted = features_from(word);
            continue;
        }
        int matches = 0;
        for (const FormatInfo& format : all_formats()) {
            if (!format.name.starts_with(word)) continue;
            INFO(format.name);
            ++matches;
            CHECK((wanted.optimalTilingFeatures & ~features(format.format).optimalTilingFeatures) == 0);
            CHECK((wanted.bufferFeatures & ~features(format.format).bufferFeatures) == 0);
        }
        CHECK(matches > 0);
    }
    CHECK((features_from("sd").optimalTilingFeatures & ~features(VK_FORMAT_D16_UNORM).optimalTilingFeatures) == 0);
}

GPU_TEST("image format properties agree with the formats' features and with the limits") {
    constexpr std::array<std::pair<VkImageUsageFlags, VkFormatFeatureFlags>, 5> needs{
        {{VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT},
         {VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
         {VK_IMAGE_USAGE_TRANSFER_DST_BIT, VK_FORMAT_FEATURE_TRANSFER_DST_BIT},
         {VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
         {VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT}}};
    constexpr VkFlags attachable =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    for (const FormatInfo& format : all_formats()) {
        INFO(format.name);
        const VkFormatFeatureFlags offered = features(format.format).optimalTilingFeatures;
        if (format.aspects() != VK_IMAGE_ASPECT_COLOR_BIT || format.compressed) {
            CHECK(features(format.format).bufferFeatures == 0);
        }
        for (const auto& [usage, feature] : needs) {
            VkImageFormatProperties flat{};
            const VkResult result = vkGetPhysicalDeviceImageFormatProperties(physical, format.format, VK_IMAGE_TYPE_2D,
                                                                             VK_IMAGE_TILING_OPTIMAL, usage, 0, &flat);
            CHECK(result == (offered & feature ? VK_SUCCESS : VK_ERROR_FORMAT_NOT_SUPPORTED));
            if (result != VK_SUCCESS) continue;
            CHECK(std::min(flat.maxExtent.width, flat.maxExtent.height) >= limits.maxImageDimension2D);
            CHECK(flat.maxMipLevels == std::bit_width(flat.maxExtent.width));
            CHECK(flat.maxArrayLayers >= limits.maxImageArrayLayers);
            CHECK(flat.maxResourceSize >= 1U << 31);
            if (usage != VK_IMAGE_USAGE_STORAGE_BIT) {
                CHECK(((flat.sampleCounts & four_samples) != 0) == ((offered & attachable) != 0));
            }
        }
    }
}

#define AT_LEAST(limit, least) CHECK(limits.limit >= (least))
#define AT_MOST(limit, most) CHECK(limits.limit <= (most))

GPU_TEST("limits on resources are at least the specification's") {
    for (const uint32_t size : {limits.maxImageDimension1D, limits.maxImageDimension2D, limits.maxImageDimensionCube,
                                limits.maxFramebufferWidth, limits.maxFramebufferHeight}) {
        CHECK(size >= 4096);
    }
    for (const uint32_t size : {limits.maxImageDimension3D, limits.maxImageArrayLayers, limits.maxFramebufferLayers}) {
        CHECK(size >= 256);
    }
    AT_LEAST(maxTexelBufferElements, 65536), AT_LEAST(maxUniformBufferRange, 16384),
        AT_LEAST(maxStorageBufferRange, 1U << 27);
    AT_LEAST(maxPushConstantsSize, 128), AT_LEAST(maxMemoryAllocationCount, 4096),
        AT_LEAST(maxSamplerAllocationCount, 4000);
    AT_LEAST(maxBoundDescriptorSets, 4), AT_LEAST(maxPerStageResources, 128);
    AT_LEAST(maxPerStageDescriptorSamplers, 16), AT_LEAST(maxDescriptorSetSamplers, 96);
    AT_LEAST(maxPerStageDescriptorUniformBuffers, 12), AT_LEAST(maxDescriptorSetUniformBuffers, 72);
    AT_LEAST(maxPerStageDescriptorStorageBuffers, 4), AT_LEAST(maxDescriptorSetStorageBuffers, 24);
    AT_LEAST(maxPerStageDescriptorSampledImages, 16), AT_LEAST(maxDescriptorSetSampledImages, 96);
    AT_LEAST(maxPerStageDescriptorStorageImages, 4), AT_LEAST(maxDescriptorSetStorageImages, 24);
    AT_LEAST(maxPerStageDescriptorInputAttachments, 4), AT_LEAST(maxDescriptorSetInputAttachments, 4);
    AT_LEAST(maxDescriptorSetUniformBuffersDynamic, 8), AT_LEAST(maxDescriptorSetStorageBuffersDynamic, 4);
    AT_MOST(bufferImageGranularity, 131072), AT_LEAST(minMemoryMapAlignment, 64);
    for (const VkDeviceSize alignment : {limits.minTexelBufferOffsetAlignment, limits.minUniformBufferOffsetAlignment,
                                         limits.minStorageBufferOffsetAlignment, limits.nonCoherentAtomSize}) {
        CHECK((std::has_single_bit(alignment) && alignment <= 256));
    }
    for (const VkSampleCountFlags counts :
         {limits.framebufferColorSampleCounts, limits.framebufferDepthSampleCounts,
          limits.framebufferStencilSampleCounts, limits.framebufferNoAttachmentsSampleCounts,
          limits.sampledImageColorSampleCounts, limits.sampledImageDepthSampleCounts,
          limits.sampledImageStencilSampleCounts}) {
        CHECK((counts & 0b101) == 0b101);
    }
    AT_LEAST(maxSamplerLodBias, 2), AT_LEAST(maxSamplerAnisotropy, 16), AT_LEAST(subTexelPrecisionBits, 4),
        AT_LEAST(mipmapPrecisionBits, 4);
    AT_MOST(minTexelOffset, -8), AT_LEAST(maxTexelOffset, 7), AT_MOST(minTexelGatherOffset, -8),
        AT_LEAST(maxTexelGatherOffset, 7);
}

GPU_TEST("limits on stages are at least the specification's") {
    AT_LEAST(maxVertexInputAttributes, 16), AT_LEAST(maxVertexInputBindings, 16),
        AT_LEAST(maxVertexInputAttributeOffset, 2047);
    AT_LEAST(maxVertexInputBindingStride, 2048), AT_LEAST(maxDrawIndexedIndexValue, UINT32_MAX),
        AT_LEAST(maxDrawIndirectCount, 65535);
    for (const uint32_t components :
         {limits.maxVertexOutputComponents, limits.maxTessellationControlPerVertexInputComponents,
          limits.maxTessellationControlPerVertexOutputComponents, limits.maxTessellationEvaluationInputComponents,
          limits.maxTessellationEvaluationOutputComponents, limits.maxGeometryInputComponents,
          limits.maxGeometryOutputComponents, limits.maxFragmentInputComponents}) {
        CHECK(components >= 64);
    }
    AT_LEAST(maxTessellationGenerationLevel, 64), AT_LEAST(maxTessellationPatchSize, 32);
    AT_LEAST(maxTessellationControlPerPatchOutputComponents, 120),
        AT_LEAST(maxTessellationControlTotalOutputComponents, 2048);
    AT_LEAST(maxGeometryShaderInvocations, 32), AT_LEAST(maxGeometryOutputVertices, 256),
        AT_LEAST(maxGeometryTotalOutputComponents, 1024);
    AT_LEAST(maxFragmentOutputAttachments, 4), AT_LEAST(maxColorAttachments, 4),
        AT_LEAST(maxFragmentDualSrcAttachments, 1);
    AT_LEAST(maxFragmentCombinedOutputResources, 4), AT_LEAST(maxSampleMaskWords, 1),
        AT_LEAST(subPixelPrecisionBits, 4);
    AT_LEAST(maxComputeSharedMemorySize, 16384), AT_LEAST(maxComputeWorkGroupInvocations, 128);
    for (int axis = 0; axis < 3; ++axis) {
        AT_LEAST(maxComputeWorkGroupCount[axis], 65535), AT_LEAST(maxComputeWorkGroupSize[axis], axis < 2 ? 128 : 64);
    }
    AT_LEAST(maxViewportDimensions[0], limits.maxFramebufferWidth),
        AT_LEAST(maxViewportDimensions[1], limits.maxFramebufferHeight);
    const auto viewport = float(std::max(limits.maxViewportDimensions[0], limits.maxViewportDimensions[1]));
    AT_MOST(viewportBoundsRange[0], -2 * viewport), AT_LEAST(viewportBoundsRange[1], 2 * viewport - 1);
    AT_LEAST(subPixelInterpolationOffsetBits, 4), AT_MOST(minInterpolationOffset, -0.5F);
    AT_LEAST(maxInterpolationOffset, 0.5F - 1.0F / float(1 << limits.subPixelInterpolationOffsetBits));
    AT_LEAST(maxClipDistances, 8), AT_LEAST(maxCullDistances, 8), AT_LEAST(maxCombinedClipAndCullDistances, 8);
    AT_MOST(pointSizeRange[0], 1), AT_LEAST(pointSizeRange[1], 64 - limits.pointSizeGranularity),
        AT_MOST(pointSizeGranularity, 1);
    AT_MOST(lineWidthRange[0], 1), AT_LEAST(lineWidthRange[1], 8 - limits.lineWidthGranularity),
        AT_MOST(lineWidthGranularity, 1);
    AT_LEAST(discreteQueuePriorities, 2);
}

#undef AT_LEAST
#undef AT_MOST

GPU_TEST("Vulkan 1.1's properties are filled in, and their chain is kept") {
    VkPhysicalDeviceMultiviewProperties multiview{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_PROPERTIES};
    VkPhysicalDeviceMaintenance3Properties sizes{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
                                                 &multiview};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &sizes};
    vkGetPhysicalDeviceProperties2(physical, &properties);
    CHECK(properties.properties.apiVersion >= VK_API_VERSION_1_1);
    CHECK(sizes.pNext == &multiview);
    CHECK(sizes.maxPerSetDescriptors >= 1024);
    CHECK(sizes.maxMemoryAllocationSize >= 1U << 30);
    CHECK(multiview.maxMultiviewInstanceIndex >= (1U << 27) - 1);

    const VkDescriptorSetLayoutBinding many{0, VK_DESCRIPTOR_TYPE_SAMPLER, 1024, VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1,
                                               &many};
    VkDescriptorSetLayoutSupport support{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_SUPPORT};
    vkGetDescriptorSetLayoutSupport(device, &info, &support);
    CHECK(support.supported);

    VkPhysicalDeviceMemoryProperties memories;
    vkGetPhysicalDeviceMemoryProperties(physical, &memories);
    constexpr VkFlags universal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    CHECK((memories.memoryTypes[0].propertyFlags & universal) == universal);
}

GPU_TEST("a list that does not fit is cut, and called incomplete") {
    std::array<VkExtensionProperties, 3> extensions{};
    uint32_t count = 2;
    CHECK(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, extensions.data()) == VK_INCOMPLETE);
    CHECK(count == 2);
    CHECK(extensions[1].specVersion > 0);
    CHECK(extensions[2].specVersion == 0);
}

TEST_CASE("a device has no feature and no command that was not offered or asked for") {
    const Device plain({.validate = false});
    const auto has = [&](const char* name) { return vkGetDeviceProcAddr(plain.device, name) != nullptr; };
    CHECK(has("vkCreateDescriptorUpdateTemplate"));
    for (const char* name :
         {"vkTrimCommandPoolKHR", "vkCmdBeginRendering", "vkGetPhysicalDeviceFeatures", "vkNothing"}) {
        CHECK_MESSAGE(!has(name), std::string(name));
    }

    VkPhysicalDeviceProtectedMemoryFeatures protection{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES,
                                                       nullptr, VK_TRUE};
    const VkPhysicalDeviceFeatures sparse{.sparseResidency16Samples = VK_TRUE};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    VkDevice device = nullptr;
    for (const VkDeviceCreateInfo& info :
         {VkDeviceCreateInfo{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &protection, 0, 1, &queue},
          {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
           .queueCreateInfoCount = 1,
           .pQueueCreateInfos = &queue,
           .pEnabledFeatures = &sparse}}) {
        CHECK(vkCreateDevice(plain.physical, &info, nullptr, &device) == VK_ERROR_FEATURE_NOT_PRESENT);
    }
}

}  // namespace
}  // namespace tessera::test
