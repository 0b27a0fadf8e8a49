// What the shaders are fed. Everything is in the target's pixels and cut to the view, so floats are precise enough
// however far the camera has gone.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <tessera/render_pipeline.hpp>

#include "canvas/shapes.hpp"

namespace tessera::canvas {

/// Whole pixels, from the first to one past the last.
struct PixelBox {
    uint16_t left, top, right, bottom;
};

struct RectangleInstance {
    PixelBox box;
    Color color;
};

/// At an offset p from the middle of the box, the coverage is `middle + dot(slope, p) - |curvature * p|²`. That is
/// 0.5 + (r² - d²) / 2r for a distance d from the centre, whose clamped integral is exactly the circle's area.
struct CircleInstance {
    PixelBox box;
    Color color;
    glm::vec2 slope;
    float middle;
    float curvature;
};

struct LineInstance {
    Color color;
    glm::vec2 middle;     ///< Of the quad,
    glm::vec2 half_size;  ///< along the line and across it.
    glm::vec2 direction;
    glm::vec4 margins;  ///< How far the middle is inside the start, the end and the two sides.
};

struct GlyphInstance {
    PixelBox box;
    Color color;
    glm::vec2 texel;  ///< At the box's top left corner, from the centre of the texel in the word `first`.
    float texels_per_pixel;
    float pixels_per_step;  ///< The distance that one step in the field's values stands for.
    uint32_t first;
    uint32_t stride;
};

/// The uniform at binding 0. The atlas is at binding 1.
struct TargetConstants {
    glm::vec2 pixel_size;  ///< In NDC.
    bool linear;           ///< Whether the target takes linear light, which `decoded` gives for each sRGB value.
    std::array<float, 256> decoded;
};

enum class Brush : uint8_t { Rectangle, Circle, ButtLine, RoundLine, Glyph };

/// The vertex attributes are a corner of the unit quad, then the instance's members.
Shaders shaders_of(Brush brush);

}  // namespace tessera::canvas
