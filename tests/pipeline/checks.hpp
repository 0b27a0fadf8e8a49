// doctest, and the checks that the pipeline's tests share.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "tests/pipeline/configurations.hpp"
#include "tests/pipeline/model/model.hpp"
#include "tests/pipeline/shapes.hpp"

/// Passes if `report`, a string that says what is wrong, is empty, and shows it otherwise.
#define CHECK_CLEAN(report) CHECK(std::string(report) == std::string())

namespace tessera::test {

/// How many pixels satisfy test(x, y).
inline int count_pixels(const Image& image, const std::function<bool(int, int)>& test) {
    int count = 0;
    for (int i = 0; i < int(image.width * image.height); ++i) {
        count += test(i % int(image.width), i / int(image.width)) ? 1 : 0;
    }
    return count;
}

inline int count_color(const Image& image, const glm::dvec4& color, double tolerance = 0) {
    return count_pixels(image, [&](int x, int y) { return near(texel(image, x, y), color, tolerance); });
}

/// Adds up the red of everything that `draw` covers, in each sample.
inline Frame summing(Draw draw, uint32_t width, uint32_t height, uint32_t samples = 1) {
    draw.fragment = shaders::flat_color();
    draw.blend = additive_blending;
    return {.width = width, .height = height, .formats = {Format::R32Float}, .samples = samples, .draws = {draw}};
}

/// How many samples `draw`, which is white, covers other than exactly once.
inline int not_covered_once(const Draw& draw, uint32_t width, uint32_t height, uint32_t samples = 1) {
    const Image sums = render(summing(draw, width, height, samples)).color_samples();
    return count_pixels(sums, [&](int x, int y) { return texel(sums, x, y).r != 1; });
}

}  // namespace tessera::test
