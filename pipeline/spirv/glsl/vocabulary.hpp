// The words that GLSL ES 1.00 and 3.00 define. A version is 100 or 300.
#pragma once

#include <optional>
#include <string_view>

namespace tessera::glsl {

bool is_keyword(std::string_view word, int version);
bool is_sampler_type(std::string_view word, int version);
bool is_swizzle(std::string_view word);
/// Whether glslang refuses it in 1.00, although only later versions reserve it.
bool is_reserved_too_early(std::string_view word);

/// Its name in GLSL 4.50. Nothing if the version, with WebGL's extensions, has no such function.
std::optional<std::string_view> built_in_function(std::string_view word, int version);
/// For a word that starts with gl_, its name in GLSL 4.50. Nothing if Vulkan has no such variable.
std::optional<std::string_view> built_in_variable(std::string_view word);

}  // namespace tessera::glsl
