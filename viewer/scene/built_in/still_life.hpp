#pragma once

#include "scene/model.hpp"

namespace tessera::scene {

/// The built-in scene: pottery and spheres on a mosaic, with their shadows baked into the vertex colours. It is the
/// same for any number of threads; 0 means one for each CPU.
Model make_still_life(unsigned threads = 0);

}  // namespace tessera::scene
