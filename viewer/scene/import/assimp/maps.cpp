#include "scene/import/assimp/maps.hpp"

#include <algorithm>
#include <tessera/error.hpp>

#include "scene/import/images.hpp"

namespace tessera::scene::assimp {
namespace {

/// How many pixels have each value in one channel.
struct Histogram {
    std::array<size_t, 256> counts{};

    Histogram(const Image& image, size_t channel) {
        for (size_t i = channel; i < image.bytes.size(); i += 4) ++counts[image.bytes[i]];
    }
    [[nodiscard]] size_t within(size_t least, size_t most) const {
        size_t count = 0;
        for (size_t value = least; value <= most; ++value) count += counts[value];
        return count;
    }
};

/// Heights are grey, and normals are mostly blue. A few thousand pixels tell.
bool holds_normals(const Image& image) {
    const size_t pixels = image.bytes.size() / 4;
    size_t seen = 0;
    size_t blue = 0;
    for (size_t i = 0; i < pixels; i += pixels / 4099 + 1, ++seen) {
        const uint8_t* pixel = &image.bytes[4 * i];
        blue += pixel[2] > std::min(pixel[0], pixel[1]) + 32;
    }
    return 8 * blue > seen;
}

/// No format says how high white is. A 200th of the image's width shows mortar and grain without looking like rock.
Image normals_of_heights(const Image& heights) {
    const size_t width = heights.width;
    const size_t height = heights.height;
    const float slope_per_level = float(width) / 200 / 255 / 2;
    const auto at = [&](size_t x, size_t y) { return float(heights.bytes[4 * (y * width + x)]); };
    const auto before = [](size_t i, size_t size) { return (i == 0 ? size : i) - 1; };
    const auto after = [](size_t i, size_t size) { return i + 1 == size ? 0 : i + 1; };
    Image normals = heights;
    for (size_t y = 0; y < height; ++y) {
        for (size_t x = 0; x < width; ++x) {
            const float rightwards = at(after(x, width), y) - at(before(x, width), y);
            const float upwards = at(x, before(y, height)) - at(x, after(y, height));
            const glm::vec3 normal = glm::normalize(glm::vec3(glm::vec2(rightwards, upwards) * -slope_per_level, 1));
            for (int i = 0; i < 3; ++i) {
                normals.bytes[4 * (y * width + x) + size_t(i)] = uint8_t(normal[i] * 127 + 128.5F);
            }
        }
    }
    return normals;
}

void invert_red(Image& image) {
    for (size_t i = 0; i < image.bytes.size(); i += 4) image.bytes[i] = uint8_t(255 - image.bytes[i]);
}

/// A cut-out, such as a leaf, is partly clear only along its edges. A mask draws it right in any order.
AlphaMode coverage_of(const Histogram& opacity) {
    if (opacity.within(0, 250) == 0) return AlphaMode::Opaque;
    const size_t partial = opacity.within(16, 239);
    return opacity.within(0, 15) > partial && opacity.within(240, 255) > partial ? AlphaMode::Mask : AlphaMode::Blend;
}

MapReading read_opacity(Image image, bool inverted) {
    if (const AlphaMode by_alpha = coverage_of({image, 3}); by_alpha != AlphaMode::Opaque) {
        return {.channel = 3, .coverage = by_alpha};
    }
    if (inverted) invert_red(image);
    MapReading reading{.coverage = coverage_of({image, 0})};
    if (inverted) reading.converted = std::move(image);
    return reading;
}

}  // namespace

MapReading read_map(const ModelImage& image, MapRole role) {
    Image pixels;
    try {
        pixels = decode_image(std::get<std::vector<uint8_t>>(image.content));
    } catch (const Error&) {
        return {.coverage = AlphaMode::Mask};
    }
    if (role == MapRole::Bump) return holds_normals(pixels) ? MapReading{} : MapReading{normals_of_heights(pixels)};
    if (role != MapRole::Glossiness) return read_opacity(std::move(pixels), role == MapRole::Transparency);
    invert_red(pixels);
    return {std::move(pixels)};
}

}  // namespace tessera::scene::assimp
