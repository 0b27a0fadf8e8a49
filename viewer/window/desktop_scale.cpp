#include "window/desktop_scale.hpp"

#include <SDL_loadso.h>
#include <SDL_syswm.h>

#include <algorithm>

namespace tessera::viewer {

// Desktops put their scale in the resource Xft.dpi. SDL 2 gives only a monitor's physical density, which says nothing
// of how far away it stands.
double desktop_scale([[maybe_unused]] SDL_Window* window) {
    double dots_an_inch = 96;
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_TRUE && info.subsystem == SDL_SYSWM_X11) {
        // SDL has loaded Xlib by now.
        const auto get_default =
            reinterpret_cast<decltype(&XGetDefault)>(SDL_LoadFunction(SDL_LoadObject("libX11.so.6"), "XGetDefault"));
        const char* value = get_default != nullptr ? get_default(info.info.x11.display, "Xft", "dpi") : nullptr;
        if (value != nullptr) dots_an_inch = SDL_atoi(value);
    }
#endif
    return std::clamp(dots_an_inch / 96, 1.0, 4.0);
}

}  // namespace tessera::viewer
