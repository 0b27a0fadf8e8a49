// Which of Vulkan's formats the driver has and what they can do, all derived from the core's table.
#include "pipeline/vulkan/device/formats.hpp"

#include <bit>
#include <numeric>
#include <tessera/core/limits.hpp>

#include "pipeline/vulkan/device/properties.hpp"

namespace tessera::vulkan {

namespace {

/// The name that Vulkan would give the format. It lists a packed one's channels from the highest bits down.
std::string vulkan_name(const FormatInfo& format, bool packed) {
    constexpr std::array encodings{"UNORM", "SNORM", "SRGB", "UINT", "SINT", "SFLOAT", "UFLOAT", "UFLOAT"};
    std::vector<int> order(format.channel_count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int c) { return format.channels[c].offset * (packed ? -1 : 1); });
    std::string name = format.encoding == Encoding::SharedExponent ? "E5" : "";
    for (const int c : order) name += (format.depth ? 'D' : "RGBA"[c]) + std::to_string(format.channels[c].bits);
    name.append("_").append(encodings.at(size_t(format.encoding))).append(format.stencil ? "_S8_UINT" : "");
    return packed ? name + "_PACK" + std::to_string(8 * format.bytes) : name;
}

std::array<Format, named_formats.size()> match_formats() {
    static_assert(VK_FORMAT_BC7_SRGB_BLOCK - VK_FORMAT_BC1_RGB_UNORM_BLOCK ==
                  int(Format::Bc7RgbaUnormSrgb) - int(Format::Bc1RgbUnorm));
    std::array<Format, named_formats.size()> formats{};
    for (const FormatInfo& format : detail::format_table) {
        if (format.compressed()) {
            formats[VK_FORMAT_BC1_RGB_UNORM_BLOCK + int(format.format) - int(Format::Bc1RgbUnorm)] = format.format;
            continue;
        }
        for (const bool packed : {false, true}) {
            const auto* const found = std::ranges::find(named_formats, vulkan_name(format, packed), &NamedFormat::name);
            if (found != named_formats.end()) formats[found->format] = format.format;
        }
    }
    return formats;
}

bool is_plain_color(const FormatInfo& format) {
    return !format.depth && !format.compressed() && format.encoding != Encoding::SharedExponent;
}

/// Texels of 12 bytes are for vertices only.
bool makes_images(const FormatInfo& format) { return std::has_single_bit(format.bytes); }

bool is_storable(const FormatInfo& format) {
    return makes_images(format) && is_plain_color(format) && format.encoding != Encoding::Srgb;
}

bool has_atomics(const FormatInfo& format) {
    return format.format == Format::R32Uint || format.format == Format::R32Sint;
}

constexpr VkFlags flag_if(bool condition, VkFlags flags) { return condition ? flags : 0; }

VkFormatFeatureFlags image_features(const FormatInfo& format) {
    if (!makes_images(format)) return 0;
    const bool fractional = format.scalar_type() == ScalarType::Float, color = is_plain_color(format);
    return VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_SRC_BIT |
           VK_FORMAT_FEATURE_TRANSFER_DST_BIT | flag_if(fractional, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) |
           flag_if(color, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT) |
           flag_if(color && fractional, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) |
           flag_if(color || format.depth, VK_FORMAT_FEATURE_BLIT_DST_BIT) |
           flag_if(format.depth, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) |
           flag_if(is_storable(format), VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) |
           flag_if(has_atomics(format), VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT);
}

VkFormatFeatureFlags buffer_features(const FormatInfo& format) {
    return flag_if(format.bytes > 0 && is_plain_color(format) && format.encoding != Encoding::Srgb,
                   VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) |
           flag_if(is_storable(format),
                   VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT | VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT) |
           flag_if(has_atomics(format), VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT);
}

/// Both tilings are rows in memory, but the host must not write the blocks of a compressed image behind its back.
VkFormatFeatureFlags image_features(const FormatInfo& format, VkImageTiling tiling) {
    return flag_if(tiling == VK_IMAGE_TILING_OPTIMAL || !(format.compressed() || format.depth), image_features(format));
}

bool allows_usage(VkFormatFeatureFlags features, VkImageUsageFlags usage) {
    constexpr VkFlags attachment =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    constexpr std::array<std::pair<VkFlags, VkFlags>, 4> needs{{
        {VK_IMAGE_USAGE_STORAGE_BIT, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
        {VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
        {VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT},
        {VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT, attachment},
    }};
    return std::ranges::all_of(needs,
                               [&](const auto& need) { return (usage & need.first) == 0 || (features & need.second); });
}

/// A compressed image is decoded when it is copied to, and for one format and its sRGB twin only.
bool allows_flags(const FormatInfo& format, VkImageCreateFlags flags) {
    constexpr VkFlags lacking = VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT |
                                VK_IMAGE_CREATE_SPARSE_ALIASED_BIT | VK_IMAGE_CREATE_PROTECTED_BIT |
                                VK_IMAGE_CREATE_DISJOINT_BIT | VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT;
    const bool has_signed_twin =
        format.compressed() && format.format >= Format::Bc4RUnorm && format.format <= Format::Bc6hRgbFloat;
    return (flags & (lacking | flag_if(has_signed_twin, VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT))) == 0;
}

}  // namespace

Format find_format(VkFormat format) {
    static const auto formats = match_formats();
    return size_t(format) < formats.size() ? formats[format] : Format::Undefined;
}

Format format_of(VkFormat format) {
    const Format found = find_format(format);
    if (found != Format::Undefined) return found;
    refuse("format {} is not supported; ask vkGetPhysicalDeviceFormatProperties first",
           size_t(format) < named_formats.size() ? std::string(named_formats[format].name) : std::to_string(format));
}

Aspect aspect_of(VkImageAspectFlags aspects) {
    if (aspects == VK_IMAGE_ASPECT_DEPTH_BIT) return Aspect::Depth;
    return aspects == VK_IMAGE_ASPECT_STENCIL_BIT ? Aspect::Stencil : Aspect::All;
}

void get_physical_device_format_properties(VkPhysicalDevice, VkFormat format, VkFormatProperties* properties) {
    const FormatInfo& info = format_info(find_format(format));
    *properties = {image_features(info, VK_IMAGE_TILING_LINEAR), image_features(info), buffer_features(info)};
}

void get_physical_device_format_properties2(VkPhysicalDevice device, VkFormat format, VkFormatProperties2* properties) {
    get_physical_device_format_properties(device, format, &properties->formatProperties);
}

VkResult get_physical_device_image_format_properties(VkPhysicalDevice, VkFormat format, VkImageType type,
                                                     VkImageTiling tiling, VkImageUsageFlags usage,
                                                     VkImageCreateFlags flags, VkImageFormatProperties* properties) {
    *properties = {};
    const FormatInfo& info = format_info(find_format(format));
    const VkFormatFeatureFlags features = image_features(info, tiling);
    const bool line = type == VK_IMAGE_TYPE_1D, volume = type == VK_IMAGE_TYPE_3D;
    // With extended usage, it is enough that a view of another format allows it.
    const bool left_to_views = (flags & VK_IMAGE_CREATE_EXTENDED_USAGE_BIT) != 0 && !info.compressed() && !info.depth;
    if (features == 0 || !(left_to_views || allows_usage(features, usage)) || !allows_flags(info, flags) ||
        (volume && info.depth) || (line && info.compressed())) {
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    }

    const uint32_t size = volume ? limits::texture_size_3d : limits::texture_size;
    const bool multisampled = type == VK_IMAGE_TYPE_2D && tiling == VK_IMAGE_TILING_OPTIMAL &&
                              (is_plain_color(info) || info.depth) && (usage & VK_IMAGE_USAGE_STORAGE_BIT) == 0 &&
                              (flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) == 0;
    *properties = {.maxExtent = {size, line ? 1 : size, volume ? size : 1},
                   .maxMipLevels = uint32_t(std::bit_width(size)),
                   .maxArrayLayers = volume ? 1 : limits::texture_layers,
                   .sampleCounts = multisampled ? sample_counts : VkFlags{VK_SAMPLE_COUNT_1_BIT},
                   .maxResourceSize = limits::texture_texels + 1};
    return VK_SUCCESS;
}

VkResult get_physical_device_image_format_properties2(VkPhysicalDevice device,
                                                      const VkPhysicalDeviceImageFormatInfo2* info,
                                                      VkImageFormatProperties2* properties) {
    const auto* const external = find_in_chain<const VkPhysicalDeviceExternalImageFormatInfo>(
        info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO);
    if (auto* const ycbcr = find_in_chain<VkSamplerYcbcrConversionImageFormatProperties>(
            properties->pNext, VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_IMAGE_FORMAT_PROPERTIES)) {
        ycbcr->combinedImageSamplerDescriptorCount = 1;
    }
    const bool shared = external != nullptr && external->handleType != 0;
    return get_physical_device_image_format_properties(device, shared ? VK_FORMAT_UNDEFINED : info->format, info->type,
                                                       info->tiling, info->usage, info->flags,
                                                       &properties->imageFormatProperties);
}

// No image can be sparse.

void get_physical_device_sparse_image_format_properties(VkPhysicalDevice, VkFormat, VkImageType, VkSampleCountFlagBits,
                                                        VkImageUsageFlags, VkImageTiling, uint32_t* count,
                                                        VkSparseImageFormatProperties*) {
    *count = 0;
}

void get_physical_device_sparse_image_format_properties2(VkPhysicalDevice,
                                                         const VkPhysicalDeviceSparseImageFormatInfo2*, uint32_t* count,
                                                         VkSparseImageFormatProperties2*) {
    *count = 0;
}

}  // namespace tessera::vulkan
