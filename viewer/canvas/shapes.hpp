// What can be drawn, as plain values. Places are in the world. A shape with a NaN, or a negative length, draws nothing.
#pragma once

#include <cstdint>
#include <string_view>

#include "canvas/box.hpp"
#include "canvas/font.hpp"

namespace tessera::canvas {

/// As in CSS: sRGB, with straight alpha.
struct Color {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;
    uint8_t a = 255;

    bool operator==(const Color&) const = default;
};

/// From 0xRRGGBB.
constexpr Color rgb(uint32_t hex, uint8_t alpha = 255) {
    return {uint8_t(hex >> 16), uint8_t(hex >> 8), uint8_t(hex), alpha};
}

/// A plain number is in the world's units, and grows with the zoom: by the smaller scale, if the camera has two.
struct Length {
    constexpr Length(double amount) : value(amount) {}

    double value;
    bool in_pixels = false;
};

/// A length that stays the same at any zoom.
constexpr Length pixels(double amount) {
    Length length(amount);
    length.in_pixels = true;
    return length;
}

/// Between two opposite corners, which may be infinite. Its edges snap to pixels, so that neighbours meet without a
/// seam.
struct Rectangle {
    Point from{0};
    Point to{0};
    Color color{};
};

struct Circle {
    Point center{0};
    Length radius = 1;
    Color color{};
};

/// Butt ends at the two points. Round adds half a circle to each, which also joins the lines of a path.
enum class Cap : uint8_t { Butt, Round };

struct Line {
    Point from{0};
    Point to{0};
    Length width = pixels(1);
    Color color{};
    Cap cap = Cap::Butt;
};

/// Always upright and unstretched, whatever the camera.
struct Text {
    Font font;
    std::string_view text{};  ///< UTF-8, with any line ends. It is not read after the call that takes it.
    Point position{0};
    Length size = pixels(16);  ///< Of the em.
    Color color{};
    /// Which point of the text's box lies at `position`, from (0, 0) at its top left to (1, 1) at its bottom right.
    /// x also aligns the lines.
    Point anchor{0};
};

}  // namespace tessera::canvas
