// The built-in light: a grey room with soft boxes. It lights a model from every side, and each side of a box
// differently.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace tessera::scene::studio {

struct SoftBox {
    double azimuth;  ///< In degrees, as in Staging.
    double elevation;
    glm::vec2 half_size;  ///< At a distance of 1.
    glm::vec3 radiance;
};

inline constexpr SoftBox key{-26, 45, {0.40F, 0.30F}, {5.7F, 5.6F, 5.4F}};
inline constexpr std::array soft_boxes{
    key,
    SoftBox{80, 18, {0.18F, 0.45F}, {3.3F, 3.4F, 3.6F}},
    SoftBox{168, 34, {0.46F, 0.22F}, {4.4F, 4.4F, 4.5F}},
    SoftBox{-108, 12, {0.09F, 0.45F}, {3.2F, 3.2F, 3.2F}},
};

inline constexpr float floor = 0.24F;
inline constexpr float horizon = 0.38F;
inline constexpr float ceiling = 0.27F;

}  // namespace tessera::scene::studio
