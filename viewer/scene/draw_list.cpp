#include "scene/draw_list.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace tessera::scene {
namespace {

/// With the camera inside the model, the near plane is at this share of the distance to the far plane.
constexpr double nearest_share = 1e-6;
/// Above the greatest 8-bit alpha but one.
constexpr float solid_alpha = 0.998F;

/// Whether a box in view space reaches into the frustum.
bool may_be_seen(const Bounds& box, const glm::dvec2& half_extent) {
    if (box.empty() || box.low.z >= 0) return false;
    const glm::dvec2 reach = half_extent * -box.low.z;
    return box.low.x <= reach.x && box.high.x >= -reach.x && box.low.y <= reach.y && box.high.y >= -reach.y;
}

void add_draws(std::vector<DrawItem>& items, DrawItem item, const Material& material) {
    item.mode = material.alpha_mode;
    item.alpha_cutoff = material.alpha_cutoff;
    items.push_back(item);
    // Blended draws write no depth. Where their alpha is 1 they have to hide what is behind them whatever the order, so
    // those parts are first drawn as a mask.
    if (material.alpha_mode == AlphaMode::Blend && material.base_color.a >= solid_alpha) {
        item.mode = AlphaMode::Mask;
        item.alpha_cutoff = solid_alpha;
        items.push_back(item);
    }
}

bool comes_before(const DrawItem& a, const DrawItem& b) {
    if (a.mode != b.mode) return a.mode < b.mode;
    if (a.mode == AlphaMode::Blend && a.distance != b.distance) return a.distance > b.distance;
    return a.order < b.order;
}

}  // namespace

DrawList list_draws(const ResidentModel& model, const Camera& camera, double aspect) {
    const glm::dmat4 view = camera.view();
    const glm::dvec2 half_extent = camera.half_extent(aspect);
    std::vector<DrawItem> items;
    Bounds seen;
    for (const Instance& instance : model.instances) {
        const glm::dmat4 to_view = view * instance.transform;
        for (const ResidentPrimitive& primitive : model.meshes[instance.mesh]) {
            const Bounds box = primitive.bounds.transformed(to_view);
            if (!may_be_seen(box, half_extent)) continue;
            seen.add(box);
            add_draws(items, {.primitive = &primitive, .to_view = to_view, .distance = -box.center().z},
                      model.materials[primitive.material]);
        }
    }
    for (size_t i = 0; i < items.size(); ++i) items[i].order = i;
    std::ranges::sort(items, comes_before);

    // The slack keeps a flat model that faces the camera between the planes.
    const double far = items.empty() ? 1 : -seen.low.z * 1.25;
    const double near = items.empty() ? 0.5 : std::max(-seen.high.z * 0.75, far * nearest_share);
    return {std::move(items), near, far};
}

std::vector<uint32_t> sorted_indices(const DrawItem& item) {
    const auto& triangles = item.primitive->triangles_to_sort;
    const glm::dvec3 towards_camera(item.to_view[0].z, item.to_view[1].z, item.to_view[2].z);
    std::vector<std::pair<double, uint32_t>> order(triangles.size());
    for (uint32_t i = 0; i < order.size(); ++i) {
        order[i] = {glm::dot(towards_camera, glm::dvec3(triangles[i].center)), i};
    }
    std::ranges::sort(order);

    std::vector<uint32_t> indices;
    indices.reserve(3 * order.size());
    for (const auto& [nearness, i] : order) {
        indices.insert(indices.end(), triangles[i].indices.begin(), triangles[i].indices.end());
    }
    return indices;
}

}  // namespace tessera::scene
