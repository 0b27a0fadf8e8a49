// Tells cards, walls and floors from solid things: seen from a fixed direction, they may be slivers or face away.
#pragma once

#include <optional>

#include "scene/figure.hpp"

namespace tessera::scene {

/// If the figure is much thinner in one direction than across it, that direction as a unit vector: towards the side
/// that its triangles face or, if they face both, the side of `preferred`. The stage's axes are tried first.
std::optional<glm::dvec3> flat_side(const Figure& figure, const glm::dmat3& stage, const glm::dvec3& preferred);

}  // namespace tessera::scene
