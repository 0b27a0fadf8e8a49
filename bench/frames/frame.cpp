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

Rect bounds_of(const Frame& frame, const Pass& pass) {
    const Slice slice = first_attachment(pass);
    const Extent size = level_size(frame.textures.at(slice.texture), slice.level);
    return {.width = size.width, .height = size.height};
}

Viewport viewport_of(const Draw& draw, const Rect& bounds) {
    return draw.viewport.value_or(Viewport{.width = float(bounds.width), .height = float(bounds.height)});
}

}  // namespace tessera::bench
