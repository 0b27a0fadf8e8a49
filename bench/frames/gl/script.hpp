// Turns a Frame into the OpenGL calls that draw it.
#pragma once

#include <functional>
#include <vector>

#include "bench/frames/frame.hpp"
#include "bench/frames/gl/objects.hpp"

namespace tessera::bench::gl {

using Script = std::vector<std::function<void()>>;

/// No call in either script sets state to the value that an earlier call gave it.
struct Scripts {
    Script first;  ///< For a new context.
    Script again;  ///< For a context that has just drawn the frame.
};

Scripts write_scripts(const Frame& frame, Objects& objects);

}  // namespace tessera::bench::gl
