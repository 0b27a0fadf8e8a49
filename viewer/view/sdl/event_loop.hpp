#pragma once

#include "view/viewer.hpp"
#include "window/window.hpp"

namespace tessera::viewer {

/// Feeds SDL's events to the viewer until the window is closed, and sleeps while there is nothing to do.
void run_event_loop(Window& window, Viewer& viewer);

}  // namespace tessera::viewer
