// glTF's textures, samplers and images.
#pragma once

#include <map>

#include "scene/import/gltf/document.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

/// Adds images to a model as materials ask for them, each once. One that cannot be had is a warning.
class TextureImporter {
public:
    TextureImporter(Document& document, Imported& imported)
        : document_(document), imported_(imported), in_model_(document.images.size()) {}

    /// `info` is a material's reference to a texture, and may be absent.
    std::optional<TextureUse> use(const Json& info, uint32_t channel = 0);
    /// Fills in the images' contents.
    void finish();

private:
    struct Pending {
        std::string place{};  ///< A file's real path, or a buffer view's index.
        Bytes bytes{};
        std::optional<MappedFile> file{};
        std::string_view data_uri{};
        std::string failure{};
    };

    uint32_t use_image(size_t index);
    [[nodiscard]] Pending locate(const Json& image) const;

    Document& document_;
    Imported& imported_;
    std::vector<std::optional<uint32_t>> in_model_;  ///< By the file's images.
    std::map<std::string, uint32_t> by_place_;       ///< Some programs write an image anew for each use of one file.
    std::vector<Pending> pending_;                   ///< By the model's images.
};

}  // namespace tessera::scene::gltf
