// EXT_meshopt_compression. `extension` is a buffer view's object of that name.
#pragma once

#include "scene/import/gltf/glb.hpp"
#include "scene/import/gltf/json.hpp"

namespace tessera::scene::gltf {

size_t meshopt_decoded_size(const Json& extension);

std::vector<uint8_t> decode_meshopt(const Json& extension, Bytes compressed);

}  // namespace tessera::scene::gltf
