#include "window/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "window/desktop_scale.hpp"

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

/// By `factor`, or as far as the screen allows.
void enlarge(SDL_Window* window, double factor) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) == 0) {
        factor = std::max(1.0, std::min({factor, double(room.w) / width, double(room.h) / height}));
    }
    SDL_SetWindowSize(window, int(width * factor), int(height * factor));
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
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
                               SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN)) {
    if (window_ == nullptr) fail("cannot open a window");
    desktop_scale_ = desktop_scale(window_);
    if (desktop_scale_ > 1) enlarge(window_, desktop_scale_);
    SDL_ShowWindow(window_);
}

Extent Window::size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window_, &width, &height);
    return {uint32_t(width), uint32_t(height)};
}

double Window::scale() const { return desktop_scale_ * pixels_per_unit(); }

double Window::pixels_per_unit() const { return double(size().height) / height(); }

int Window::height() const {
    int height = 0;
    SDL_GetWindowSize(window_, nullptr, &height);
    return height;
}

double Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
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
