#include "tests/vulkan/rig/resources.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace tessera::test {

namespace {

constexpr std::string_view color_letters = ".rgybmcw";

VkImageSubresourceRange everything_of(const Image& image) {
    return {describe(image.format).aspects(), 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

VkImageSubresourceRange range_of(const Image& image, const VkImageSubresourceLayers& part) {
    return {describe(image.format).aspects(), part.mipLevel, 1, part.baseArrayLayer, part.layerCount};
}

/// Keeps a range in a layout for transfers while it lives.
class InLayout {
public:
    InLayout(const Resources& gpu, const Image& image, VkImageLayout layout, const VkImageSubresourceRange& range)
        : gpu_(gpu), image_(image), layout_(layout), range_(range) {
        gpu.barrier();
        gpu.transition(image, VK_IMAGE_LAYOUT_GENERAL, layout, range);
    }
    ~InLayout() {
        gpu_.transition(image_, layout_, VK_IMAGE_LAYOUT_GENERAL, range_);
        gpu_.barrier();
    }
    InLayout(const InLayout&) = delete;
    InLayout& operator=(const InLayout&) = delete;

private:
    const Resources& gpu_;
    const Image& image_;
    VkImageLayout layout_;
    VkImageSubresourceRange range_;
};

constexpr VkImageLayout as_source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        as_target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

VkImageType type_of(const ImageDesc& desc) {
    if (desc.size.height == 0) return VK_IMAGE_TYPE_1D;
    return desc.size.depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

VkImageViewType view_type_of(const ImageDesc& desc) {
    if (desc.layers == 1) return VkImageViewType(type_of(desc));
    return desc.size.height == 0 ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
}

char color_letter(const uint8_t* rgb) {
    if (std::all_of(rgb, rgb + 3, [](uint8_t value) { return value == 127 || value == 128; })) return 'h';
    if (std::any_of(rgb, rgb + 3, [](uint8_t value) { return value != 0 && value != 255; })) return '?';
    return color_letters[(rgb[0] & 1) | (rgb[1] & 2) | (rgb[2] & 4)];
}

char depth_letter(const uint8_t* texel, uint32_t bits) {
    uint32_t word = 0;
    std::memcpy(&word, texel, bits / 8);
    const double depth = bits == 32 ? std::bit_cast<float>(word) : word / (std::exp2(bits) - 1);
    const double tenths = std::round(depth * 10);
    return depth >= 0 && depth <= 1 && std::abs(depth * 10 - tenths) < 0.001 ? "0123456789f"[int(tenths)] : '?';
}

char letter_of(const uint8_t* texel, const FormatInfo& format, VkImageAspectFlags aspect) {
    if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT) return *texel < 16 ? "0123456789abcdef"[*texel] : '?';
    return aspect == VK_IMAGE_ASPECT_DEPTH_BIT ? depth_letter(texel, format.bits('D')) : color_letter(texel);
}

}  // namespace

VkClearValue clear_to(Color color) { return {.color = {.float32 = {color[0], color[1], color[2], color[3]}}}; }

VkClearValue clear_to(float depth, uint32_t stencil) { return {.depthStencil = {depth, stencil}}; }

VkRect2D cells(uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    return {{int32_t(x * cell), int32_t(y * cell)}, {width * cell, height * cell}};
}

std::string all(char letter) {
    const std::string row(4, letter);
    return row + " " + row + " " + row + " " + row;
}

VkImageSubresourceLayers color_layers(uint32_t level, uint32_t layer, uint32_t count) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, layer, count};
}

/// On the drivers of CPUs, the first type of memory is for everything.
Resources::Memory Resources::memory(VkDeviceSize size) {
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size};
    VkDeviceMemory handle = nullptr;
    must(vkAllocateMemory(device, &info, callbacks, &handle));
    void* data = nullptr;
    must(vkMapMemory(device, own(handle, vkFreeMemory), 0, VK_WHOLE_SIZE, 0, &data));
    std::memset(data, 0xa5, size);
    return {handle, static_cast<uint8_t*>(data)};
}

VkBuffer Resources::unbound_buffer(VkDeviceSize size) {
    constexpr VkBufferUsageFlags core_usages = (VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT << 1) - 1;
    return create<VkBuffer>({.size = size,
                             .usage = core_usages | VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                                      VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT});
}

Buffer Resources::buffer(const void* data, size_t size) {
    VkBuffer handle = unbound_buffer(size);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, handle, &needs);
    const Memory block = memory(needs.alignment + needs.size);
    must(vkBindBufferMemory(device, handle, block.handle, needs.alignment));
    std::memcpy(block.data + needs.alignment, data, size);
    return {handle, size, block.data + needs.alignment};
}

VkFormatProperties Resources::features(VkFormat format) const {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(physical, format, &properties);
    return properties;
}

Image Resources::unbound_image(ImageDesc desc) {
    const VkFormatProperties properties = features(desc.format);
    const VkFlags offered =
        desc.tiling == VK_IMAGE_TILING_LINEAR ? properties.linearTilingFeatures : properties.optimalTilingFeatures;
    desc.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (offered & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) desc.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (offered & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT) {
        desc.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    }
    if (offered & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) {
        desc.usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    }
    return {desc, create<VkImage>({.flags = desc.flags,
                                   .imageType = type_of(desc),
                                   .format = desc.format,
                                   .extent = {desc.size.width, std::max(desc.size.height, 1U), desc.size.depth},
                                   .mipLevels = desc.levels,
                                   .arrayLayers = desc.layers,
                                   .samples = desc.samples,
                                   .tiling = desc.tiling,
                                   .usage = desc.usage})};
}

Image Resources::bind(Image image, Memory memory, VkDeviceSize offset, VkFormat view_format) {
    must(vkBindImageMemory(device, image.handle, memory.handle, offset));
    image.data = memory.data + offset;
    transition(image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL, everything_of(image));
    return view(image, {.type = view_type_of(image),
                        .format = view_format,
                        .levels = VK_REMAINING_MIP_LEVELS,
                        .layers = VK_REMAINING_ARRAY_LAYERS});
}

Image Resources::image(const ImageDesc& desc) {
    const Image unbound = unbound_image(desc);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, unbound.handle, &needs);
    return bind(unbound, memory(needs.alignment + needs.size), needs.alignment);
}

Image Resources::filled(Color color, const ImageDesc& desc) {
    const Image made = image(desc);
    clear(made, clear_to(color));
    return made;
}

Image Resources::texture(const std::string& picture, VkImageUsageFlags usage) {
    Words texels;
    for (const char letter : picture) {
        const size_t bits = color_letters.find(letter);
        if (letter != ' ') {
            texels.push_back(0xff000000 | (bits & 1) * 0xff | (bits & 2) * 0x7f80 | (bits & 4) * 0x3fc000);
        }
    }
    const auto height = uint32_t(std::ranges::count(picture, ' ') + 1);
    const Image made = image({.size = {count_of(texels) / height, height, 1}, .usage = usage});
    write(made, texels);
    return made;
}

Image Resources::view(Image image, const ViewDesc& desc) {
    if (desc.format != VK_FORMAT_UNDEFINED) image.format = desc.format;
    const VkImageAspectFlags aspects = desc.aspects != 0 ? desc.aspects : describe(image.format).aspects();
    image.view = create<VkImageView>({.image = image.handle,
                                      .viewType = desc.type,
                                      .format = image.format,
                                      .components = desc.swizzle,
                                      .subresourceRange = {aspects, desc.level, desc.levels, desc.layer, desc.layers}});
    return image;
}

void Resources::transition(const Image& image, VkImageLayout from, VkImageLayout to,
                           const VkImageSubresourceRange& range) const {
    const VkImageMemoryBarrier change{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      nullptr,
                                      VK_ACCESS_MEMORY_WRITE_BIT,
                                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                      from,
                                      to,
                                      VK_QUEUE_FAMILY_IGNORED,
                                      VK_QUEUE_FAMILY_IGNORED,
                                      image.handle,
                                      range};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &change);
}

void Resources::clear(const Image& image, VkClearValue value, std::vector<VkImageSubresourceRange> ranges) const {
    if (ranges.empty()) ranges = {everything_of(image)};
    const InLayout target(*this, image, as_target, everything_of(image));
    if (ranges[0].aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) {
        vkCmdClearColorImage(cmd, image.handle, as_target, &value.color, count_of(ranges), ranges.data());
    } else {
        vkCmdClearDepthStencilImage(cmd, image.handle, as_target, &value.depthStencil, count_of(ranges), ranges.data());
    }
}

void Resources::copy(const Buffer& from, const Image& to, const std::vector<VkBufferImageCopy>& regions) const {
    const InLayout target(*this, to, as_target, everything_of(to));
    vkCmdCopyBufferToImage(cmd, from.handle, to.handle, as_target, count_of(regions), regions.data());
}

void Resources::copy(const Image& from, const Buffer& to, const std::vector<VkBufferImageCopy>& regions) const {
    const InLayout source(*this, from, as_source, everything_of(from));
    vkCmdCopyImageToBuffer(cmd, from.handle, as_source, to.handle, count_of(regions), regions.data());
}

void Resources::copy(const Image& from, const Image& to, const VkImageCopy& region) const {
    const InLayout source(*this, from, as_source, range_of(from, region.srcSubresource));
    const InLayout target(*this, to, as_target, range_of(to, region.dstSubresource));
    vkCmdCopyImage(cmd, from.handle, as_source, to.handle, as_target, 1, &region);
}

void Resources::blit(const Image& from, const Image& to, const VkImageBlit& region, VkFilter filter) const {
    const InLayout source(*this, from, as_source, range_of(from, region.srcSubresource));
    const InLayout target(*this, to, as_target, range_of(to, region.dstSubresource));
    vkCmdBlitImage(cmd, from.handle, as_source, to.handle, as_target, 1, &region, filter);
}

void Resources::resolve(const Image& from, const Image& to, const VkImageResolve& region) const {
    const InLayout source(*this, from, as_source, range_of(from, region.srcSubresource));
    const InLayout target(*this, to, as_target, range_of(to, region.dstSubresource));
    vkCmdResolveImage(cmd, from.handle, as_source, to.handle, as_target, 1, &region);
}

VkBufferImageCopy Resources::whole(const Image& image, Part part) {
    const VkImageAspectFlags aspects = describe(image.format).aspects();
    const auto at_level = [&](uint32_t size) { return std::max(size >> part.level, 1U); };
    return {.imageSubresource = {part.aspect != 0 ? part.aspect : aspects & -aspects, part.level, part.layer, 1},
            .imageExtent = {at_level(image.size.width), at_level(image.size.height), at_level(image.size.depth)}};
}

Bytes Resources::read_bytes(const Image& image, Part part) {
    const VkBufferImageCopy region = whole(image, part);
    const FormatInfo& format = describe(image.format);
    const auto blocks = [&](uint32_t texels) { return format.compressed ? (texels + 3) / 4 : texels; };
    const auto [width, height, depth] = region.imageExtent;
    const Buffer texels =
        buffer(Bytes(blocks(width) * blocks(height) * depth * format.bytes(region.imageSubresource.aspectMask)));
    copy(image, texels, {region});
    return read<uint8_t>(texels);
}

std::string Resources::picture(const Image& image, Part part) {
    if (image.samples != VK_SAMPLE_COUNT_1_BIT) {
        const Image averaged = this->image({.format = image.format, .size = image.size});
        resolve(image, averaged, {color_layers(0, part.layer), {}, color_layers(), {}, image.size});
        return picture(averaged);
    }
    const uint32_t slice = image.size.depth > 1 ? std::exchange(part.layer, 0) : 0;
    const VkBufferImageCopy region = whole(image, part);
    const VkImageAspectFlags aspect = region.imageSubresource.aspectMask;
    const FormatInfo& format = describe(image.format);
    const uint32_t width = region.imageExtent.width, height = region.imageExtent.height, bytes = format.bytes(aspect);
    const Bytes texels = read_bytes(image, part);

    const uint8_t* texel = &texels.at(slice * width * height * bytes);
    std::string letters = all(' ');
    for (uint32_t y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < width; ++x, texel += bytes) {
            const bool as_before = x * 4 % width >= 4 && std::memcmp(texel, texel - bytes, bytes) == 0;
            if (as_before) continue;
            const char letter = letter_of(texel, format, aspect);
            char& of_cell = letters[y * 4 / height * 5 + x * 4 / width];
            of_cell = of_cell == ' ' || of_cell == letter ? letter : '?';
        }
    }
    return letters;
}

}  // namespace tessera::test
