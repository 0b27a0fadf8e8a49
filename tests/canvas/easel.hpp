// Small pictures of white ink on black, in which a pixel's value is its coverage.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "canvas/canvas.hpp"
#include "tests/support/random.hpp"

namespace tessera::canvas {

inline constexpr Color white = rgb(0xFFFFFF), black = rgb(0x000000);
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline const Device& shared_device() {
    static const Device device;
    return device;
}

inline const Font& dejavu() {
    static const Font font = Font::system("DejaVu Sans");
    return font;
}

inline Image painted(const Canvas::Paint& paint, Extent size = {64, 64}) {
    static Canvas canvas(shared_device());
    return canvas.picture(size, black, paint);
}

inline Image picture_of(const auto& shape, const Camera& camera = {}, Extent size = {64, 64}) {
    const auto paint = [&](Painter& painter) {
        painter.set_camera(camera);
        painter.draw(shape);
    };
    return painted(paint, size);
}

inline Color color_at(const Image& image, int x, int y) {
    const uint8_t* const pixel = &image.bytes.at(4 * (size_t(y) * image.width + x));
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}
inline double coverage_at(const Image& image, int x, int y) { return color_at(image, x, y).r / 255.0; }

/// In square pixels.
inline double ink_in(const Image& image) {
    double sum = 0;
    for (size_t i = 0; i < image.bytes.size(); i += 4) sum += image.bytes[i];
    return sum / 255;
}

/// The largest difference from `expected(pixel's centre)`.
inline double worst_error(const Image& image, const std::function<double(Point)>& expected) {
    double worst = 0;
    for (int y = 0; y < int(image.height); ++y) {
        for (int x = 0; x < int(image.width); ++x) {
            worst = std::max(worst, std::abs(coverage_at(image, x, y) - expected(Point(x, y) + 0.5)));
        }
    }
    return worst;
}

inline double worst_difference(const Image& a, const Image& b) {
    return worst_error(a, [&](Point at) { return coverage_at(b, int(at.x), int(at.y)); });
}

inline doctest::Approx within(double share, double value) { return doctest::Approx(value).epsilon(share).scale(0); }

}  // namespace tessera::canvas
