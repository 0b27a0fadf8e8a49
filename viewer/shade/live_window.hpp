#pragma once

#include "options/options.hpp"

namespace tessera::viewer {

/// Plays the shader until the window is closed, and loads it again whenever its file changes.
void show_shader(const Options& options);

}  // namespace tessera::viewer
