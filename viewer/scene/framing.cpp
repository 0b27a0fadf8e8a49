#include "scene/framing.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <tessera/error.hpp>

#include "scene/file_camera.hpp"
#include "scene/flatness.hpp"
#include "scene/reach.hpp"

namespace tessera::scene {
namespace {

/// So near to 90 degrees that no pixel shows it, yet the azimuth still says what is at the top of the picture.
constexpr double overhead = 89.9999;
/// From here a floor shows its face and still looks like a floor.
constexpr double floor_elevation = 55;

void for_each_pose(const Motion& motion, const std::function<void()>& visit) {
    if (motion.poses == 0) visit();
    for (size_t pose = 0; pose < motion.poses; ++pose) {
        motion.set_pose(pose);
        visit();
    }
}

Bounds bounds_throughout(const Figure& figure, const Motion& motion) {
    Bounds bounds;
    for_each_pose(motion, [&] { bounds.add(figure.bounds()); });
    if (bounds.empty()) bounds.add(glm::dvec3(0));
    return bounds;
}

bool are_parallel(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::length(glm::cross(glm::normalize(a), glm::normalize(b))) < 1e-9;
}

/// At a distance of 1 from the origin, and with the direction that the camera will have.
Camera aim_camera(const Figure& figure, const CameraChoice& choice) {
    const glm::dvec3 up = glm::normalize(choice.view_up.value_or(choice.stage[1]));
    Camera camera{.position = are_parallel(up, choice.stage[2]) ? stage_on(up)[2] : choice.stage[2],
                  .view_angle = choice.view_angle,
                  .view_up = up,
                  .orthographic = choice.orthographic};
    if (choice.azimuth || choice.elevation) {
        camera.orbit(choice.azimuth.value_or(0), choice.elevation.value_or(0), overhead);
        return camera;
    }
    const Staging& staging = figure.model().staging;
    camera.orbit(staging.azimuth, staging.elevation);
    if (const std::optional<glm::dvec3> side = flat_side(figure, choice.stage, camera.position)) {
        const double rise = glm::dot(*side, up);
        if (std::abs(rise) < 0.9) {
            camera.position = *side;
        } else {
            camera.orbit(0, std::copysign(floor_elevation, rise) - staging.elevation);
        }
    }
    return camera;
}

/// What the figure asks of a camera, in its axes and from some origin. A camera at c sees p if
/// |p.xy - c.xy| <= slope * (c.z - p.z), so each of the frustum's four sides is held back by one number: the greatest
/// p.xy + slope * p.z, or the least p.xy - slope * p.z. Without perspective the slope is 0.
struct Outline {
    glm::dvec2 upper;
    glm::dvec2 lower;
    double front;
    double back;

    /// Half of what has to fit around `middle`.
    [[nodiscard]] glm::dvec2 half_size(const glm::dvec3& middle) const {
        return glm::max(upper - glm::dvec2(middle), glm::dvec2(middle) - lower);
    }
};

Outline outline_of(const Figure& figure, const Motion& motion, const Camera& camera, const glm::dvec2& slope,
                   const glm::dvec3& origin) {
    const glm::dmat3 axes = camera.axes();
    const glm::dvec3 lean_x = axes[2] * slope.x;
    const glm::dvec3 lean_y = axes[2] * slope.y;
    Reach reach({lean_x + axes[0], lean_y + axes[1], lean_x - axes[0], lean_y - axes[1], axes[2], -axes[2]}, origin,
                motion.turntable ? std::optional(camera.view_up) : std::nullopt);
    for_each_pose(motion, [&] { reach.add(figure); });
    if (!std::isfinite(reach[0])) reach.add(origin);
    return {{reach[0], reach[1]}, {-reach[2], -reach[3]}, reach[4], -reach[5]};
}

/// The focal point that leaves even margins. A turntable's has to stay on its axis.
glm::dvec3 middle_of(const Outline& outline, const Camera& camera, bool turntable) {
    const glm::dvec3 middle((outline.upper + outline.lower) / 2.0, (outline.front + outline.back) / 2);
    if (!turntable) return middle;
    const glm::dvec3 axis = glm::transpose(camera.axes()) * camera.view_up;
    return axis.y > 0.1 ? axis * (middle.y / axis.y) : glm::dvec3(0);
}

Camera fit_camera(const Figure& figure, const CameraChoice& choice, double aspect, const Motion& motion) {
    if (motion.poses > 0) motion.set_pose(0);
    Camera camera = aim_camera(figure, choice);
    const Bounds bounds = bounds_throughout(figure, motion);
    const glm::dvec3 origin = choice.focal_point.value_or(bounds.center());
    const auto slope = [&] { return camera.half_extent(aspect) * framed_share; };
    const Outline outline = outline_of(figure, motion, camera, camera.orthographic ? glm::dvec2(0) : slope(), origin);
    const glm::dvec3 focus = choice.focal_point ? glm::dvec3(0) : middle_of(outline, camera, motion.turntable);

    const auto fitting_distance = [&] {
        const glm::dvec2 needed = outline.half_size(focus) / slope();
        return std::max(needed.x, needed.y) - (camera.orthographic ? 0 : focus.z);
    };
    const double size = glm::distance(bounds.low, bounds.high);
    const double clear_distance = std::max(outline.front - focus.z, 0.0) + (size > 0 ? size / 16 : 1);
    // An orthographic camera's distance sets its scale, so to back out of a long model it takes a narrower angle.
    while (camera.orthographic && fitting_distance() < clear_distance && camera.view_angle > 0.01) {
        camera.view_angle /= 2;
    }
    const glm::dmat3 axes = camera.axes();
    const double distance = std::max(fitting_distance(), clear_distance);
    camera.focal_point = origin + axes * focus;
    camera.position = camera.focal_point + axes[2] * distance;
    if (!is_finite(camera.axes()[1]) || glm::length(camera.axes()[1]) < 0.5) {
        throw Error("the model cannot be framed: it is too large, or too far from the origin for its size");
    }
    return camera;
}

Camera place_camera(const Figure& figure, const CameraChoice& choice, const Motion& motion) {
    Camera camera{.position = *choice.position,
                  .focal_point = choice.focal_point ? *choice.focal_point : bounds_throughout(figure, motion).center(),
                  .view_angle = choice.view_angle,
                  .view_up = choice.view_up.value_or(choice.stage[1]),
                  .orthographic = choice.orthographic};
    if (glm::distance(camera.position, camera.focal_point) == 0) {
        throw Error("the camera's position is its focal point, so it looks nowhere: move one of them");
    }
    if (choice.view_up && are_parallel(camera.view_up, camera.position - camera.focal_point)) {
        throw Error("the camera looks along its view-up direction: choose one across the line of sight");
    }
    if (choice.azimuth || choice.elevation) {
        camera.orbit(choice.azimuth.value_or(0), choice.elevation.value_or(0), overhead);
    }
    return camera;
}

}  // namespace

Camera frame(const Figure& figure, const CameraChoice& choice, double aspect, const Motion& motion) {
    if (choice.index) return file_camera(figure, *choice.index);
    return choice.position ? place_camera(figure, choice, motion) : fit_camera(figure, choice, aspect, motion);
}

}  // namespace tessera::scene
