// What a buffer's or an image's URI refers to. Errors give the cause alone.
#pragma once

#include "scene/import/files.hpp"

namespace tessera::scene::gltf {

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }

/// The media type makes no difference.
std::vector<uint8_t> decode_data_uri(std::string_view uri);

/// Refuses a URL.
std::filesystem::path find_uri(const ModelFolder& folder, std::string_view uri);

}  // namespace tessera::scene::gltf
