#include "pipeline/executor/transfer/image_memory.hpp"

#include <tessera/core/limits.hpp>

namespace tessera::executor {

uint64_t ImageLayout::start_of(uint32_t level, uint32_t layer) const {
    uint64_t start = slice_pitch_at(level) * layer;
    for (uint32_t earlier = 0; earlier < level; ++earlier) start += slice_pitch_at(earlier) * layers_at(earlier);
    return start * samples;
}

Surface ImageMemory::surface(uint32_t level, uint32_t layer, Format format) const {
    if (level >= layout.levels || layer >= layout.layers_at(level)) return {};
    const size_t texel = format_info(layout.format).bytes;
    return {.pixels = bytes.data() + layout.start_of(level, layer) * texel,
            .format = format,
            .width = layout.width_at(level),
            .height = layout.height_at(level),
            .row_pitch = layout.row_pitch_at(level) * texel,
            .sample_pitch = layout.slice_pitch_at(level) * texel,
            .layer_pitch = layout.slice_pitch_at(level) * texel * layout.samples};
}

SampledImage ImageMemory::sampled(const Subresources& range, Format format, ViewDimension dimension,
                                  const Kernels& kernels, const Swizzle& swizzle) const {
    const uint32_t level = std::min(range.first_level, layout.levels - 1);
    const uint32_t layer = layout.volume ? 0 : std::min(range.first_layer, layout.layers - 1);
    const uint32_t layers =
        layout.volume ? layout.layers_at(level) : std::clamp(range.layers, 1U, layout.layers - layer);
    const uint64_t start = layout.start_of(level, layer);

    SampledImage image;
    image.texels = bytes.data() + start * format_info(layout.format).bytes;
    image.format = format;
    image.aspect = range.aspect;
    image.dimension = dimension;
    image.width = layout.width_at(level);
    image.height = layout.height_at(level);
    image.slices = layers * layout.samples;
    image.row_pitch = layout.row_pitch_at(level);
    image.levels = std::clamp(range.levels, 1U, std::min(layout.levels - level, limits::mip_levels));
    image.samples = layout.samples;
    image.swizzle = swizzle;
    for (uint32_t i = 0; i < image.levels; ++i)
        image.level_start.lane[i] = uint32_t(layout.start_of(level + i, layer) - start);
    kernels.prepare_sampling(image);
    return image;
}

}  // namespace tessera::executor
