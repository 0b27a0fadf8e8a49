// FBX's Lambert and Phong materials, and the physical ones that Maya and 3ds Max store beside them.
#pragma once

#include "scene/import/assimp/fbx/scene.hpp"

namespace tessera::scene::assimp::fbx {

/// `uv_sets` are the names of those of the mesh that it is for.
Draft draft_of(const Scene& scene, const Object& material, const std::vector<std::string_view>& uv_sets);

}  // namespace tessera::scene::assimp::fbx
