// glTF's textures, samplers and images.
#pragma once

#include <map>

#include "scene/import/gltf/document.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

/// Adds images to a model as materials ask for them, each once. One that cannot be had is a warning.
class TextureImporter {
public:
    TextureImporter(Document& document, Imported& imported) : document_(document), imported_(imported) {}

    /// `info` is a material's reference to a texture, and may be absent.
    std::optional<TextureUse> use(const Json& info, uint32_t channel = 0);
    /// Fills in the images' contents.
    void finish();

private:
    struct Pending {
        Bytes bytes{};
        std::optional<MappedFile> file{};
        std::string_view data_uri{};
        std::string failure{};
    };

    uint32_t use_image(size_t index);
    void locate(const Json& image, Pending& pending) const;

    Document& document_;
    Imported& imported_;
    /// By URI and buffer view, since some programs write an image anew for each use of one file.
    std::map<std::pair<std::string_view, size_t>, uint32_t> in_model_;
    std::vector<Pending> pending_;  ///< By the model's images.
};

}  // namespace tessera::scene::gltf
