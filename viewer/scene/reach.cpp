#include "scene/reach.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

namespace tessera::scene {

Reach::Reach(const Directions& directions, const glm::dvec3& origin, std::optional<glm::dvec3> spin)
    : directions_(directions), origin_(origin), spin_(spin) {
    greatest_.fill(-std::numeric_limits<double>::infinity());
    for (size_t i = 0; spin && i < count; ++i) {
        along_spin_[i] = glm::dot(directions[i], *spin);
        across_spin_[i] = glm::length(glm::cross(directions[i], *spin));
    }
}

void Reach::add(const Figure& figure) {
    // One vertex of each part gives the outline roughly, so that only the parts on it need to be looked into.
    for (const Part& part : figure.parts()) {
        if (!part.scenery && !part.positions.empty()) add(transform_point(part.to_world, part.positions[0]));
    }
    for (const Part& part : figure.parts()) {
        if (part.scenery || !could_extend(part)) continue;
        for (const glm::vec3& position : part.positions) add(transform_point(part.to_world, position));
    }
}

void Reach::add(const glm::dvec3& point) {
    if (!is_finite(point)) return;
    const Distances distances = distances_of(point);
    for (size_t i = 0; i < count; ++i) greatest_[i] = std::max(greatest_[i], distances[i]);
}

Reach::Distances Reach::distances_of(const glm::dvec3& point) const {
    const glm::dvec3 offset = point - origin_;
    Distances distances{};
    if (spin_) {
        const double height = glm::dot(offset, *spin_);
        const double radius = glm::length(glm::cross(offset, *spin_));
        for (size_t i = 0; i < count; ++i) distances[i] = along_spin_[i] * height + across_spin_[i] * radius;
    } else {
        for (size_t i = 0; i < count; ++i) distances[i] = glm::dot(directions_[i], offset);
    }
    return distances;
}

/// Each distance is a convex function of the point, so over a box it is greatest at a corner.
bool Reach::could_extend(const Part& part) const {
    if (part.bounds.empty()) return false;
    return std::ranges::any_of(part.bounds.corners(), [&](const glm::dvec3& corner) {
        return !std::ranges::equal(distances_of(transform_point(part.to_world, corner)), greatest_, std::less_equal());
    });
}

}  // namespace tessera::scene
