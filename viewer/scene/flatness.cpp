#include "scene/flatness.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/camera.hpp"
#include "scene/reach.hpp"

namespace tessera::scene {
namespace {

/// A flat figure is at most this thick, as a share of the lesser of its other two sizes.
constexpr double flat_thickness = 0.12;
constexpr size_t most_sampled = 2048;

/// Points, lines and triangles from all over a figure, in the world.
struct GeometrySample {
    std::vector<glm::dvec3> points;
    std::vector<glm::dvec3> areas;  ///< Of the triangles: along the normal, and twice as long as the area is large.

    void add(const Part& part, size_t first_index) {
        const auto corner = [&](size_t i) {
            return transform_point(part.to_world, part.positions[part.primitive->indices[first_index + i]]);
        };
        points.push_back(corner(0));
        if (part.primitive->topology != Topology::TriangleList) return;
        points.insert(points.end(), {corner(1), corner(2)});
        const glm::dvec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        if (is_finite(area)) areas.push_back(part.mirrored ? -area : area);
    }
};

GeometrySample sample_of(const Figure& figure) {
    const auto step = [](const Part& part) {
        return size_t(part.primitive->topology == Topology::TriangleList ? 3 : 1);
    };
    const auto count = [&](const Part& part) { return part.scenery ? 0 : part.primitive->indices.size() / step(part); };
    size_t total = 0;
    for (const Part& part : figure.parts()) total += count(part);
    const size_t stride = (total / most_sampled) | 1;

    GeometrySample sample;
    size_t next = 0;
    for (const Part& part : figure.parts()) {
        for (; next < count(part); next += stride) sample.add(part, next * step(part));
        next -= count(part);
    }
    return sample;
}

/// `axes[1]` is the direction in question. The sample settles it for most figures without a look at every vertex.
bool is_flat(const Figure& figure, const Bounds& bounds, const GeometrySample& sample, const glm::dmat3& axes) {
    Reach reach({axes[0], -axes[0], axes[1], -axes[1], axes[2], -axes[2]}, bounds.center());
    const auto size = [&](size_t axis) { return reach[2 * axis] + reach[2 * axis + 1]; };
    for (const glm::dvec3& point : sample.points) reach.add(point);
    if (size(1) > flat_thickness * glm::distance(bounds.low, bounds.high)) return false;
    reach.add(figure);
    return size(1) < flat_thickness * std::min(size(0), size(2));
}

glm::dvec3 front_of(const GeometrySample& sample, const glm::dvec3& normal, const glm::dvec3& preferred) {
    double facing = 0;
    double all = 0;
    for (const glm::dvec3& area : sample.areas) {
        facing += glm::dot(area, normal);
        all += std::abs(glm::dot(area, normal));
    }
    const double side = std::abs(facing) > all / 2 ? facing : glm::dot(normal, preferred);
    return side < 0 ? -normal : normal;
}

}  // namespace

std::optional<glm::dvec3> flat_side(const Figure& figure, const glm::dmat3& stage, const glm::dvec3& preferred) {
    const GeometrySample sample = sample_of(figure);
    Bounds bounds;
    for (const Part& part : figure.parts()) {
        if (!part.scenery) bounds.add(part.bounds.transformed(part.to_world));
    }
    if (bounds.empty()) return std::nullopt;
    std::vector<glm::dvec3> candidates{stage[2], stage[1], stage[0]};
    glm::dvec3 largest(0);
    for (const glm::dvec3& area : sample.areas) {
        if (glm::dot(area, area) > glm::dot(largest, largest)) largest = area;
    }
    if (is_finite(glm::normalize(largest))) candidates.push_back(glm::normalize(largest));

    for (const glm::dvec3& normal : candidates) {
        if (is_flat(figure, bounds, sample, stage_on(normal))) return front_of(sample, normal, preferred);
    }
    return std::nullopt;
}

}  // namespace tessera::scene
