#include "scene/import/gltf/document.hpp"

#include <charconv>
#include <cstring>

#include "scene/import/failure.hpp"
#include "scene/import/gltf/gltf.hpp"

namespace tessera::scene::gltf {
namespace {

constexpr uint32_t glb_magic = 0x46546C67;
constexpr uint32_t json_chunk_type = 0x4E4F534A;
constexpr uint32_t binary_chunk_type = 0x004E4942;

uint32_t word_at(Bytes bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

struct Chunks {
    Bytes json;
    Bytes binary;
};

Chunks split_glb(Bytes file) {
    constexpr size_t header_size = 12;
    constexpr size_t chunk_header_size = 8;
    if (file.size() < header_size) fail("the file is cut short: it has only {} bytes", file.size());
    if (word_at(file, 4) != 2) fail("it is GLB version {}, and only version 2 is supported", word_at(file, 4));
    const size_t length = word_at(file, 8);
    if (length > file.size()) fail("the file is cut short: it has {} of its {} bytes", file.size(), length);

    Chunks chunks;
    for (size_t at = header_size; at + chunk_header_size <= length;) {
        const size_t size = word_at(file, at);
        const uint32_t type = word_at(file, at + 4);
        at += chunk_header_size;
        if (size > length - at) fail("a GLB chunk of {} bytes runs past the end of the file", size);
        if (type == json_chunk_type && chunks.json.empty()) chunks.json = file.subspan(at, size);
        if (type == binary_chunk_type && chunks.binary.empty()) chunks.binary = file.subspan(at, size);
        at += size;
    }
    if (chunks.json.empty()) fail("the GLB has no JSON chunk");
    return chunks;
}

bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }

/// A "%" that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (size_t i = 0; i < text.size(); ++i) {
        const char* const at = &text[i];
        uint8_t byte = 0;
        const bool escape =
            *at == '%' && i + 2 < text.size() && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
        decoded += escape ? char(byte) : *at;
        if (escape) i += 2;
    }
    return decoded;
}

std::vector<uint8_t> decode_data_uri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos) fail("its data URI has no comma");
    const std::string payload = percent_decoded(uri.substr(comma + 1));
    if (!uri.substr(0, comma).ends_with(";base64")) return {payload.begin(), payload.end()};

    // tinygltf knows only a few media types, and the type makes no difference here.
    std::vector<uint8_t> bytes;
    std::string type;
    if (!tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream;base64," + payload, 0, false)) {
        fail("its data URI is not valid base64");
    }
    return bytes;
}

}  // namespace

bool is_binary(std::span<const uint8_t> file) { return file.size() >= 4 && word_at(file, 0) == glb_magic; }

std::string describe(std::string_view kind, size_t index, const Source& source) {
    if (source.uri.empty() || is_data_uri(source.uri)) return fmt::format("{} {}", kind, index);
    return fmt::format("{} \"{}\"", kind, source.uri);
}

Document::Document(Bytes file, const ModelFolder& folder) : folder_(folder) {
    const Chunks chunks = is_binary(file) ? split_glb(file) : Chunks{file, {}};
    parsed_ = parse(chunks.json);
    for (const Source& source : parsed_.buffers) {
        try {
            buffers_.push_back(load_buffer(source, buffers_.empty() ? chunks.binary : Bytes()));
        } catch (const Error& error) {
            fail("cannot read {}: {}", describe("buffer", buffers_.size(), source), error.what());
        }
    }
}

Bytes Document::load_buffer(const Source& source, Bytes binary_chunk) {
    if (source.uri.empty() && binary_chunk.empty()) fail("it has no URI and no GLB chunk");
    const Bytes bytes = source.uri.empty() ? binary_chunk : Bytes(loaded_.emplace_back(read_uri(source.uri)));
    if (bytes.size() < source.byte_length) fail("it has {} of its {} bytes", bytes.size(), source.byte_length);
    return bytes.first(source.byte_length);
}

const Source& Document::image(int index) const { return look_up(parsed_.images, index, "image"); }

Bytes Document::buffer_view(int index) const {
    const tinygltf::BufferView& view = look_up(parsed_.model.bufferViews, index, "buffer view");
    const Bytes buffer = look_up(buffers_, view.buffer, "buffer");
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
        fail("buffer view {} ends at byte {}, but its buffer has {}", index, view.byteOffset + view.byteLength,
             buffer.size());
    }
    return buffer.subspan(view.byteOffset, view.byteLength);
}

std::vector<uint8_t> Document::read_uri(const std::string& uri) const {
    if (is_data_uri(uri)) return decode_data_uri(uri);
    if (uri.find("://") != std::string::npos) fail("it is a URL, and a model may read only files in its own folder");
    return folder_.read(percent_decoded(uri));
}

}  // namespace tessera::scene::gltf
