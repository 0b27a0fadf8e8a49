// A model's punctual lights.
#pragma once

#include <vector>

#include "scene/render/shaders/surface.hpp"
#include "scene/render/viewpoint.hpp"

namespace tessera::scene {

/// The factor, 1 or less, that keeps the figure's lights from burning it out. Files with physical values, such as a
/// sun of 100,000 lux, leave the exposure to the camera.
float lamp_dimming(const Figure& figure);

/// In stage space, in the order of their nodes.
std::vector<Lamp> lamps_of(const Figure& figure, const Viewpoint& viewpoint, float dimming);

}  // namespace tessera::scene
