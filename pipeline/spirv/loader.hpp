// Links object code into the process.
#pragma once

#include <span>
#include <string>
#include <tessera/core/shader_interface.hpp>

namespace tessera::spirv {

/// Gives the shader the function `symbol` of an object from translate(). It is unloaded with the last copy of
/// Shader::code. Objects with one symbol must be the same, and are loaded once. Throws Error.
void load_function(Shader& shader, Isa isa, const std::string& symbol, std::span<const uint8_t> object);

}  // namespace tessera::spirv
