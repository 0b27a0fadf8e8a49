// Stream output, as OpenGL's transform feedback.
#pragma once

#include "bench/frames/frame.hpp"
#include "bench/frames/gl/enums.hpp"

namespace tessera::bench::gl {

/// Of each primitive that the pipeline streams out.
uint32_t streamed_corners(const Pipeline& pipeline);

void begin_feedback(uint32_t corners);
/// Writes a StreamCounts to the buffer.
void end_feedback(uint32_t corners, GLuint counts_buffer);

}  // namespace tessera::bench::gl
