// glTF's nodes, and the meshes and skins that they use.
#pragma once

#include "scene/import/gltf/node_order.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

void add_nodes(Document& document, const NodeOrder& order, Imported& imported);

/// Appends the members of the owner's `extras` or, if that is not an object, all of it as one.
void add_extras(const Json& owner, std::vector<Property>& properties);

}  // namespace tessera::scene::gltf
