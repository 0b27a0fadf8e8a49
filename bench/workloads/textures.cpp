#include "bench/workloads/textures.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace tessera::bench {

namespace {

constexpr size_t channels = 4;

/// A square of values in 0..1 that tiles. As in photographs, a frequency's amplitude falls as its 1.3th power.
class Noise {
public:
    Noise(Random& random, uint32_t size) {
        while (size_ < size) add_octave(random);
        normalize();
    }

    float operator[](glm::uvec2 at) const { return values_[(at.y & (size_ - 1)) * size_ + (at.x & (size_ - 1))]; }

private:
    /// Doubles the size, and adds detail at the new texels' scale.
    void add_octave(Random& random) {
        const uint32_t size = 2 * size_;
        const float cycles = float(size) / 3;
        const float amplitude = cycles / std::pow(cycles + 2, 1.3F);
        std::vector<float> finer(size_t{size} * size);
        for (uint32_t y = 0; y < size; ++y) {
            for (uint32_t x = 0; x < size; ++x) {
                finer[y * size + x] = magnified({x, y}) + random.between(-amplitude, amplitude);
            }
        }
        values_ = std::move(finer);
        size_ = size;
    }

    [[nodiscard]] float magnified(glm::uvec2 at) const {
        const glm::uvec2 near = at / 2U;
        const glm::uvec2 far = near + 2U * (at & 1U) - 1U;
        const Noise& self = *this;
        return (9 * self[near] + 3 * self[{far.x, near.y}] + 3 * self[{near.x, far.y}] + self[far]) / 16;
    }

    /// To a mean of 0.5 and a standard deviation of 0.2.
    void normalize() {
        double sum = 0;
        double squares = 0;
        for (const double value : values_) {
            sum += value;
            squares += value * value;
        }
        const double mean = sum / double(values_.size());
        const double scale = 0.2 / std::sqrt(squares / double(values_.size()) - mean * mean);
        for (float& value : values_) value = std::clamp(float(0.5 + (value - mean) * scale), 0.0F, 1.0F);
    }

    uint32_t size_ = 1;
    std::vector<float> values_{0};
};

class ColorNoise {
public:
    ColorNoise(Random& random, uint32_t size) : red_(random, size), green_(random, size), blue_(random, size) {}

    glm::vec3 operator[](glm::uvec2 at) const { return {red_[at], green_[at], blue_[at]}; }

private:
    Noise red_;
    Noise green_;
    Noise blue_;
};

/// Appends a square whose texel at (x, y) is color({x, y}).
void paint(Bytes& texels, uint32_t size, auto color) {
    size_t next = texels.size();
    texels.resize(next + channels * size * size);
    for (uint32_t y = 0; y < size; ++y) {
        for (uint32_t x = 0; x < size; ++x) {
            const glm::vec4 scaled = glm::clamp(color(glm::uvec2(x, y)), 0.0F, 1.0F) * 255.0F + 0.5F;
            for (const float channel : {scaled.r, scaled.g, scaled.b, scaled.a}) texels[next++] = uint8_t(channel);
        }
    }
}

/// Averages each 2x2 block of squares that are `size` wide.
Bytes halve(const Bytes& texels, uint32_t size) {
    const size_t pitch = channels * size;
    Bytes half(texels.size() / 4);
    size_t next = 0;
    for (size_t row = 0; row < texels.size(); row += 2 * pitch) {
        for (size_t block = row; block < row + pitch; block += 2 * channels) {
            for (size_t i = block; i < block + channels; ++i) {
                const int sum = texels[i] + texels[i + channels] + texels[i + pitch] + texels[i + pitch + channels];
                half[next++] = uint8_t((sum + 2) / 4);
            }
        }
    }
    return half;
}

TextureData with_mipmaps(Bytes texels, uint32_t size, ViewDimension dimension = ViewDimension::D2) {
    TextureData texture{.size = {size, size, uint32_t(texels.size() / (channels * size * size))},
                        .dimension = dimension};
    texture.levels.front() = std::move(texels);
    for (; size > 1; size /= 2) texture.levels.push_back(halve(texture.levels.back(), size));
    return texture;
}

TextureData painted(uint32_t size, auto color) {
    Bytes texels;
    paint(texels, size, color);
    return with_mipmaps(std::move(texels), size);
}

/// 0 in the middle of the square, and 1 in the middle of each side.
float radius(glm::uvec2 at, uint32_t size) { return length(2.0F * glm::vec2(at) / float(size - 1) - 1.0F); }

}  // namespace

TextureData stone(Random& random, uint32_t size) {
    const glm::vec3 color = random.color(0.45F, 1);
    const Noise mottle(random, size);
    const glm::uvec2 brick(size / 4, size / 8);
    return painted(size, [&](glm::uvec2 at) {
        const uint32_t stagger = at.y / brick.y * brick.x / 2;
        const glm::vec2 within = glm::vec2((at + glm::uvec2(stagger, 0)) % brick) / glm::vec2(brick);
        const bool mortar = within.x <= 0.04F || within.y <= 0.08F;
        return glm::vec4(color * (0.35F + 0.75F * mottle[at]) * (mortar ? 0.45F : 1), 1);
    });
}

TextureData stone_layers(Random& random, uint32_t size, uint32_t layers) {
    Bytes texels;
    for (uint32_t layer = 0; layer < layers; ++layer) {
        std::ranges::copy(stone(random, size).levels.front(), std::back_inserter(texels));
    }
    return with_mipmaps(std::move(texels), size, ViewDimension::D2Array);
}

TextureData bumps(Random& random, uint32_t size) {
    const Noise height(random, size);
    return painted(size, [&](glm::uvec2 at) {
        const glm::vec2 slope = glm::vec2(height[{at.x - 1, at.y}], height[{at.x, at.y - 1}]) - height[at];
        return glm::vec4(normalize(glm::vec3(6.0F * slope, 1)) * 0.5F + 0.5F, 1);
    });
}

TextureData clouds(Random& random, uint32_t size, ViewDimension dimension) {
    Bytes texels;
    for (int face = 0; face < (dimension == ViewDimension::Cube ? 6 : 1); ++face) {
        const ColorNoise color(random, size);
        paint(texels, size, [&](glm::uvec2 at) { return glm::vec4(color[at], 1); });
    }
    return with_mipmaps(std::move(texels), size, dimension);
}

TextureData leaves(Random& random, uint32_t size) {
    const Noise shade(random, size);
    const Noise outline(random, size);
    return painted(size, [&](glm::uvec2 at) {
        const float inside = outline[at] - 0.2F - 0.45F * radius(at, size);
        return glm::vec4(glm::vec3(0.3F, 0.7F, 0.2F) * (0.5F + shade[at]), 20 * inside);
    });
}

TextureData puff(Random& random, uint32_t size) {
    const ColorNoise color(random, size);
    return painted(size, [&](glm::uvec2 at) { return glm::vec4(0.7F + 0.3F * color[at], 1 - radius(at, size)); });
}

TextureData glyph_distances(Random& random, uint32_t size) {
    const Noise wobble(random, size);
    const uint32_t cell = size / atlas_cells;
    TextureData atlas{.size = {size, size}};
    paint(atlas.levels.front(), size, [&](glm::uvec2 at) {
        return glm::vec4(glm::vec3(0.45F + 0.5F * wobble[at] - std::abs(radius(at % cell, cell) - 0.55F)), 1);
    });
    return atlas;
}

TextureData bitmap_font(Random& random) {
    constexpr uint32_t size = atlas_cells * small_cell_size;
    TextureData atlas{.size = {size, size}};
    paint(atlas.levels.front(), size, [&](glm::uvec2 at) {
        const glm::uvec2 within = at % small_cell_size;
        const bool in_letter = within.x >= 1 && within.x <= 5 && within.y >= 3 && within.y <= 10;
        return glm::vec4(1, 1, 1, at == within ? 1 : (in_letter ? random.between(-1.2F, 1.4F) : 0));
    });
    return atlas;
}

}  // namespace tessera::bench
