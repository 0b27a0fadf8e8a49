#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "pipeline/executor/kernels.hpp"
#include "tests/sampling/reference.hpp"
#include "tests/support/formats.hpp"

namespace tessera::test {
namespace {

/// The share of texel `to` of `to_size` that texel `from` of `from_size` covers.
double share(int from, int from_size, int to, int to_size) {
    const double ratio = double(from_size) / to_size;
    return std::max(std::min(from + 1.0, (to + 1) * ratio) - std::max(double(from), to * ratio), 0.0) / ratio;
}

/// Makes the first slice of `level`, in two bands of rows.
void make_level(const TestImage& image, int level, Isa isa = supported_isas().back()) {
    std::vector<Surface> from;
    std::vector<float> weights;
    for (int slice = 0; slice < image.size(level - 1)[2]; ++slice) {
        from.push_back(image.surface(level - 1, slice));
        weights.push_back(float(share(slice, image.size(level - 1)[2], 0, image.size(level)[2])));
    }
    const Surface to = image.surface(level);
    const uint32_t upper = to.height / 2;
    executor::kernels_for(isa).downsample(from, weights, to, upper, to.height - upper);
    executor::kernels_for(isa).downsample(from, weights, to, 0, upper);
}

glm::dvec4 area_mean(const TestImage& image, int x, int y) {
    const auto from = image.size(0), to = image.size(1);
    glm::dvec4 mean(0);
    for (int i = 0; i < from[0] * from[1] * from[2]; ++i) {
        const int u = i % from[0], v = i / from[0] % from[1], w = i / from[0] / from[1];
        const double weight = share(u, from[0], x, to[0]) * share(v, from[1], y, to[1]) * share(w, from[2], 0, to[2]);
        if (weight > 0) mean += weight * decode_texel(image.format(), image.texel(u, v, w));
    }
    return mean;
}

/// Half of the format's step at the expected value, and a little for the arithmetic.
double tolerance(const FormatInfo& format, const glm::dvec4& expected, int c) {
    const int bits = format.channels[c].bits;
    const double half_code = 0.501 / (std::ldexp(1, bits) - 1) + 3e-7;
    switch (format.encoding) {
        case Encoding::Srgb:
            return c == 3 ? half_code
                          : 1.15 * half_code * std::max(2.4 / 1.055 * std::pow(expected[c], 1.4 / 2.4), 0.1);
        case Encoding::Snorm: return 2.02 * half_code;
        case Encoding::Float: return std::ldexp(std::abs(expected[c]), bits == 32 ? -24 : -11) + 1e-6;
        case Encoding::Ufloat: return std::ldexp(expected[c], 4 - bits) + 1e-6;
        case Encoding::SharedExponent: return std::max({expected.x, expected.y, expected.z}) / 511;
        default: return half_code;
    }
}

void check_area_means(const TestImage& image) {
    const FormatInfo& format = image.format();
    const auto [width, height, slices] = image.size(1);
    for (int i = 0; i < width * height; ++i) {
        const glm::dvec4 expected = area_mean(image, i % width, i / width);
        const glm::dvec4 actual = decode_texel(format, image.texel(i % width, i / width, 0, 1));
        for (int c = 0; c < format.channel_count; ++c) {
            REQUIRE(std::abs(actual[c] - expected[c]) <= tolerance(format, expected, c));
        }
    }
}

TEST_CASE("a level is the area mean of the one above, with the same bytes on all instruction sets") {
    constexpr std::array<std::array<uint32_t, 3>, 11> sizes{{{5, 3, 1},
                                                             {2, 1, 1},
                                                             {1, 8, 1},
                                                             {3, 1, 1},
                                                             {32, 4, 1},
                                                             {70, 6, 1},
                                                             {37, 4, 1},
                                                             {36, 5, 1},
                                                             {34, 2, 2},
                                                             {5, 4, 5},
                                                             {1, 1, 3}}};
    Random random(7);
    for (const FormatInfo& format : texel_formats) {
        if (format.depth || format.scalar_type() != ScalarType::Float || format.bytes == 12) continue;
        for (const auto& size : sizes) {
            INFO(format.name, " ", size[0], "x", size[1], "x", size[2]);
            const TestImage image({format.format, ViewDimension::D3, size[0], size[1], size[2], 2});
            image.fill_with_moderate_noise(random);
            make_level(image, 1, Isa::Portable);
            check_area_means(image);
            const std::vector portable(image.bytes().begin(), image.bytes().end());
            for (const Isa isa : supported_isas()) {
                make_level(image, 1, isa);
                REQUIRE(std::ranges::equal(image.bytes(), portable));
            }
        }
    }
}

TEST_CASE("black and white average to 188 in sRGB and to 128 in a linear format") {
    for (const auto& [format, grey] : {std::pair{Format::Rgba8UnormSrgb, 188}, {Format::Rgba8Unorm, 128}}) {
        for (const auto& [width, height] : {std::pair{2U, 1U}, {32U, 2U}}) {
            const TestImage image({.format = format, .width = width, .height = height, .levels = 2});
            for (uint32_t i = 0; i < width * height; i += 2) image.set(int(i % width), int(i / width), 0xFFFFFFFF);
            make_level(image, 1);
            CHECK(int(image.texel(0, 0, 0, 1)[0]) == grey);
            CHECK(int(image.texel(0, 0, 0, 1)[3]) == 128);
        }
    }
}

TEST_CASE("every texel of a 5x3 image counts the same in its 1x1 level") {
    for (int lit = 0; lit < 15; ++lit) {
        const TestImage image({.format = Format::R32Float, .width = 5, .height = 3, .levels = 3});
        image.set(lit % 5, lit / 5, as_bits(15));
        make_level(image, 1);
        make_level(image, 2);
        CHECK(decode_texel(image.format(), image.texel(0, 0, 0, 2)).x == doctest::Approx(1));
    }
}

TEST_CASE("every sRGB grey keeps its code through all levels") {
    const TestImage image({.format = Format::Rgba8UnormSrgb, .width = 44, .height = 6, .levels = 6});
    for (int code = 0; code < 256; ++code) {
        std::ranges::fill(image.bytes(), std::byte(code));
        for (int level = 1; level < 6; ++level) make_level(image, level);
        REQUIRE(std::ranges::count(image.bytes(), std::byte(code)) == image.bytes().size());
    }
}

}  // namespace
}  // namespace tessera::test
