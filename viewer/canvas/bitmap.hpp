// A glyph's texels: its coverage, or its distance field.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace tessera::canvas {

/// A distance field has this value on the outline, and more inside.
inline constexpr int field_edge = 128;
/// Its values end this many texels from the outline.
inline constexpr int field_spread = 4;

struct Bitmap {
    glm::ivec2 size{0};
    glm::ivec2 corner{0};  ///< Its top left, in texels from the pen, with y down.
    std::vector<uint8_t> texels;

    /// Beyond the edges, the nearest texel.
    [[nodiscard]] uint8_t at(glm::ivec2 place) const {
        return texels[size_t(std::clamp(place.y, 0, size.y - 1)) * size.x + std::clamp(place.x, 0, size.x - 1)];
    }
};

}  // namespace tessera::canvas
