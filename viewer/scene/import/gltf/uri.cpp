#include "scene/import/gltf/uri.hpp"

#include <modp_b64.h>

#include <charconv>

#include "scene/import/failure.hpp"
#include "scene/import/memory.hpp"

namespace tessera::scene::gltf {
namespace {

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

std::optional<std::vector<uint8_t>> decode_base64(std::string_view text) {
    std::vector<uint8_t> bytes;
    make_room(bytes, modp_b64_decode_len(text.size()));
    bytes.resize(bytes.capacity());
    const size_t size = modp_b64_decode(reinterpret_cast<char*>(bytes.data()), text.data(), text.size());
    if (size > bytes.size()) return std::nullopt;
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::vector<uint8_t> decode_data_uri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos) fail("its data URI has no comma");
    const std::string_view payload = uri.substr(comma + 1);
    const bool is_base64 = uri.substr(0, comma).ends_with(";base64");
    if (auto bytes = is_base64 ? decode_base64(payload) : std::nullopt) return std::move(*bytes);

    // As browsers do, take escapes, line breaks and missing padding too.
    std::string text = percent_decoded(payload);
    if (!is_base64) return {text.begin(), text.end()};
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    if (auto bytes = decode_base64(text.append(-text.size() % 4, '='))) return std::move(*bytes);
    fail("its data URI is not valid base64");
}

std::filesystem::path find_uri(const ModelFolder& folder, std::string_view uri) {
    const size_t scheme = uri.find("://");
    // A scheme of one letter is a drive.
    if (scheme != std::string_view::npos && scheme > 1 && !uri.starts_with("file://")) {
        fail("it is a URL, and a model may read only files");
    }
    // The escapes may be part of the file's name, as after a download.
    std::exception_ptr failure;
    for (const std::string& name : {percent_decoded(uri), std::string(uri)}) {
        try {
            return folder.find(name);
        } catch (const Error&) {
            if (!failure) failure = std::current_exception();
        }
    }
    std::rethrow_exception(failure);
}

}  // namespace tessera::scene::gltf
