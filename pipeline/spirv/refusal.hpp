// The compiler's messages.
#pragma once

#include <tessera/compiler.hpp>

#include "pipeline/api/message.hpp"

namespace tessera::spirv {

/// Replaces each {} in `pattern` with the next value.
[[noreturn]] void refuse_shader(std::string_view pattern, const auto&... values) {
    throw ShaderError(detail::message(pattern, values...));
}

/// As GLSL calls it. Booleans have become Uint by now.
std::string type_name(ScalarType type, uint32_t rows, uint32_t columns = 1);

/// The names in quotes, each once, or "none".
std::string list_names(std::vector<std::string> names);

}  // namespace tessera::spirv
