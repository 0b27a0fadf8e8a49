#include "scene/built_in/mosaic.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace tessera::scene {
namespace {

/// From -1 to 1, and the same for the same arguments.
float jitter(int row, int stone, int purpose) {
    uint32_t bits = uint32_t(row) * 0x9E3779B1U + uint32_t(stone) * 0x85EBCA6BU + uint32_t(purpose) * 0xC2B2AE35U;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39U;
    return float(bits >> 8) * 0x1p-23F - 1;
}

struct Stone {
    glm::vec3 color;
    glm::vec2 half_size;  ///< Its cell's is 0.5.
};

std::vector<Stone> cut_stones(const Mosaic& mosaic, int row) {
    std::vector<Stone> stones(mosaic.stones_in_row(row));
    for (int i = 0; i < int(stones.size()); ++i) {
        const glm::vec3 color = mosaic.color_of_stone(row, (float(i) + 0.5F) / float(stones.size()));
        const glm::vec3 shade(1 + 0.07F * jitter(row, i, 0));
        stones[i] = {color * (shade + glm::vec3(0, 0.025F * jitter(row, i, 1), 0)),
                     0.455F + 0.015F * glm::vec2(jitter(row, i, 2), jitter(row, i, 3))};
    }
    return stones;
}

/// How much of the stone, a square with round corners, shows at `offset` from its middle.
float coverage(const Stone& stone, const glm::vec2& offset, float texels_per_stone) {
    constexpr float corner = 0.14F;
    const float beyond = glm::length(glm::max(glm::abs(offset) - stone.half_size + corner, 0.0F)) - corner;
    return std::clamp(0.5F - beyond * texels_per_stone, 0.0F, 1.0F);
}

}  // namespace

Image lay(const Mosaic& mosaic) {
    Image image{mosaic.width, mosaic.row_height * uint32_t(mosaic.rows), Format::Rgba8UnormSrgb};
    image.bytes.resize(size_t{4} * image.width * image.height, 255);
    uint8_t* texel = image.bytes.data();
    for (int row = 0; row < mosaic.rows; ++row) {
        const std::vector<Stone> stones = cut_stones(mosaic, row);
        for (uint32_t y = 0; y < mosaic.row_height; ++y) {
            for (uint32_t x = 0; x < mosaic.width; ++x, texel += 4) {
                const glm::vec2 at((float(x) + 0.5F) * float(stones.size()) / float(mosaic.width),
                                   (float(y) + 0.5F) / float(mosaic.row_height));
                const auto index = size_t(at.x);
                const float shown = coverage(stones[index], at - glm::vec2(index, 0) - 0.5F, float(mosaic.row_height));
                const glm::vec3 color = glm::min(glm::mix(mosaic.mortar, stones[index].color, shown) + 0.5F, 255.0F);
                for (int c = 0; c < 3; ++c) texel[c] = uint8_t(color[c]);
            }
        }
    }
    return image;
}

}  // namespace tessera::scene
