#pragma once

#include <cstddef>

namespace tessera::scene::gltf {

/// An accessor's type of number, by glTF's codes.
enum class Component : size_t { Int8 = 5120, Uint8, Int16, Uint16, Int32, Uint32, Float };

}  // namespace tessera::scene::gltf
