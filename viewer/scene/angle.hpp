// Angles in degrees. The C library's sin and cos differ between machines, and so would the pictures.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>
#include <tessera/simd/scalar_math.hpp>

namespace tessera::scene {

/// The cosine and the sine.
inline glm::dvec2 on_unit_circle(double degrees) {
    const auto radians = float(degrees * (std::numbers::pi / 180));
    return {exact::cos(radians), exact::sin(radians)};
}

inline double angle_of(const glm::dvec2& v) { return exact::atan2(float(v.y), float(v.x)) * (180 / std::numbers::pi); }

/// The unit vector that lies `azimuth` from +Z towards +X, and `elevation` above the horizon.
inline glm::dvec3 direction_at(double azimuth, double elevation) {
    const glm::dvec2 around = on_unit_circle(azimuth);
    const glm::dvec2 up = on_unit_circle(elevation);
    return {around.y * up.x, up.y, around.x * up.x};
}

}  // namespace tessera::scene
