// How a pass's tiles begin and end.
#pragma once

#include <array>
#include <cstdint>

#include "rasterizer/surface.hpp"

namespace tessera::raster {

struct Attachment {
    Surface surface{};  ///< Its format is Undefined if the pass has no such attachment.
    bool load = false;  ///< Otherwise the tile starts from `clear`.
    bool store = false;
    /// The bits of four floats, or of four integers for an integer format. Depth and stencil use the first.
    std::array<uint32_t, 4> clear{};
    /// If it has pixels, they get the mean of each pixel's samples, or the first sample for an integer format.
    Surface resolve{};

    [[nodiscard]] bool present() const { return surface.format != Format::Undefined; }
};

}  // namespace tessera::raster
