#pragma once

#include <string>

namespace tessera::scene::gltf {

inline constexpr int deepest_json = 128;

/// For text that simdjson refuses, which does not say where. Throws Error with the line and the cause. Valid text whose
/// only fault is an integer beyond 64 bits comes back with that as a floating-point number.
std::string rewrite_or_refuse(std::string_view text);

}  // namespace tessera::scene::gltf
