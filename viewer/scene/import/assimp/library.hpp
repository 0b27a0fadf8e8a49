// The only place that runs Assimp.
#pragma once

#include <assimp/scene.h>

#include <memory>
#include <span>
#include <string_view>

#include "scene/import/import.hpp"

namespace tessera::scene::assimp {

/// What Assimp makes of some bytes, with polygons cut into triangles and every index checked. It runs the importer of
/// one format alone and can open no file: textures and material libraries are read through ModelFolder instead.
class Parsed {
public:
    /// `format` is an extension without its dot. Throws Error with Assimp's reason.
    Parsed(std::string_view bytes, const char* format, Imported& imported);

    [[nodiscard]] std::span<const aiMesh* const> meshes() const { return {scene_->mMeshes, scene_->mNumMeshes}; }

private:
    std::shared_ptr<const aiScene> scene_;
};

inline std::string_view view_of(const aiString& text) { return {text.data, text.length}; }

}  // namespace tessera::scene::assimp
