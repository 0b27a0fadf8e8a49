// Places the camera: where the user or the file says, or else so that the model fills the picture.
#pragma once

#include <functional>
#include <optional>

#include "scene/camera.hpp"
#include "scene/figure.hpp"

namespace tessera::scene {

/// The parts of the camera that the user has chosen.
struct CameraChoice {
    std::optional<glm::dvec3> position{};
    std::optional<glm::dvec3> focal_point{};
    std::optional<glm::dvec3> view_up{};
    double view_angle = Camera().view_angle;
    /// In degrees to the right and upwards, around the focal point: from the position, or else from the stage's front.
    std::optional<double> azimuth{};
    std::optional<double> elevation{};
    bool orthographic = false;
    /// One of Model::cameras, as the figure's pose places it. The rest of the choice then plays no part.
    std::optional<uint32_t> index{};
    /// The model's right, up and front directions, as columns.
    glm::dmat3 stage{1};
};

/// What will change from frame to frame while the camera keeps its distance.
struct Motion {
    size_t poses = 0;  ///< With none, the figure stays as it is.
    std::function<void(size_t)> set_pose{};
    bool turntable = false;  ///< The camera will turn() all the way around.
};

/// The share of the picture's width or height that a framed model takes.
inline constexpr double framed_share = 0.88;

/// Completes `choice`. Without a position, the camera is as near as keeps all drawn vertices in the picture throughout
/// the motion; without an angle either, it looks from the model's staged direction, or at the face of a flat model.
/// With a position alone it looks at the centre of the bounds. `aspect` is width over height. Throws Error if the
/// choice gives no direction of view or no up, or names a camera that there is not.
Camera frame(const Figure& figure, const CameraChoice& choice, double aspect, const Motion& motion = {});

}  // namespace tessera::scene
