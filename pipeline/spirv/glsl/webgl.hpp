// GLSL ES 1.00 and 3.00, from which glslang makes no SPIR-V, rewritten as GLSL 4.50.
#pragma once

#include <map>
#include <string>
#include <tessera/core/shader_interface.hpp>

namespace tessera::glsl {

struct Upgraded {
    std::string text;                                   ///< With the same line numbers.
    std::map<std::string, std::string> original_names;  ///< By the names in `text`.
    bool one_color_for_all = false;                     ///< It has gl_FragColor and GL_EXT_draw_buffers.
};

/// Checks the text at its own version, 100 or 300, first. Throws Diagnostic.
Upgraded upgrade_webgl(const std::string& text, ShaderStage stage, int version);

/// Restores the author's names in a message from upgrade_webgl(), or about its result.
std::string without_prefixes(std::string text);

}  // namespace tessera::glsl
