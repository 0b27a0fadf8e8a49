// What one camera sees of a model, in the order in which to draw it.
#pragma once

#include <vector>

#include "scene/camera.hpp"
#include "scene/resident_model.hpp"

namespace tessera::scene {

struct DrawItem {
    const ResidentPrimitive* primitive = nullptr;
    glm::dmat4 to_view{1};
    AlphaMode mode = AlphaMode::Opaque;
    float alpha_cutoff = 0;
    double distance = 0;  ///< From the camera's plane to the middle of its bounds.
    size_t order = 0;     ///< In the model, which settles ties.
};

struct DrawList {
    /// Opaque, then masked, each in the model's order; then blended, from back to front.
    std::vector<DrawItem> items;
    /// Distances that enclose all of them that is in front of the camera.
    double near = 0;
    double far = 0;
};

DrawList list_draws(const ResidentModel& model, const Camera& camera, double aspect);

/// The indices of a blended item's triangles, from back to front.
std::vector<uint32_t> sorted_indices(const DrawItem& item);

}  // namespace tessera::scene
