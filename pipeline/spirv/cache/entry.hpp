// What the cache holds of a shader, and under which key.
#pragma once

#include <string_view>

#include "pipeline/spirv/stage.hpp"

namespace tessera::spirv {

struct Entry {
    Stage stage;  ///< Its functions are not encoded.
    std::vector<uint8_t> object;
};

/// A digest of everything that the entry depends on, this build of the compiler included.
std::string cache_key(const ShaderSource& source, const Variant& variant, Isa isa);

std::string encode_entry(const Entry& entry);
/// The bytes must come from this build's encode_entry(), as the key and the cache's checksum ensure.
Entry decode_entry(std::string_view bytes);

}  // namespace tessera::spirv
