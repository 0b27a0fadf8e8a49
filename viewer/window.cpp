#include "window.hpp"

#include <SDL.h>

#include <cstdlib>
#include <memory>

namespace tessera::viewer {
namespace {

[[noreturn]] void fail(const std::string& what) { throw Error(what + ": " + SDL_GetError()); }

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

bool is_bgra8(const SDL_Surface& surface) {
    return surface.format->format == SDL_PIXELFORMAT_RGB888 || surface.format->format == SDL_PIXELFORMAT_BGRA32;
}

Texture texture_in(const Device& device, const SDL_Surface& surface) {
    const auto pitch = size_t(surface.pitch);
    return device.create_texture(
        {.size = {uint32_t(surface.w), uint32_t(surface.h)}, .format = Format::Bgra8UnormSrgb, .label = "window"},
        {.bytes = {static_cast<std::byte*>(surface.pixels), pitch * size_t(surface.h)}, .bytes_per_row = pitch});
}

}  // namespace

Display::Display() {
    // Left to choose, SDL falls back to a driver that shows nothing, and the Wayland library prints errors of its own.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, is_set("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        throw Error("there is no display to open a window on; `tessera render [MODEL] -o OUT.png` needs none");
    }
    // X11 can share the window's memory with this process, which SDL would otherwise copy through OpenGL.
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Window::Window(const std::string& title, uint32_t width, uint32_t height)
    : window_(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, int(width), int(height),
                               SDL_WINDOW_RESIZABLE)) {
    if (window_ == nullptr) fail("cannot open a window");
}

int Window::height() const {
    int height = 0;
    SDL_GetWindowSize(window_, nullptr, &height);
    return height;
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }

void Window::present(const Device& device, const std::function<void(const Texture&)>& draw) {
    SDL_Surface* const shown = SDL_GetWindowSurface(window_);
    if (shown == nullptr) fail("cannot draw in the window");
    if (is_bgra8(*shown)) {
        draw(texture_in(device, *shown));
    } else {
        const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> drawn(
            SDL_CreateRGBSurfaceWithFormat(0, shown->w, shown->h, 32, SDL_PIXELFORMAT_RGB888), SDL_FreeSurface);
        if (!drawn) fail("cannot draw in the window");
        draw(texture_in(device, *drawn));
        if (SDL_BlitSurface(drawn.get(), nullptr, shown, nullptr) != 0) fail("cannot draw in the window");
    }
    repaint();
}

// It fails only between a resize and the picture that follows it.
void Window::repaint() { SDL_UpdateWindowSurface(window_); }

}  // namespace tessera::viewer
