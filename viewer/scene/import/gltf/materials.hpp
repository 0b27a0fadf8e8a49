// glTF's materials.
#pragma once

#include "scene/import/gltf/textures.hpp"

namespace tessera::scene::gltf {

/// Adds materials to a model as primitives ask for them.
class MaterialImporter {
public:
    MaterialImporter(Document& document, Imported& imported);

    /// The index in the model. An absent `reference` stands for the default material.
    uint32_t use(const Json& reference);
    /// Fills in the contents of their images.
    void finish() { textures_.finish(); }

private:
    Material convert(const Json& source);
    void add_base(Material& material, const Json& source);
    void add_lit_parts(Material& material, const Json& source);

    const Document& document_;
    Imported& imported_;
    TextureImporter textures_;
    std::vector<std::optional<uint32_t>> in_model_;  ///< By the file's materials, and then the default one.
};

}  // namespace tessera::scene::gltf
