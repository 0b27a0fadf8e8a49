// Copies, blits, resolves, fills and clears outside render passes.
#include "pipeline/executor/transfer/blit.hpp"
#include "pipeline/executor/transfer/blocks.hpp"
#include "pipeline/executor/transfer/clear.hpp"
#include "pipeline/executor/transfer/copy.hpp"
#include "pipeline/vulkan/commands/command_buffer.hpp"
#include "pipeline/vulkan/device/formats.hpp"
#include "pipeline/vulkan/objects/enums.hpp"

namespace tessera::vulkan {

namespace {

using executor::ImageRegion;

/// How many texels lie along each side of what a copy moves as one.
uint32_t block_side(const Image& image) {
    return format_info(image.memory.layout.format).compressed() ? executor::block_side : 1;
}

uint32_t blocks_in(uint32_t texels, const Image& image) { return (texels + block_side(image) - 1) / block_side(image); }

/// Refuses one that does not lie within its level. It may end in a block that the level's edge cuts.
ImageRegion region_of(const Image& image, const VkImageSubresourceLayers& part, VkOffset3D offset, VkExtent3D extent) {
    const executor::ImageLayout& layout = image.memory.layout;
    ImageRegion region{
        &image.bound_memory(),
        part.mipLevel,
        {uint32_t(offset.x), uint32_t(offset.y), layout.volume ? uint32_t(offset.z) : part.baseArrayLayer},
        {extent.width, extent.height, layout.volume ? extent.depth : part.layerCount}};
    const std::array whole{layout.width_at(region.level), layout.height_at(region.level),
                           layout.layers_at(region.level)};
    for (size_t axis = 0; axis < whole.size(); ++axis) {
        const uint64_t end = uint64_t{region.origin[axis]} + region.size[axis];
        if (region.level >= layout.levels || region.origin[axis] > whole[axis] ||
            end > (axis < 2 ? blocks_in(whole[axis], image) * block_side(image) : whole[axis])) {
            refuse(
                "a transfer reaches {} along axis {} of level {} of an image, which has {} levels and there ends at {}",
                end, axis, region.level, layout.levels, whole[axis]);
        }
        region.size[axis] = std::min(region.size[axis], whole[axis] - region.origin[axis]);
    }
    return region;
}

executor::TexelWindow window_of(const ImageRegion& region, Aspect aspect) {
    return executor::window_at(*region.image, region.level, region.origin[0], region.origin[1], region.origin[2],
                               aspect);
}

/// A copy of the region's size, with neither end set.
executor::TexelCopy copy_like(const Image& image, const ImageRegion& region, Aspect aspect) {
    return {.texel_bytes = format_info(executor::aspect_format(image.memory.layout.format, aspect)).bytes,
            .width = blocks_in(region.size[0], image),
            .height = blocks_in(region.size[1], image),
            .slices = region.size[2] * image.memory.layout.samples};
}

void add_copy(Recording& recording, executor::TexelCopy copy, const executor::TexelWindow& from,
              const executor::TexelWindow& to) {
    copy.from = from.bytes;
    copy.from_pitches = from.pitches;
    copy.to = to;
    recording.add([=](Engine& engine) { executor::copy_texels(engine.workers, copy); });
}

void finish_write(Recording& recording, const ImageRegion& region) {
    if (format_info(region.image->layout.format).compressed()) {
        recording.add([=](Engine& engine) { executor::decode_blocks(engine.workers, region); });
    }
}

void copy_with_buffer(Recording& recording, const Buffer& buffer, const Image& image, const VkBufferImageCopy& given,
                      bool to_image) {
    const ImageRegion region = region_of(image, given.imageSubresource, given.imageOffset, given.imageExtent);
    const Aspect aspect = aspect_of(given.imageSubresource.aspectMask);
    const executor::TexelCopy copy = copy_like(image, region, aspect);
    const size_t row = std::max(blocks_in(given.bufferRowLength, image), copy.width) * copy.texel_bytes;
    const size_t rows = std::max(blocks_in(given.bufferImageHeight, image), copy.height);
    const size_t length = row * (rows * (copy.slices - 1) + copy.height - 1) + copy.width * copy.texel_bytes;
    if (copy.width == 0 || copy.height == 0 || copy.slices == 0) return;
    const executor::TexelWindow in_buffer{{buffer.at(given.bufferOffset, length), length},
                                          {copy.texel_bytes, row, row * rows}};
    if (!to_image) return add_copy(recording, copy, window_of(region, aspect), in_buffer);
    add_copy(recording, copy, in_buffer, window_of(region, aspect));
    finish_write(recording, region);
}

/// Its corners may come in either order.
ImageRegion blit_region(const Image& image, const VkImageSubresourceLayers& part, const VkOffset3D (&corners)[2]) {
    const auto& [a, b] = corners;
    return region_of(image, part, {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                     {uint32_t(std::abs(a.x - b.x)), uint32_t(std::abs(a.y - b.y)), uint32_t(std::abs(a.z - b.z))});
}

void clear_ranges(Recording& recording, const Image& image, std::span<const VkImageSubresourceRange> ranges,
                  const executor::ClearValue& value) {
    for (const VkImageSubresourceRange& given : ranges) {
        recording.add([value, memory = &image.bound_memory(), range = image.subresources(given)](Engine& engine) {
            executor::clear_image(engine.executor, *memory, range, value);
        });
    }
}

void add_byte_copy(Recording& recording, const std::byte* from, std::byte* to, size_t size) {
    recording.add([=](Engine& engine) { executor::copy_bytes(engine.workers, {from, size}, {to, size}); });
}

}  // namespace

void cmd_copy_buffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count, const VkBufferCopy* copies) {
    for (const VkBufferCopy& copy : std::span(copies, count)) {
        add_byte_copy(commands->recording(), from->at(copy.srcOffset, copy.size), to->at(copy.dstOffset, copy.size),
                      copy.size);
    }
}

void cmd_update_buffer(VkCommandBuffer commands, VkBuffer to, VkDeviceSize offset, VkDeviceSize size,
                       const void* data) {
    Recording& recording = commands->recording();
    auto* const kept = recording.arena().allocate<std::byte>(size);
    std::memcpy(kept, data, size);
    add_byte_copy(recording, kept, to->at(offset, size), size);
}

void cmd_fill_buffer(VkCommandBuffer commands, VkBuffer to, VkDeviceSize offset, VkDeviceSize size, uint32_t word) {
    const std::span bytes = size == VK_WHOLE_SIZE ? to->range(offset) : std::span(to->at(offset, size), size);
    commands->recording().add([word, words = bytes.first(bytes.size() / sizeof word * sizeof word)](Engine& engine) {
        executor::fill_bytes(engine.workers, words, word);
    });
}

void cmd_copy_buffer_to_image(VkCommandBuffer commands, VkBuffer from, VkImage to, VkImageLayout, uint32_t count,
                              const VkBufferImageCopy* copies) {
    for (const VkBufferImageCopy& copy : std::span(copies, count)) {
        copy_with_buffer(commands->recording(), *from, *to, copy, true);
    }
}

void cmd_copy_image_to_buffer(VkCommandBuffer commands, VkImage from, VkImageLayout, VkBuffer to, uint32_t count,
                              const VkBufferImageCopy* copies) {
    for (const VkBufferImageCopy& copy : std::span(copies, count)) {
        copy_with_buffer(commands->recording(), *to, *from, copy, false);
    }
}

void cmd_copy_image(VkCommandBuffer commands, VkImage from, VkImageLayout, VkImage to, VkImageLayout, uint32_t count,
                    const VkImageCopy* copies) {
    for (const VkImageCopy& given : std::span(copies, count)) {
        const Aspect aspect = aspect_of(given.srcSubresource.aspectMask);
        const ImageRegion source = region_of(*from, given.srcSubresource, given.srcOffset, given.extent);
        const executor::TexelCopy copy = copy_like(*from, source, aspect);
        // The extent counts the source's texels, and a block of one image may be a texel of the other.
        const ImageRegion target =
            region_of(*to, given.dstSubresource, given.dstOffset,
                      {copy.width * block_side(*to), copy.height * block_side(*to), source.size[2]});
        add_copy(commands->recording(), copy, window_of(source, aspect), window_of(target, aspect));
        finish_write(commands->recording(), target);
    }
}

void cmd_blit_image(VkCommandBuffer commands, VkImage from, VkImageLayout, VkImage to, VkImageLayout, uint32_t count,
                    const VkImageBlit* blits, VkFilter filter) {
    for (const VkImageBlit& given : std::span(blits, count)) {
        const auto mirrors = [&](int32_t VkOffset3D::* axis) {
            return (given.srcOffsets[0].*axis > given.srcOffsets[1].*axis) !=
                   (given.dstOffsets[0].*axis > given.dstOffsets[1].*axis);
        };
        const executor::Blit blit{blit_region(*from, given.srcSubresource, given.srcOffsets),
                                  blit_region(*to, given.dstSubresource, given.dstOffsets),
                                  {mirrors(&VkOffset3D::x), mirrors(&VkOffset3D::y), mirrors(&VkOffset3D::z)},
                                  convert(filter),
                                  aspect_of(given.srcSubresource.aspectMask)};
        commands->recording().add([=](Engine& engine) { executor::blit_image(engine.executor, engine.kernels, blit); });
    }
}

void cmd_resolve_image(VkCommandBuffer commands, VkImage from, VkImageLayout, VkImage to, VkImageLayout, uint32_t count,
                       const VkImageResolve* resolves) {
    for (const VkImageResolve& given : std::span(resolves, count)) {
        const ImageRegion source = region_of(*from, given.srcSubresource, given.srcOffset, given.extent);
        const ImageRegion target = region_of(*to, given.dstSubresource, given.dstOffset, given.extent);
        commands->recording().add([=](Engine& engine) { executor::resolve_image(engine.executor, source, target); });
    }
}

void cmd_clear_color_image(VkCommandBuffer commands, VkImage image, VkImageLayout, const VkClearColorValue* color,
                           uint32_t count, const VkImageSubresourceRange* ranges) {
    clear_ranges(commands->recording(), *image, {ranges, count}, std::bit_cast<executor::ClearValue>(*color));
}

void cmd_clear_depth_stencil_image(VkCommandBuffer commands, VkImage image, VkImageLayout,
                                   const VkClearDepthStencilValue* value, uint32_t count,
                                   const VkImageSubresourceRange* ranges) {
    clear_ranges(commands->recording(), *image, {ranges, count},
                 {std::bit_cast<uint32_t>(value->depth), value->stencil});
}

}  // namespace tessera::vulkan
