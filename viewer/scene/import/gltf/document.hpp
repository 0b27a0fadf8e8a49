// A parsed glTF file and the bytes that it refers to.
//
// tinygltf is shown neither buffers nor images. It would read them all, used or not, look for them in the working
// directory too, turn "+" in their names into a space, and refuse a buffer's file if it has bytes to spare.
#pragma once

#include <tiny_gltf.h>

#include <span>
#include <string>
#include <vector>

#include "scene/import/files.hpp"

namespace tessera::scene::gltf {

using Bytes = std::span<const uint8_t>;

/// Where a buffer's or an image's bytes are.
struct Source {
    std::string uri;  ///< Empty for a GLB's own buffer, and for an image in a buffer view.
    int buffer_view = -1;
    size_t byte_length = 0;
};

struct Parsed {
    tinygltf::Model model;  ///< Its indices and ranges are unchecked.
    std::vector<Source> buffers;
    std::vector<Source> images;
};

/// Throws Error unless `text` is glTF 2 that requires only supported extensions.
Parsed parse(Bytes text);

/// Whether the importer does what the extension asks.
bool is_supported(std::string_view extension);

/// Any thread may use it. The file's bytes and the folder must outlive it.
class Document {
public:
    Document(Bytes file, const ModelFolder& folder);

    const tinygltf::Model* operator->() const { return &parsed_.model; }
    [[nodiscard]] const Source& image(int index) const;
    /// Throws Error if the view does not lie within its buffer.
    [[nodiscard]] Bytes buffer_view(int index) const;
    /// What a data URI holds, or the file that a relative URI names.
    [[nodiscard]] std::vector<uint8_t> read_uri(const std::string& uri) const;

private:
    Bytes load_buffer(const Source& source, Bytes binary_chunk);

    const ModelFolder& folder_;
    Parsed parsed_;
    std::vector<std::vector<uint8_t>> loaded_;
    std::vector<Bytes> buffers_;
};

/// For messages: `kind` with the file's name, or with `index` if the bytes are embedded.
std::string describe(std::string_view kind, size_t index, const Source& source);

}  // namespace tessera::scene::gltf
