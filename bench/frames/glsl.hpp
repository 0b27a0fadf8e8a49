// Completes a pipeline's GLSL for one API.
#pragma once

#include <map>
#include <string>

#include "bench/frames/frame.hpp"

namespace tessera::bench {

enum class GlslStage : uint8_t { Vertex, Control, Evaluation, Geometry, Fragment };

/// A subpass's input i takes the binding of texture `first_input_binding + i`.
inline constexpr uint32_t first_input_binding = 16;

/// What an API needs around a Program's text.
struct Dialect {
    std::string vertex_prelude{};
    std::string fragment_prelude{};
    std::string ending{};  ///< Statements that finish each vertex of the last stage.
};

/// Whole shaders, for the stages that the pipeline has and always for the fragment stage.
std::map<GlslStage, std::string> complete_glsl(const Pipeline& pipeline, const Dialect& dialect);

}  // namespace tessera::bench
