// Small cases whose answers can be worked out on paper.
#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "tests/sampling/test_image.hpp"

namespace tessera::test {
namespace {

/// A 256x256 image whose texels all hold value(x, y, level).
TestImage float_image(auto value) {
    const TestImage image({.format = Format::R32Float, .width = 256, .height = 256, .levels = 9});
    for (int level = 0; level < 9; ++level) {
        const int size = 256 >> level;
        for (int i = 0; i < size * size; ++i) {
            image.set(i % size, i / size, as_bits(float(value(i % size, i / size, level))), 0, level);
        }
    }
    return image;
}

TestImage level_numbers() {
    return float_image([](int, int, int level) { return level; });
}

/// Quads whose pixels are `across` and `down` texels of a 256x256 image apart.
Call quads(double across, double down) {
    return {.sampler = trilinear,
            .op = SampleOp::Implicit,
            .coords = {float_lanes([&](int lane) { return (16.5 + (lane & 1) * across) / 256; }),
                       float_lanes([&](int lane) { return (16.5 + ((lane >> 1) & 1) * down) / 256; })}};
}

float red(const TestImage& image, const Call& call, int lane = 0) { return as_float(run(image, call)[lane][0]); }

TEST_CASE("a query gives the level that is read, and the level before clamping") {
    const TestImage image = level_numbers();
    for (const double texels : {0.25, 1.0, 3.0, 16.0, 100.0, 1024.0}) {
        for (const Filter between : {Filter::Nearest, Filter::Linear}) {
            Call call = quads(texels, texels / 2);
            call.sampler.mipmap_filter = between;
            call.sampler.lod_bias = 0.25F, call.sampler.lod_max = 6;
            const float level = red(image, call);
            call.op = SampleOp::Lod;
            const auto answer = run(image, call)[0];
            CHECK(as_float(answer[0]) == level);
            CHECK(std::abs(as_float(answer[1]) - (std::log2(texels) + 0.25)) < 0.005);
            CHECK((answer[2] | answer[3]) == 0);
        }
    }
}

TEST_CASE("minifying by a power of two gives exactly that level") {
    const TestImage image = level_numbers();
    for (int level = 0; level < 9; ++level) {
        CHECK(red(image, quads(1 << level, 1 << level)) == level);
        CHECK(red(image, quads(0, 1 << level)) == level);
    }
}

TEST_CASE("constant coordinates give the minimum level") {
    const TestImage image = level_numbers();
    Call call = quads(0, 0);
    CHECK(red(image, call) == 0);
    call.lod = all_lanes_at(100);
    CHECK(red(image, call) == 0);
    call.sampler.lod_min = 1.5F;
    CHECK(red(image, call) == 1.5F);
}

TEST_CASE("the level rises steadily with distance, within 0.006 of the logarithm") {
    const TestImage image = level_numbers();
    float before = 0;
    for (int step = 0; step < 1600; ++step) {
        const double exact = step / 200.0;
        const float level = red(image, quads(std::exp2(exact), 1));
        REQUIRE(std::abs(level - exact) < 0.006);
        REQUIRE(level >= before);
        before = level;
    }
}

TEST_CASE("each quad has its own level") {
    Call call = quads(0, 0);
    call.coords[0] = float_lanes([](int lane) { return ((lane & 1) << (lane / 4)) / 256.0; });
    for (int quad = 0; quad < 4; ++quad) CHECK(red(level_numbers(), call, 4 * quad + 3) == quad);
}

TEST_CASE("halfway between levels, the nearest is the larger one") {
    CHECK(red(level_numbers(), {.lod = all_lanes_at(1.5F)}) == 1);
    CHECK(red(level_numbers(), {.lod = all_lanes_at(1.51F)}) == 2);
}

TEST_CASE("anisotropy takes the level from the pixel's shorter side, up to the limit") {
    const TestImage image = level_numbers();
    for (const auto& [anisotropy, level] : {std::pair{1U, 6}, {2U, 5}, {4U, 4}, {16U, 2}, {64U, 2}}) {
        Call call = quads(2, 64);
        call.sampler.max_anisotropy = anisotropy;
        CHECK(red(image, call) == level);
    }
}

TEST_CASE("anisotropy averages along the longer side and keeps the other sharp") {
    // Level 0 has one lit column in eight; the others hold its mean.
    const TestImage columns = float_image([](int x, int, int level) { return level > 0 ? 1 : (x % 8 == 0 ? 8 : 0); });
    for (const SampleOp op : {SampleOp::Implicit, SampleOp::Gradient}) {
        const auto filtered = [&](float across, float down) {
            Call call = quads(across, down);
            call.op = op, call.sampler.max_anisotropy = 16;
            call.ddx[0] = all_lanes_at(across / 256), call.ddy[1] = all_lanes_at(down / 256);
            return red(columns, call);
        };
        CHECK(filtered(1, 8) == 8);
        CHECK(filtered(8, 1) == doctest::Approx(1));
        CHECK(filtered(16, 1) == doctest::Approx(1));
        CHECK(filtered(0.01F, 0.5F) == 8);
    }
}

TEST_CASE("sRGB is decoded before filtering") {
    for (const Format format : {Format::Rgba8UnormSrgb, Format::Bgra8UnormSrgb}) {
        const TestImage image({.format = format, .width = 2});
        image.set(1, 0, 0xFFFFFFFF);
        CHECK(red(image, {.sampler = trilinear, .coords = {all_lanes_at(0.5F)}}) == 0.5F);
    }
}

TEST_CASE("sRGB codes decode to within 0.05 of a code, and exactly at both ends") {
    const TestImage image({.format = Format::Rgba8UnormSrgb});
    for (uint32_t code = 0; code < 256; ++code) {
        image.set(0, 0, code);
        const double light = red(image, {});
        const double encoded = light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
        REQUIRE(std::abs(encoded * 255 - code) < 0.05);
        if (code % 255 == 0) CHECK(light * 255 == code);
    }
}

TEST_CASE("depths are compared before filtering") {
    const TestImage image({.format = Format::Depth32Float, .width = 2});
    image.set(0, 0, as_bits(0.25F));
    image.set(1, 0, as_bits(0.75F));
    Call call{.sampler = trilinear, .coords = {all_lanes_at(0.375F)}, .reference = all_lanes_at(0.75F)};
    // The second texel weighs a quarter, and equals the reference.
    const std::array expected{0.0F, 0.0F, 0.25F, 0.25F, 0.75F, 0.75F, 1.0F, 1.0F};
    for (size_t compare = 0; compare < expected.size(); ++compare) {
        call.sampler.compare = Compare(compare);
        CHECK(red(image, call) == expected[compare]);
    }
}

TEST_CASE("a cube's edges mix two faces, and its corners three") {
    const TestImage cube(
        {.format = Format::R32Float, .dimension = ViewDimension::Cube, .width = 4, .height = 4, .slices = 6});
    for (int i = 0; i < 6 * 16; ++i) cube.set(i % 4, i / 4 % 4, as_bits(float(1 << (i / 16))), i / 16);
    for (int i = 0; i < 27; ++i) {
        const std::array direction{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        Call call{.sampler = trilinear};
        int sum = 0, touched = 0;
        for (int axis = 0; axis < 3; ++axis) {
            call.coords[axis] = all_lanes_at(float(direction[axis]));
            if (direction[axis] != 0) sum += (direction[axis] < 0 ? 2 : 1) << (2 * axis), ++touched;
        }
        if (touched > 0) CHECK(red(cube, call) == doctest::Approx(double(sum) / touched));
    }
}

TEST_CASE("an infinite texel filters to infinity, not NaN") {
    const TestImage image({.format = Format::Depth32Float, .width = 2});
    image.set(0, 0, as_bits(std::numeric_limits<float>::infinity()));
    CHECK(std::isinf(red(image, {.sampler = trilinear, .coords = {all_lanes_at(0.5F)}})));
}

}  // namespace
}  // namespace tessera::test
