// The one light that casts shadows, and the view from it.
#pragma once

#include <span>

#include "scene/render/shaders/surface.hpp"
#include "scene/render/viewpoint.hpp"

namespace tessera::scene {

inline constexpr uint32_t shadow_map_size = 2048;

/// The brightest directional lamp or else the environment's key light, in stage space. The map is left to fill in.
ShadowConstants choose_caster(std::span<const Lamp> lamps, const glm::vec3& to_key);

/// An orthographic camera that sees all of the figure but its scenery, from a direction in the world.
Camera shadow_camera(const Figure& figure, const glm::dvec3& to_light);

/// Tells the picture's shaders how to find a point in the map that was drawn from `light`.
void aim_at_map(ShadowConstants& constants, const Viewpoint& picture, const Viewpoint& light);

}  // namespace tessera::scene
