#include "pipeline/vulkan/objects/image.hpp"

#include "pipeline/vulkan/device/formats.hpp"
#include "pipeline/vulkan/device/properties.hpp"
#include "pipeline/vulkan/wsi/swapchain.hpp"

namespace tessera::vulkan {

namespace {

executor::ImageLayout layout_of(const VkImageCreateInfo& info) {
    const bool volume = info.imageType == VK_IMAGE_TYPE_3D;
    const executor::ImageLayout layout{.format = format_of(info.format),
                                       .width = info.extent.width,
                                       .height = info.extent.height,
                                       .layers = volume ? info.extent.depth : info.arrayLayers,
                                       .levels = info.mipLevels,
                                       .samples = uint32_t(info.samples),
                                       .row_pitch = info.extent.width,
                                       .volume = volume};
    if ((layout.samples & sample_counts) == 0) refuse("an image has {} samples, but only 1 and 4 work", layout.samples);
    if (std::max(layout.width, layout.height) > limits::texture_size || layout.layers > limits::texture_layers ||
        layout.texel_count() > limits::texture_texels) {
        throw Failure{VK_ERROR_OUT_OF_DEVICE_MEMORY};
    }
    return layout;
}

/// A 1D array is a 2D array of height 1, to shaders as well.
ViewDimension dimension_of(VkImageViewType type) {
    using enum ViewDimension;
    return std::array{D1, D2, D3, Cube, D2Array, D2Array, CubeArray}.at(type);
}

Swizzle swizzle_of(const VkComponentMapping& mapping) {
    const auto source = [](VkComponentSwizzle given, Component own) {
        using enum Component;
        return std::array{own, Zero, One, Red, Green, Blue, Alpha}.at(given);
    };
    return {source(mapping.r, Component::Red), source(mapping.g, Component::Green), source(mapping.b, Component::Blue),
            source(mapping.a, Component::Alpha)};
}

}  // namespace

Image::Image(const VkImageCreateInfo& info)
    : memory{layout_of(info), {}}, linear(info.tiling == VK_IMAGE_TILING_LINEAR) {}

executor::Subresources Image::subresources(const VkImageSubresourceRange& range) const {
    const executor::ImageLayout& layout = memory.layout;
    const uint32_t layers = layout.layers_at(range.baseMipLevel);
    if (range.baseMipLevel >= layout.levels || range.baseArrayLayer >= layers) {
        refuse("a range starts at level {} and layer {} of an image that has {} and {}", range.baseMipLevel,
               range.baseArrayLayer, layout.levels, layers);
    }
    return {range.baseMipLevel, std::min(range.levelCount, layout.levels - range.baseMipLevel), range.baseArrayLayer,
            std::min(range.layerCount, layers - range.baseArrayLayer), aspect_of(range.aspectMask)};
}

const executor::ImageMemory& Image::bound_memory() const {
    if (memory.bytes.empty()) refuse("an image is used before memory is bound to it");
    return memory;
}

ImageView::ImageView(const Device& device, const VkImageViewCreateInfo& info)
    : image(*info.image),
      format(format_of(info.format)),
      range(image.subresources(info.subresourceRange)),
      sampled(image.bound_memory().sampled(range, format, dimension_of(info.viewType), device.kernels,
                                           swizzle_of(info.components))) {}

VkResult create_image(VkDevice device, const VkImageCreateInfo* info, const VkAllocationCallbacks* callbacks,
                      VkImage* image) {
    return device->create(callbacks, image, *info);
}

void destroy_image(VkDevice, VkImage image, const VkAllocationCallbacks*) { destroy_object(image); }

void get_image_memory_requirements(VkDevice, VkImage image, VkMemoryRequirements* needs) {
    describe_needs(image->memory.layout.byte_count(), *needs);
}

void get_image_memory_requirements2(VkDevice, const VkImageMemoryRequirementsInfo2* info,
                                    VkMemoryRequirements2* needs) {
    describe_needs(info->image->memory.layout.byte_count(), *needs);
}

void get_image_sparse_memory_requirements(VkDevice, VkImage, uint32_t* count, VkSparseImageMemoryRequirements*) {
    *count = 0;
}

void get_image_sparse_memory_requirements2(VkDevice, const VkImageSparseMemoryRequirementsInfo2*, uint32_t* count,
                                           VkSparseImageMemoryRequirements2*) {
    *count = 0;
}

VkResult bind_image_memory(VkDevice, VkImage image, VkDeviceMemory memory, VkDeviceSize offset) {
    image->memory.bytes = memory->place(offset, image->memory.layout.byte_count());
    return VK_SUCCESS;
}

VkResult bind_image_memory2(VkDevice device, uint32_t count, const VkBindImageMemoryInfo* infos) {
    for (const VkBindImageMemoryInfo& info : std::span(infos, count)) {
        const auto* const shown = find_in_chain<VkBindImageMemorySwapchainInfoKHR>(
            info.pNext, VK_STRUCTURE_TYPE_BIND_IMAGE_MEMORY_SWAPCHAIN_INFO_KHR);
        if (shown != nullptr && shown->swapchain != nullptr) {
            shown->swapchain->bind(*info.image, shown->imageIndex);
        } else {
            bind_image_memory(device, info.image, info.memory, info.memoryOffset);
        }
    }
    return VK_SUCCESS;
}

void get_image_subresource_layout(VkDevice, VkImage image, const VkImageSubresource* part, VkSubresourceLayout* out) {
    const executor::ImageLayout& layout = image->memory.layout;
    const VkDeviceSize texel = format_info(layout.format).bytes, slice = layout.slice_pitch_at(part->mipLevel) * texel;
    *out = {.offset = layout.start_of(part->mipLevel, part->arrayLayer) * texel,
            .size = slice * (layout.volume ? layout.layers_at(part->mipLevel) : 1),
            .rowPitch = layout.row_pitch_at(part->mipLevel) * texel,
            .arrayPitch = slice,
            .depthPitch = slice};
}

VkResult create_image_view(VkDevice device, const VkImageViewCreateInfo* info, const VkAllocationCallbacks* callbacks,
                           VkImageView* view) {
    return device->create(callbacks, view, *device, *info);
}

void destroy_image_view(VkDevice, VkImageView view, const VkAllocationCallbacks*) { destroy_object(view); }

}  // namespace tessera::vulkan
