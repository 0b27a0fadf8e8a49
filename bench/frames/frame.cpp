#include "bench/frames/frame.hpp"

#include <algorithm>
#include <stdexcept>

namespace tessera::bench {

namespace {

Slice first_attachment(const Pass& pass) {
    if (!pass.colors.empty()) return pass.colors.front().slice;
    if (pass.depth_stencil) return pass.depth_stencil->slice;
    throw std::invalid_argument("a pass has no attachments");
}

}  // namespace

Extent level_size(const TextureData& texture, uint32_t level) {
    const auto halved = [&](uint32_t extent) { return std::max(extent >> level, 1U); };
    const auto [width, height, slices] = texture.size;
    return {halved(width), halved(height), texture.dimension == ViewDimension::D3 ? halved(slices) : slices};
}

TextureData without_texels(const TextureData& texture) {
    return {texture.size, texture.format, texture.dimension, texture.samples,
            std::vector<Bytes>(texture.levels.size())};
}

Image image_for(const TextureData& texture, uint32_t level, Aspect aspect) {
    const Format one_aspect = aspect == Aspect::Stencil ? Format::R8Uint : Format::Depth32Float;
    const FormatInfo& info = format_info(format_info(texture.format).stencil ? one_aspect : texture.format);
    const Extent size = level_size(texture, level);
    return {size.width, size.height, info.format, Bytes(size_t{size.width} * size.height * info.bytes)};
}

bool uses_depth(const DepthStencilState& state) {
    return format_info(state.format).depth && (state.depth_write || state.depth_compare != Compare::Always);
}

Rect intersection(const Rect& a, const Rect& b) {
    const auto overlap = [](int64_t start, int64_t end_a, int64_t end_b) {
        return uint32_t(std::max<int64_t>(std::min(end_a, end_b) - start, 0));
    };
    const int32_t x = std::max(a.x, b.x);
    const int32_t y = std::max(a.y, b.y);
    return {x, y, overlap(x, int64_t{a.x} + a.width, int64_t{b.x} + b.width),
            overlap(y, int64_t{a.y} + a.height, int64_t{b.y} + b.height)};
}

Rect bounds_of(const Frame& frame, const Pass& pass) {
    const Slice slice = first_attachment(pass);
    const Extent size = level_size(frame.textures.at(slice.texture), slice.level);
    return {.width = size.width, .height = size.height};
}

Viewport viewport_of(const Draw& draw, const Rect& bounds) {
    return draw.viewport.value_or(Viewport{.width = float(bounds.width), .height = float(bounds.height)});
}

}  // namespace tessera::bench
