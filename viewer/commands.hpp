// What `tessera` does, other than open a window. Each throws what stops it altogether.
#pragma once

#include "options/options.hpp"

namespace tessera::viewer {

/// Returns whether every model gave all its files. Those that did not have been reported.
bool run_render(const Options& options);

void run_info(const Options& options);

/// Returns whether the pictures are the same, within the tolerance.
bool run_diff(const Options& options);

}  // namespace tessera::viewer
