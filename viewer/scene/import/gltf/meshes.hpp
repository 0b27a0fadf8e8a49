// glTF's meshes.
#pragma once

#include "scene/import/gltf/materials.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::gltf {

/// Adds meshes to a model as nodes ask for them.
class MeshImporter {
public:
    MeshImporter(Document& document, Imported& imported);

    /// The index in the model of one of the file's meshes. Its primitives are empty until finish().
    uint32_t use(size_t index);
    /// Decodes the primitives, now that the size of them all is known to be sane.
    void finish();

private:
    struct Pending {
        size_t source_mesh = 0;
        Json source;
        size_t mesh = 0;
        size_t primitive = 0;
    };

    void add(size_t index, const Json& source);
    void check_uv_sets(const Primitive& primitive);

    Document& document_;
    Imported& imported_;
    MaterialImporter materials_;
    std::vector<std::optional<uint32_t>> in_model_;
    std::vector<Pending> pending_;
    size_t pending_bytes_ = 0;
    Tally triangles_{model_limits::stored_triangles};
};

}  // namespace tessera::scene::gltf
