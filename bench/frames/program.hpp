// A pipeline's shaders, in both languages, and the slots through which they find their resources.
#pragma once

#include <cstdint>
#include <string>
#include <tessera/render_pipeline.hpp>
#include <vector>

namespace tessera::bench {

/// A draw's uniform block i is `layout(binding = i)` in GLSL and binding 0 of group i in C++.
inline constexpr uint32_t max_uniform_blocks = 3;

/// A draw's texture i is `layout(binding = i)` in GLSL. In C++ it and its sampler are in this group.
inline constexpr uint32_t texture_group = max_uniform_blocks;
constexpr uint32_t texture_binding(uint32_t i) { return 2 * i; }
constexpr uint32_t sampler_binding(uint32_t i) { return 2 * i + 1; }

/// A stage that a program may lack. Its GLSL leaves out the `layout(...) in;` and `layout(...) out;` that say what kind
/// of primitives it takes and gives: they follow from the C++ form and the pipeline.
struct OptionalStage {
    std::string glsl{};
    Shader shader{};
};

/// The GLSL is version 4.50 without its #version line, in Tessera's coordinates. It may use gl_VertexIndex,
/// gl_InstanceIndex and subpassLoad(), and declares a subpass's input as `INPUT_ATTACHMENT(index, name);`.
/// Declare varyings in the same order in both stages: Vulkan matches them by that, as the C++ does.
struct Program {
    std::string vertex_glsl{};
    std::string fragment_glsl{};  ///< Empty if only depth and stencil are drawn.
    Shaders shaders{};
    OptionalStage control{};
    OptionalStage evaluation{};
    OptionalStage geometry{};
    /// For stream output: what the GLSL calls each output of last_stage(). Name a copy of the position, since
    /// gl_Position is turned upside down.
    std::vector<std::string> output_names{};

    /// The one whose vertices are streamed and clipped.
    [[nodiscard]] const Shader& last_stage() const {
        if (geometry.shader) return geometry.shader;
        return evaluation.shader ? evaluation.shader : shaders.vertex;
    }
};

}  // namespace tessera::bench
