// Links object code into the process.
#pragma once

#include <span>
#include <tessera/core/shader_interface.hpp>

namespace tessera::spirv {

/// Gives the shader the function of an object from translate(). It is unloaded with the last copy of Shader::code.
/// Throws Error, or std::bad_alloc.
void load_function(Shader& shader, Isa isa, std::span<const uint8_t> object);

}  // namespace tessera::spirv
