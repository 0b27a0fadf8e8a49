#pragma once

struct SDL_Window;

namespace tessera::viewer {

/// How much larger than at 96 dots an inch the user wants things, where that is left to each program, as on X11.
/// Elsewhere it is 1: the display server has scaled the window's units.
double desktop_scale(SDL_Window* window);

}  // namespace tessera::viewer
