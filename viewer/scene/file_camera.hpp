#pragma once

#include "scene/camera.hpp"
#include "scene/figure.hpp"

namespace tessera::scene {

/// One of Model::cameras, where the first node that has it is in the figure's pose. It keeps its vertical field of view
/// in a picture of any shape. Throws Error if there is no such camera, or no such node.
Camera file_camera(const Figure& figure, uint32_t index);

}  // namespace tessera::scene
