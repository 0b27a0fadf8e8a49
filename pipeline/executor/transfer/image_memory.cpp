#include "pipeline/executor/transfer/image_memory.hpp"

#include <tessera/core/limits.hpp>

namespace tessera::executor {

namespace {

/// In bytes from the start of a compressed image.
uint64_t start_of_blocks(const ImageLayout& layout, uint32_t level, uint32_t layer) {
    const auto blocks_at = [&](uint32_t at) {
        return uint64_t{blocks_in(layout.width_at(at))} * blocks_in(layout.height_at(at));
    };
    uint64_t start = blocks_at(level) * layer;
    for (uint32_t earlier = 0; earlier < level; ++earlier) start += blocks_at(earlier) * layout.layers_at(earlier);
    return start * format_info(layout.format).bytes;
}

uint64_t start_of_copy(const ImageLayout& layout) {
    constexpr uint64_t cache_line = 64;
    return (start_of_blocks(layout, layout.levels, 0) + cache_line - 1) / cache_line * cache_line;
}

Surface block_surface(const ImageMemory& image, uint32_t level, uint32_t layer, Format format) {
    const uint32_t width = blocks_in(image.layout.width_at(level)), height = blocks_in(image.layout.height_at(level));
    const size_t row_pitch = size_t{width} * format_info(image.layout.format).bytes;
    return {.pixels = image.bytes.data() + start_of_blocks(image.layout, level, layer),
            .format = format,
            .width = width,
            .height = height,
            .row_pitch = row_pitch,
            .sample_pitch = row_pitch * height,
            .layer_pitch = row_pitch * height};
}

}  // namespace

uint64_t ImageLayout::byte_count() const {
    const FormatInfo& info = format_info(format);
    if (!info.compressed()) return texel_count() * info.bytes;
    return start_of_copy(*this) + texel_count() * format_info(info.decoded).bytes;
}

uint64_t ImageLayout::start_of(uint32_t level, uint32_t layer) const {
    uint64_t start = slice_pitch_at(level) * layer;
    for (uint32_t earlier = 0; earlier < level; ++earlier) start += slice_pitch_at(earlier) * layers_at(earlier);
    return start * samples;
}

Surface ImageMemory::surface(uint32_t level, uint32_t layer, Format format) const {
    if (level >= layout.levels || layer >= layout.layers_at(level)) return {};
    if (format_info(layout.format).compressed()) return block_surface(*this, level, layer, format);
    const size_t texel = format_info(layout.format).bytes;
    return {.pixels = bytes.data() + layout.start_of(level, layer) * texel,
            .format = format,
            .width = layout.width_at(level),
            .height = layout.height_at(level),
            .row_pitch = layout.row_pitch_at(level) * texel,
            .sample_pitch = layout.slice_pitch_at(level) * texel,
            .layer_pitch = layout.slice_pitch_at(level) * texel * layout.samples};
}

ImageMemory ImageMemory::decoded() const {
    if (!format_info(layout.format).compressed()) return *this;
    ImageMemory copy{layout, bytes.subspan(std::min<size_t>(start_of_copy(layout), bytes.size()))};
    copy.layout.format = format_info(layout.format).decoded;
    return copy;
}

SampledImage ImageMemory::sampled(const Subresources& range, Format format, ViewDimension dimension,
                                  const Kernels& kernels, const Swizzle& swizzle) const {
    const uint32_t level = std::min(range.first_level, layout.levels - 1);
    const uint32_t layer = layout.volume ? 0 : std::min(range.first_layer, layout.layers - 1);
    const uint32_t layers =
        layout.volume ? layout.layers_at(level) : std::clamp(range.layers, 1U, layout.layers - layer);
    const uint64_t start = layout.start_of(level, layer);

    SampledImage image;
    const ImageMemory texels = decoded();
    image.texels = texels.bytes.data() + start * format_info(texels.layout.format).bytes;
    image.format = format_info(format).compressed() ? format_info(format).decoded : format;
    image.aspect = range.aspect;
    image.dimension = dimension;
    image.width = layout.width_at(level);
    image.height = layout.height_at(level);
    image.slices = layers * layout.samples;
    image.row_pitch = layout.row_pitch_at(level);
    image.levels = std::clamp(range.levels, 1U, std::min(layout.levels - level, limits::mip_levels));
    image.samples = layout.samples;
    image.swizzle = swizzle;
    for (uint32_t i = 0; i < image.levels; ++i) {
        image.level_start.lane[i] = uint32_t(layout.start_of(level + i, layer) - start);
    }
    kernels.prepare_sampling(image);
    return image;
}

bool ImageRegion::has_texels() const {
    const ImageLayout& layout = image->layout;
    const std::array whole{layout.width_at(level), layout.height_at(level), layout.layers_at(level)};
    const auto fits = [&](size_t axis) { return size[axis] > 0 && uint64_t{origin[axis]} + size[axis] <= whole[axis]; };
    return level < layout.levels && fits(0) && fits(1) && fits(2);
}

}  // namespace tessera::executor
