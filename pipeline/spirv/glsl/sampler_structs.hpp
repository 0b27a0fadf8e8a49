// SPIR-V has no structs with samplers in them, so each such member becomes a variable of its own.
#pragma once

#include "pipeline/spirv/glsl/tokens.hpp"

namespace tessera::glsl {

/// Beside each uniform or parameter `m` whose struct has a sampler `map`, declares one whose name is the single token
/// `m.map`, and is an array if `m` is. The tokens must be a valid shader. Throws Diagnostic if such a struct is a
/// member of another, or if both it and its sampler are arrays.
void flatten_sampler_structs(std::vector<Token>& tokens, int version);

}  // namespace tessera::glsl
