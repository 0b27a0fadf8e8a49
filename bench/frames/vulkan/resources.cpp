#include "bench/frames/vulkan/resources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/frames/vulkan/enums.hpp"

namespace tessera::bench::vulkan {

namespace {

HostBuffer filled_buffer(LogicalDevice& device, const Bytes& bytes) {
    const HostBuffer buffer = device.create_buffer(bytes.size());
    std::ranges::copy(bytes, buffer.bytes);
    return buffer;
}

bool is_volume(const TextureData& texture) { return texture.dimension == ViewDimension::D3; }
uint32_t layers_of(const TextureData& texture) { return is_volume(texture) ? 1 : texture.size.depth_or_layers; }

VkExtent3D extent_of(const TextureData& texture, uint32_t level) {
    const Extent size = level_size(texture, level);
    return {size.width, size.height, is_volume(texture) ? size.depth_or_layers : 1};
}

VkImageSubresourceRange whole_range(const TextureData& texture, Aspect aspect = Aspect::All) {
    return {aspects_of(texture.format, aspect), 0, count(texture.levels), 0, layers_of(texture)};
}

/// A texture that comes with its texels is for sampling; any other may be drawn to as well.
VkImageUsageFlags usage_of(const TextureData& texture) {
    constexpr VkImageUsageFlags plain =
        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    if (std::ranges::none_of(texture.levels, &Bytes::empty)) return plain;
    return plain | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT |
           (format_info(texture.format).depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                              : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

VkImageCreateInfo describe_image(const TextureData& texture) {
    const bool cube = texture.dimension == ViewDimension::Cube || texture.dimension == ViewDimension::CubeArray;
    const VkImageType flat = texture.dimension == ViewDimension::D1 ? VK_IMAGE_TYPE_1D : VK_IMAGE_TYPE_2D;
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .flags = cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
            .imageType = is_volume(texture) ? VK_IMAGE_TYPE_3D : flat,
            .format = to_vulkan(texture.format),
            .extent = extent_of(texture, 0),
            .mipLevels = count(texture.levels),
            .arrayLayers = layers_of(texture),
            .samples = VkSampleCountFlagBits(texture.samples),
            .usage = usage_of(texture)};
}

VkImage make_image(LogicalDevice& device, const TextureData& texture) {
    const VkImageCreateInfo info = describe_image(texture);
    VkImageFormatProperties most{};
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(device.physical(), info.format, info.imageType,
                                                                     info.tiling, info.usage, info.flags, &most);
    require(result == VK_SUCCESS && (most.sampleCounts & info.samples) != 0 &&
                info.extent.width <= most.maxExtent.width && info.extent.height <= most.maxExtent.height,
            fmt::format("{}x{} images of {} with {} sample(s)", info.extent.width, info.extent.height,
                        format_info(texture.format).name, texture.samples));
    VkImage image = device.create(vkCreateImage, vkDestroyImage, info);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device.handle(), image, &needs);
    check(vkBindImageMemory(device.handle(), image, device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0),
          "binding an image's memory");
    return image;
}

void enter_layout(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .newLayout = image_layout,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image,
                                       .subresourceRange = range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                         0, nullptr, 1, &barrier);
}

void fill_level(LogicalDevice& device, VkCommandBuffer commands, VkImage image, const TextureData& texture,
                uint32_t level) {
    const VkImageSubresourceRange range{aspects_of(texture.format), level, 1, 0, layers_of(texture)};
    if (const Bytes& texels = texture.levels[level]; !texels.empty()) {
        const VkBufferImageCopy region{.imageSubresource = {range.aspectMask, level, 0, range.layerCount},
                                       .imageExtent = extent_of(texture, level)};
        vkCmdCopyBufferToImage(commands, filled_buffer(device, texels).handle, image, image_layout, 1, &region);
    } else if (const VkClearValue zeros{}; format_info(texture.format).depth) {
        vkCmdClearDepthStencilImage(commands, image, image_layout, &zeros.depthStencil, 1, &range);
    } else {
        vkCmdClearColorImage(commands, image, image_layout, &zeros.color, 1, &range);
    }
}

VkSampler make_sampler(LogicalDevice& device, const SamplerState& state) {
    require(state.max_anisotropy == 1 || device.features().samplerAnisotropy, "anisotropic filtering");
    for (const AddressMode mode : {state.address_u, state.address_v, state.address_w}) {
        require(mode != AddressMode::MirrorClampToEdge, "mirroring once, in Vulkan 1.1");
    }
    return device.create(vkCreateSampler, vkDestroySampler,
                         {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                          .magFilter = VkFilter(state.mag_filter),
                          .minFilter = VkFilter(state.min_filter),
                          .mipmapMode = VkSamplerMipmapMode(state.mipmap_filter),
                          .addressModeU = to_vulkan(state.address_u),
                          .addressModeV = to_vulkan(state.address_v),
                          .addressModeW = to_vulkan(state.address_w),
                          .mipLodBias = state.lod_bias,
                          .anisotropyEnable = state.max_anisotropy > 1,
                          .maxAnisotropy = float(state.max_anisotropy),
                          .compareEnable = state.compare.has_value(),
                          .compareOp = VkCompareOp(state.compare.value_or(Compare::Never)),
                          .minLod = state.lod_min,
                          .maxLod = state.lod_max,
                          .borderColor = to_vulkan(state.border)});
}

}  // namespace

Resources::Resources(LogicalDevice& device, const Frame& frame) : device_(device) {
    for (const Bytes& bytes : frame.buffers) buffers_.push_back(filled_buffer(device, bytes));
    for (const SamplerState& state : frame.samplers) samplers_.push_back(make_sampler(device, state));
    for (const TextureData& texture : frame.textures) {
        VkImage image = make_image(device, texture);
        device.run([&](VkCommandBuffer commands) {
            enter_layout(commands, image, whole_range(texture));
            for (uint32_t level = 0; level < texture.levels.size(); ++level) {
                fill_level(device, commands, image, texture, level);
            }
            full_barrier(commands);
        });
        textures_.push_back({image, without_texels(texture)});
    }
}

VkImageView Resources::view(const Texture& texture, VkImageViewType type, const VkImageSubresourceRange& range) {
    return device_.create(vkCreateImageView, vkDestroyImageView,
                          {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                           .image = texture.image,
                           .viewType = type,
                           .format = to_vulkan(texture.shape.format),
                           .subresourceRange = range});
}

VkImageView Resources::whole_view(TextureId id, Aspect aspect) {
    const Texture& texture = textures_.at(id);
    return view(texture, to_vulkan(texture.shape.dimension), whole_range(texture.shape, aspect));
}

VkImageView Resources::attachment_view(const Slice& slice, uint32_t layers, Aspect aspect) {
    const Texture& texture = textures_.at(slice.texture);
    require(!is_volume(texture.shape), "drawing to a 3D texture, in this player");
    return view(texture, layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                {aspects_of(texture.shape.format, aspect), slice.level, 1, slice.layer, layers});
}

Image Resources::read(const Slice& slice, Aspect aspect) {
    const Texture& texture = textures_.at(slice.texture);
    Image image = image_for(texture.shape, slice.level, aspect);
    const HostBuffer staging = device_.create_buffer(image.bytes.size());
    const uint32_t z = is_volume(texture.shape) ? slice.layer : 0;
    const VkImageAspectFlags one_aspect = aspects_of(texture.shape.format, std::max(aspect, Aspect::Depth));
    const VkBufferImageCopy region{.imageSubresource = {one_aspect, slice.level, slice.layer - z, 1},
                                   .imageOffset = {0, 0, int32_t(z)},
                                   .imageExtent = {image.width, image.height, 1}};
    device_.run([&](VkCommandBuffer commands) {
        vkCmdCopyImageToBuffer(commands, texture.image, image_layout, staging.handle, 1, &region);
        full_barrier(commands);
    });
    std::copy_n(staging.bytes, staging.size, image.bytes.begin());
    return image;
}

Bytes Resources::read(BufferId id) const {
    const HostBuffer& buffer = buffers_.at(id);
    return {buffer.bytes, buffer.bytes + buffer.size};
}

}  // namespace tessera::bench::vulkan
