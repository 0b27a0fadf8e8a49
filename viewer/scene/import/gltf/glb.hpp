// The binary container.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tessera::scene::gltf {

using Bytes = std::span<const uint8_t>;

struct Chunks {
    std::string_view json{};
    Bytes binary{};
};

/// A file that is not a GLB is all JSON.
Chunks chunks_of(Bytes file);

}  // namespace tessera::scene::gltf
