// A model's punctual lights.
#pragma once

#include <vector>

#include "scene/render/shaders/surface.hpp"
#include "scene/render/viewpoint.hpp"

namespace tessera::scene {

/// In stage space, in the order of their nodes. Files with physical values, such as a sun of 100,000 lux, leave the
/// exposure to the camera, so all are dimmed together if one would burn out what lies in `subject`.
std::vector<Lamp> lamps_of(const Figure& figure, const Viewpoint& viewpoint, const Bounds& subject);

}  // namespace tessera::scene
