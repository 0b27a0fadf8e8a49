// glTF 2.0, as text or as GLB.
#pragma once

#include <span>

#include "scene/import/files.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

bool is_binary(std::span<const uint8_t> file);

/// Takes the default scene, and only the meshes, materials and images that it uses.
Imported read(std::span<const uint8_t> file, const ModelFolder& folder, const ImportOptions& options);

}  // namespace tessera::scene::gltf
