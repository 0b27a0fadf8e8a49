// Matrices and noise with the same bits on every machine. glm::perspective and glm::rotate call the C library's
// trigonometry, which differs between versions, and the standard's random distributions differ too.
#pragma once

#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <tessera/simd/scalar_math.hpp>

namespace example {

/// Angles are in radians.
inline constexpr float pi = 3.14159265f;

glm::mat4 translation(const glm::vec3& by);
glm::mat4 scaling(const glm::vec3& by);
/// Counter-clockwise, seen from the tip of `axis`.
glm::mat4 rotation(float angle, const glm::vec3& axis);
/// A vector of length 1: +z, turned by `yaw` towards +x and raised by `pitch`.
glm::vec3 direction(float yaw, float pitch = 0);

/// With y up.
glm::mat4 look_at(const glm::vec3& eye, const glm::vec3& target);
/// Depth runs from 0 at `near` to 1 at `far`. The angle is from the picture's top to its bottom.
glm::mat4 perspective(float view_angle, float aspect, float near = 0.1f, float far = 100);
glm::mat4 orthographic(float half_side, float far);
/// From clip space back to the world.
glm::mat4 inverted(const glm::mat4& matrix);

/// Four unrelated numbers from 0 to 1, always the same for one seed.
glm::vec4 random4(uint32_t seed);
/// Smooth, from 0 to 1, with features about 1 apart.
float noise(const glm::vec2& at);

}  // namespace example
