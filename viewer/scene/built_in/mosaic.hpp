// Textures of small square stones in mortar.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <tessera/image.hpp>

namespace tessera::scene {

/// Rows of stones, from the top. Colours are sRGB, from 0 to 255. The image repeats from left to right.
struct Mosaic {
    uint32_t width = 0;
    uint32_t row_height = 0;  ///< In texels.
    int rows = 0;
    std::function<int(int row)> stones_in_row;
    /// `across` is the stone's middle, from 0 to 1.
    std::function<glm::vec3(int row, float across)> color_of_stone;
    glm::vec3 mortar{};
};

/// No two stones get quite the same shade.
Image lay(const Mosaic& mosaic);

}  // namespace tessera::scene
