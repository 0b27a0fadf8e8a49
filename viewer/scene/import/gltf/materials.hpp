// glTF's materials, textures and images.
#pragma once

#include <map>
#include <set>

#include "scene/import/gltf/document.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

/// Adds materials to a model as primitives ask for them.
class MaterialImporter {
public:
    struct Use {
        uint32_t material = 0;        ///< In the model.
        std::optional<int> uv_set{};  ///< The TEXCOORD_n that its texture reads.
    };

    MaterialImporter(const Document& document, Imported& imported) : document_(document), imported_(imported) {}

    /// -1 stands for the default material.
    Use use(int index);
    /// Call it last: it decodes the images. One that cannot be had is a warning, and its materials are drawn without
    /// it.
    void finish(unsigned threads);

private:
    Use convert(const tinygltf::Material& source);
    std::optional<TextureUse> convert_texture(const tinygltf::TextureInfo& info);
    void note_unused_maps(const tinygltf::Material& source);
    void decode_images(unsigned threads);

    const Document& document_;
    Imported& imported_;
    std::map<int, Use> uses_;
    std::vector<int> images_;  ///< The file's index for each of the model's images.
    std::set<std::string_view> unused_maps_;
};

}  // namespace tessera::scene::gltf
