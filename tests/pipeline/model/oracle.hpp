// The rules of rasterization in plain scalar code, which shares nothing with the renderer.
#pragma once

#include <array>
#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <tessera/core/state.hpp>

namespace tessera::test {

/// Corners in window coordinates before the divide: (x * w, y * w, depth * w, w), with x and y in pixels.
using Triangle = std::array<glm::dvec4, 3>;

glm::dvec4 to_window(const glm::dvec4& clip, const Viewport& viewport);
/// Moves a corner with w > 0 to the nearest 256th of a pixel; ties go to the even one.
glm::dvec4 snapped(const glm::dvec4& corner);
/// From the pixel's top left corner.
glm::dvec2 sample_position(int samples, int sample);

/// Calls visit(x, y, sample) for each sample in `area` that the triangle covers once it is snapped. Needs w > 0.
void rasterize(const Triangle& triangle, const Rect& area, int samples,
               const std::function<void(int, int, int)>& visit);

/// The corners' barycentric weights at a point, each over its w: they add up to 1 / w, and are all positive inside the
/// triangle. Corners may be behind the eye (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous
/// Coordinates", 1997).
glm::dvec3 weights_at(const Triangle& triangle, glm::dvec2 point);

}  // namespace tessera::test
