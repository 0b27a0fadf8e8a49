// Turns a Frame into the OpenGL calls that draw it.
#pragma once

#include "bench/frames/frame.hpp"
#include "bench/frames/gl/objects.hpp"
#include "bench/frames/gl/recorder.hpp"

namespace tessera::bench::gl {

/// No call in either script sets state to the value that an earlier call gave it.
struct Scripts {
    Script first;  ///< For a new context.
    Script again;  ///< For a context that has just drawn the frame.
};

Scripts write_scripts(const Frame& frame, Objects& objects);

}  // namespace tessera::bench::gl
