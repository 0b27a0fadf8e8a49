#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace tessera::spirv {

inline constexpr size_t digest_length = 64;

/// The BLAKE3 hash of the pieces, joined, in hexadecimal.
std::string digest(std::initializer_list<std::string_view> pieces);

}  // namespace tessera::spirv
