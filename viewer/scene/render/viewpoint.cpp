#include "scene/render/viewpoint.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace tessera::scene {
namespace {

/// With the camera inside the model, the near plane is at this share of the distance to the far plane.
constexpr double nearest_share = 1e-6;
/// Points and lines reach beyond their vertices.
constexpr double view_margin = 1.1;

/// Whether a box in view space reaches into the view.
bool may_be_seen(const Bounds& box, const Camera& camera, const glm::dvec2& half_extent) {
    if (box.empty() || -box.low.z <= camera.near_limit || -box.high.z > camera.far_limit) return false;
    const glm::dvec2 reach = half_extent * view_margin * (camera.orthographic ? 1 : -box.low.z);
    return box.low.x <= reach.x && box.high.x >= -reach.x && box.low.y <= reach.y && box.high.y >= -reach.y;
}

/// The slack keeps a flat model that faces the camera between the planes.
std::pair<double, double> depth_range(const Bounds& box, const Camera& camera) {
    const double slack = std::max(glm::distance(box.low, box.high) / 16, -box.low.z * 1e-5);
    const double far = std::min(-box.low.z + slack, camera.far_limit);
    const double least = camera.orthographic ? 0 : std::max(far * nearest_share, -box.high.z * 0.75);
    return {std::max({-box.high.z - slack, least, camera.near_limit}), far};
}

}  // namespace

Viewpoint::Viewpoint(const Figure& figure, const Camera& camera, double aspect, const glm::dmat3& stage)
    : to_view(camera.view()) {
    const glm::dvec2 half_extent = camera.half_extent(aspect);
    Bounds all;
    for (const Part& part : figure.parts()) {
        const Bounds box = part.bounds.transformed(to_view * part.to_world);
        if (!may_be_seen(box, camera, half_extent)) continue;
        all.add(box);
        seen.push_back({&part, -box.center().z});
    }
    if (seen.empty()) return;

    const auto [near, far] = depth_range(all, camera);
    // Any multiple of a projection is as good, and this one keeps w near 1.
    to_clip = camera.projection(aspect, near, far) * (camera.orthographic ? 1 : 1 / far) * to_view;

    stage_units_per_metre = 1000 / std::max(glm::distance(all.low, all.high), far * nearest_share);
    const glm::dvec3 origin = camera.position + camera.axes()[2] * std::min(all.high.z, 0.0);
    const glm::dmat3 linear = glm::transpose(stage) * stage_units_per_metre;
    to_stage = linear;
    to_stage[3] = glm::dvec4(linear * -origin, 1);
}

}  // namespace tessera::scene
