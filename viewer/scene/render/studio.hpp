// The built-in light: a grey room with soft boxes. It is as bright from behind as from the front, within a third.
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

inline constexpr SoftBox key{-22, 42, {0.42F, 0.32F}, {6.6F, 6.4F, 6.1F}};
inline constexpr std::array soft_boxes{
    key,
    SoftBox{78, 16, {0.22F, 0.50F}, {2.5F, 2.6F, 2.8F}},
    SoftBox{172, 34, {0.50F, 0.26F}, {5.0F, 5.0F, 5.1F}},
    SoftBox{-104, 12, {0.12F, 0.50F}, {3.6F, 3.6F, 3.6F}},
};

inline constexpr float floor = 0.26F;
inline constexpr float horizon = 0.50F;
inline constexpr float ceiling = 0.36F;

}  // namespace tessera::scene::studio
