// The calls into glslang. Each throws a Diagnostic for the first error.
#pragma once

#include <array>
#include <string>
#include <tessera/core/shader_interface.hpp>
#include <vector>

#include "pipeline/spirv/glsl/diagnostic.hpp"

namespace tessera::glsl {

/// One module twice, with the same ids. glslang's own choices collide with the source's and with other stages', but
/// the difference between the two shows what the source left open.
struct Generated {
    /// Variables lack the locations that the source does not give. Missing bindings are 0.
    std::vector<uint32_t> as_written;
    /// The missing locations rise in order of declaration. Missing bindings are 0, and the others are 1 too high.
    std::vector<uint32_t> mapped;
};

/// Under Vulkan's rules, relaxed to take loose uniforms and gl_VertexID.
Generated generate_spirv(const std::string& text, ShaderStage stage);

/// Directives that count as coming before the text.
struct Preamble {
    std::string macros, extensions;
};

/// Checks the text under OpenGL ES's rules, as version 1.00 if it names none, and gives it preprocessed. Every token
/// stays on its line.
std::string check_and_preprocess(const std::string& text, ShaderStage stage, const Preamble& preamble);

std::array<int, 3> glslang_version();

}  // namespace tessera::glsl
