// Seeded GLSL programs, whose results the specification fixes: exactly for integers, and within float_error for floats.
#pragma once

#include "bench/frames/frame.hpp"

namespace tessera::test {

/// A frame whose textures are all attachments. Each pixel holds the results of one invocation of a random program,
/// which for some seeds is the vertex shader.
bench::Frame random_program_frame(uint32_t seed);

}  // namespace tessera::test
