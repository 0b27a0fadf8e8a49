// Completes a pipeline's GLSL, and links it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/frames/gl/enums.hpp"
#include "bench/frames/glsl.hpp"

namespace tessera::bench::gl {

struct ProgramSource {
    std::map<GlslStage, std::string> stages;
    std::vector<std::string> streamed;  ///< As glTransformFeedbackVaryings() takes them.

    auto operator<=>(const ProgramSource&) const = default;
};

ProgramSource source_of(const Pipeline& pipeline, bool upside_down);
GLuint link(const ProgramSource& source);

}  // namespace tessera::bench::gl
