#include "scene/import/gltf/glb.hpp"

#include <cstring>

#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/gltf/gltf.hpp"

namespace tessera::scene::gltf {
namespace {

uint32_t word_at(Bytes bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

}  // namespace

bool is_binary(Bytes file) { return as_text(file).starts_with("glTF"); }

Chunks chunks_of(Bytes file) {
    if (!is_binary(file)) return {.json = as_text(file)};
    constexpr size_t header_size = 12;
    constexpr size_t chunk_header_size = 8;
    if (file.size() < header_size) fail("the file is cut short: it has only {} bytes", file.size());
    if (word_at(file, 4) != 2) fail("it is GLB version {}, and only version 2 is supported", word_at(file, 4));
    const size_t length = word_at(file, 8);
    if (length > file.size()) fail("the file is cut short: it has {} of its {} bytes", file.size(), length);

    Chunks chunks;
    for (size_t at = header_size; at + chunk_header_size <= length;) {
        const size_t size = word_at(file, at);
        const std::string_view type = as_text(file.subspan(at + 4, 4));
        at += chunk_header_size;
        if (size > length - at) fail("a GLB chunk of {} bytes runs past the end of the file", size);
        if (type == "JSON" && chunks.json.empty()) chunks.json = as_text(file.subspan(at, size));
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = file.subspan(at, size);
        at += size;
    }
    if (chunks.json.empty()) fail("the GLB has no JSON chunk");
    return chunks;
}

}  // namespace tessera::scene::gltf
