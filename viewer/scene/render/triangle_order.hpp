#pragma once

#include <vector>

#include "scene/figure.hpp"

namespace tessera::scene {

/// The indices of a part's triangles, from back to front by their centres. Ties keep the primitive's order.
std::vector<uint32_t> sorted_indices(const Part& part, const glm::dmat4& to_view);

}  // namespace tessera::scene
