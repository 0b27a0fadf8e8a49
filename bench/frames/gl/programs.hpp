// Completes a pipeline's GLSL, and links it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/frames/frame.hpp"
#include "bench/frames/gl/enums.hpp"

namespace tessera::bench::gl {

/// A subpass's input i is bound to this texture unit plus i.
inline constexpr GLuint first_input_unit = 16;

struct ProgramSource {
    std::map<GLenum, std::string> stages;
    std::vector<std::string> streamed;  ///< As glTransformFeedbackVaryings() takes them.

    auto operator<=>(const ProgramSource&) const = default;
};

ProgramSource source_of(const Pipeline& pipeline, bool upside_down);
GLuint link(const ProgramSource& source);

}  // namespace tessera::bench::gl
