#include "tests/differential/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tests/support/texels.hpp"

namespace tessera::test {

namespace {

bool agree(const Image& a, const Image& b, int x, int y) {
    const FormatInfo& format = format_info(a.format);
    if (format.scalar_type() != ScalarType::Float) return codes(a, x, y) == codes(b, x, y);
    const glm::dvec4 steps = glm::dvec4(codes(a, x, y)) - glm::dvec4(codes(b, x, y));
    const glm::dvec4 first = texel(a, x, y);
    const glm::dvec4 second = texel(b, x, y);
    const double level = format.depth ? 1.0 / 1024 : (format.encoding == Encoding::Snorm ? 2.0 : 1.0) / 255;
    for (int c = 0; c < format.channel_count; ++c) {
        const double levels = format.encoding == Encoding::Srgb
                                  ? steps[c]
                                  : (first[c] - second[c]) / (level * std::max(1.0, std::abs(first[c])));
        const bool close = std::abs(levels) <= allowed_levels + 1e-9 || std::abs(steps[c]) <= 1;
        if (!close) return false;
    }
    return true;
}

}  // namespace

std::vector<uint32_t> differing_pixels(const Image& a, const Image& b) {
    const size_t bytes = format_info(a.format).bytes;
    std::vector<uint32_t> pixels;
    for (uint32_t i = 0; i < a.width * a.height; ++i) {
        if (std::memcmp(&a.bytes[i * bytes], &b.bytes[i * bytes], bytes) == 0) continue;
        if (!agree(a, b, int(i % a.width), int(i / a.width))) pixels.push_back(i);
    }
    return pixels;
}

Image viewable(const Image& image) {
    const bool integers = format_info(image.format).scalar_type() != ScalarType::Float;
    Image result{image.width, image.height};
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        const glm::dvec4 value = texel(image, int(i % image.width), int(i / image.width));
        for (int c = 0; c < 3; ++c) {
            result.bytes.push_back(integers ? uint8_t(int64_t(value[c]) * 37)
                                            : uint8_t(std::lround(std::clamp(value[c], 0.0, 1.0) * 255)));
        }
        result.bytes.push_back(255);
    }
    return result;
}

}  // namespace tessera::test
