// Places the camera so that a model fills the picture.
#pragma once

#include <optional>

#include "scene/camera.hpp"
#include "scene/figure.hpp"

namespace tessera::scene {

/// The parts of the camera that the user has chosen.
struct CameraChoice {
    std::optional<glm::dvec3> position{};
    std::optional<glm::dvec3> focal_point{};
    double view_angle = Camera().view_angle;
};

/// The share of the picture's width or height that a framed model takes.
inline constexpr double framed_share = 0.88;

/// Completes `choice`. Without a position the camera looks from the model's staged direction, from as near as keeps all
/// drawn vertices in the picture; with a position alone it looks at the centre of their bounds. `aspect` is width over
/// height. Throws Error if the position is the focal point.
Camera frame(const Figure& figure, const CameraChoice& choice, double aspect);

}  // namespace tessera::scene
