#include "scene/framing.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <tessera/error.hpp>

#include "scene/angle.hpp"
#include "scene/bounds.hpp"

namespace tessera::scene {
namespace {

/// Visits the subject's drawn vertices, in the space that `from_world` leads to.
void for_each_vertex(const Figure& figure, const glm::dmat4& from_world, auto visit) {
    for (const Part& part : figure.parts()) {
        if (part.scenery) continue;
        const glm::dmat4 transform = from_world * part.to_world;
        for (const glm::vec3& position : part.positions) visit(transform_point(transform, position));
    }
}

glm::dvec3 center_of(const Figure& figure) {
    Bounds bounds;
    for_each_vertex(figure, glm::dmat4(1), [&](const glm::dvec3& point) { bounds.add(point); });
    return bounds.empty() ? glm::dvec3(0) : bounds.center();
}

/// A camera at c, looking along -Z, sees p if |p.xy - c.xy| <= slope * (c.z - p.z). So each of the frustum's four sides
/// is held back by one number: the greatest p.xy + slope * p.z, or the least p.xy - slope * p.z.
struct Outline {
    glm::dvec2 slope;
    Bounds box{};
    glm::dvec2 upper{box.high};
    glm::dvec2 lower{box.low};

    void add(const glm::dvec3& point) {
        if (!is_finite(point)) return;
        box.add(point);
        upper = glm::max(upper, glm::dvec2(point) + slope * point.z);
        lower = glm::min(lower, glm::dvec2(point) - slope * point.z);
    }

    /// The least z from which a camera at `xy` sees everything, with `room` in front of the nearest point.
    [[nodiscard]] double nearest_z(const glm::dvec2& xy, double room) const {
        const glm::dvec2 z = glm::max(upper - xy, xy - lower) / slope;
        return std::max({z.x, z.y, box.high.z + room});
    }
};

Camera fit(const Figure& figure, const CameraChoice& choice, double aspect) {
    Camera camera{.position = direction_at(figure.model().staging.azimuth, figure.model().staging.elevation),
                  .view_angle = choice.view_angle};
    const glm::dmat3 to_world = camera.axes();
    const glm::dmat3 from_world = glm::transpose(to_world);

    Outline outline{.slope = camera.half_extent(aspect) * framed_share};
    for_each_vertex(figure, glm::dmat4(from_world), [&](const glm::dvec3& point) { outline.add(point); });
    if (outline.box.empty()) outline.add(glm::dvec3(0));

    const double size = glm::distance(outline.box.low, outline.box.high);
    const glm::dvec3 middle((outline.upper + outline.lower) / 2.0, outline.box.center().z);
    const glm::dvec3 focus = choice.focal_point ? from_world * *choice.focal_point : middle;
    // A chosen focal point may lie in front of the model, and the camera has to stay behind it.
    outline.add(focus);
    camera.focal_point = choice.focal_point.value_or(to_world * focus);
    camera.position = to_world * glm::dvec3(focus.x, focus.y, outline.nearest_z(focus, size > 0 ? size / 16 : 1));
    return camera;
}

}  // namespace

Camera frame(const Figure& figure, const CameraChoice& choice, double aspect) {
    if (!choice.position) return fit(figure, choice, aspect);
    const Camera camera{*choice.position, choice.focal_point ? *choice.focal_point : center_of(figure),
                        choice.view_angle};
    if (glm::distance(camera.position, camera.focal_point) == 0) {
        throw Error("the camera's position is its focal point, so it looks nowhere: move one of them");
    }
    return camera;
}

}  // namespace tessera::scene
