// What is valid in GLSL ES 1.00 alone, rewritten so that GLSL 4.50 takes it. The tokens must be a valid shader.
#pragma once

#include <set>

#include "pipeline/spirv/glsl/tokens.hpp"

namespace tessera::glsl {

/// A fragment shader repeats `invariant` on its inputs.
void drop_invariance(std::vector<Token>& tokens);

/// A function's body may declare a parameter's name again.
void nest_function_bodies(std::vector<Token>& tokens);

/// The built-in functions that the shader overloads for integers, as 4.50 has done since.
std::set<std::string> find_integer_overloads(const std::vector<Token>& tokens);
/// Defines the float forms of one of those under another name, which the shader's own forms can then share.
std::string define_float_forms(const std::string& function, const std::string& new_name);

}  // namespace tessera::glsl
