// The studio in which every model stands. Directions point to the light, in view space, so they follow the camera.
#pragma once

#include <glm/vec3.hpp>

namespace tessera::scene::lights {

struct Light {
    glm::vec3 direction;
    glm::vec3 color;  ///< Of a white surface that faces it.
};

inline constexpr Light key{{-0.60F, 0.64F, 0.48F}, {1.00F, 0.94F, 0.85F}};
inline constexpr Light fill{{0.80F, 0.00F, 0.60F}, {0.15F, 0.17F, 0.21F}};

/// The ambient light on surfaces that face up and down in the world.
inline constexpr glm::vec3 sky{0.34F, 0.36F, 0.40F};
inline constexpr glm::vec3 ground{0.19F, 0.17F, 0.15F};

}  // namespace tessera::scene::lights
