// glTF's animations.
#pragma once

#include "scene/import/gltf/node_order.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

/// One clip for each, with those of its channels that move the model's nodes, which must be there already.
void add_clips(Document& document, const NodeOrder& order, Imported& imported);

}  // namespace tessera::scene::gltf
