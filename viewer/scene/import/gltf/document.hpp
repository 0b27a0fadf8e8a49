// A parsed glTF file and the bytes that it refers to.
#pragma once

#include <set>

#include "scene/import/allowance.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/files.hpp"
#include "scene/import/gltf/glb.hpp"
#include "scene/import/gltf/json.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::gltf {

/// Of UVs, or of joints and weights.
inline constexpr size_t most_attribute_sets = 256;

/// One of the arrays that indices refer to.
class List {
public:
    /// `kind` names one item, as in "accessor".
    List(std::string_view kind, const Json& array) : kind_(kind), items_(array.items()) {}

    [[nodiscard]] size_t size() const { return items_.size(); }
    const Json& operator[](size_t index) const { return items_[index]; }
    /// Throws Error unless `reference` is the index of an item.
    [[nodiscard]] uint32_t index(const Json& reference) const;

    /// Calls `use` with an item, and puts the item's kind and index before any Error.
    auto read(size_t index, const auto& use) const {
        try {
            return use(items_[index]);
        } catch (const Error& error) {
            fail("{} {}: {}", kind_, index, error.what());
        }
    }

private:
    std::string_view kind_;
    std::vector<Json> items_;
};

/// Any thread may use its const members. The file's bytes and the folder must outlive it.
class Document {
    JsonText text_;

public:
    /// Throws Error unless `chunks` are glTF 2 that requires only supported extensions.
    Document(const Chunks& chunks, const ModelFolder& files, const ImportOptions& options);

    /// Throws Error if its buffer could not be read, or it does not lie within that.
    [[nodiscard]] Bytes view(size_t index) const;

    mutable Allowance allowance;
    const ModelFolder& folder;
    const unsigned threads;
    const Json root;
    const List accessors{"accessor", root["accessors"]};
    const List animations{"animation", root["animations"]};
    const List buffers{"buffer", root["buffers"]};
    const List views{"buffer view", root["bufferViews"]};
    const List cameras{"camera", root["cameras"]};
    const List images{"image", root["images"]};
    const List lights{"light", root.extension("KHR_lights_punctual")["lights"]};
    const List materials{"material", root["materials"]};
    const List meshes{"mesh", root["meshes"]};
    const List nodes{"node", root["nodes"]};
    const List samplers{"sampler", root["samplers"]};
    const List scenes{"scene", root["scenes"]};
    const List skins{"skin", root["skins"]};
    const List textures{"texture", root["textures"]};

private:
    struct Buffer {
        Bytes bytes{};
        std::string failure{};  ///< It counts only once the buffer is needed, which meshopt's fallback never is.
        std::optional<MappedFile> file{};
        std::vector<uint8_t> embedded{};
    };

    void load(Buffer& buffer, const Json& source, Bytes binary_chunk);
    /// What `range` names by its buffer, offset and length.
    [[nodiscard]] Bytes slice(const Json& range) const;
    void decompress_views();

    std::set<std::filesystem::path> buffer_files_;
    std::vector<Buffer> loaded_;
    std::vector<std::optional<std::vector<uint8_t>>> decompressed_;  ///< By view.
};

/// For messages: `kind` with the file's name, or with `index` if the bytes are embedded.
std::string describe(std::string_view kind, size_t index, const Json& source);

}  // namespace tessera::scene::gltf
