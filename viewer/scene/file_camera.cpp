#include "scene/file_camera.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <tessera/error.hpp>

#include "scene/listing.hpp"

namespace tessera::scene {
namespace {

/// A perspective picture does not depend on it, but an orbit does: it should go around what the camera sees.
double focal_distance(const Bounds& bounds, const glm::dvec3& position, const glm::dvec3& forward) {
    if (bounds.empty()) return 1;
    const double distance =
        std::max(glm::dot(bounds.center() - position, forward), glm::distance(bounds.low, bounds.high) / 8);
    return distance > 0 ? distance : 1;
}

}  // namespace

Camera file_camera(const Figure& figure, uint32_t index) {
    const Model& model = figure.model();
    if (index >= model.cameras.size()) {
        throw Error(fmt::format("there is no camera {}: the model has {}", index, numbered_listing(model.cameras)));
    }
    const auto node = std::ranges::find(model.nodes, std::optional(index), &Node::camera);
    if (node == model.nodes.end()) throw Error(fmt::format("camera {} is on no node of the scene", index));
    const glm::dmat4& to_world = figure.to_world()[size_t(node - model.nodes.begin())];
    const glm::dvec3 forward = -glm::normalize(glm::dvec3(to_world[2]));

    const ModelCamera& lens = model.cameras[index];
    Camera camera{.position = to_world[3],
                  .view_angle = lens.view_angle,
                  .view_up = glm::normalize(glm::dvec3(to_world[1])),
                  .near_limit = lens.near,
                  .far_limit = lens.far};
    const double distance = lens.half_height ? *lens.half_height / camera.half_extent(1).y
                                             : focal_distance(figure.bounds(), camera.position, forward);
    camera.focal_point = camera.position + forward * distance;
    camera.orthographic = lens.half_height.has_value();
    if (!is_finite(camera.axes()[1])) throw Error(fmt::format("camera {} has no direction or no size", index));
    return camera;
}

}  // namespace tessera::scene
