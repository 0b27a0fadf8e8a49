#pragma once

#include "app.hpp"

namespace example {

/// Shows what `draw` makes in a window, and returns when that is closed.
void run_window(const tessera::Device& device, const Options& options, const Draw& draw, bool animated);

}  // namespace example
