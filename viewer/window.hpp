// A resizable window whose pixels Tessera draws into directly.
#pragma once

#include <functional>
#include <string>
#include <tessera/device.hpp>

struct SDL_Window;

namespace tessera::viewer {

/// The connection to the display, which is made before any window.
///
/// It and its windows last until the process ends. SDL_WaitEvent wakes itself through a second X11 connection; if the
/// server gets to that message after the window is destroyed, Xlib prints an error and exits with status 1.
class Display {
public:
    /// Throws Error if there is none.
    Display();
};

class Window {
public:
    Window(const std::string& title, uint32_t width, uint32_t height);

    /// In the units of mouse events.
    [[nodiscard]] int height() const;
    void set_title(const std::string& title);
    /// Shows what `draw` leaves in a texture of the window's present size. Its work must be done when it returns.
    void present(const Device& device, const std::function<void(const Texture&)>& draw);
    /// Shows the last picture again.
    void repaint();

private:
    SDL_Window* window_;
};

}  // namespace tessera::viewer
