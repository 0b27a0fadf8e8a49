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
    /// The size is in points, of which each has scale() pixels.
    Window(const std::string& title, uint32_t width, uint32_t height);

    /// In pixels.
    [[nodiscard]] Extent size() const;
    /// Pixels for each point: 1 on an ordinary display, and often 2 on a dense one. Text and controls grow by it.
    [[nodiscard]] double scale() const;
    /// Pixels for each unit of mouse events.
    [[nodiscard]] double pixels_per_unit() const;
    /// In the units of mouse events.
    [[nodiscard]] int height() const;
    /// How many pictures a second its display shows.
    [[nodiscard]] double refresh_rate() const;
    void set_title(const std::string& title);
    /// Shows what `draw` leaves in a texture of the window's present size. Its work must be done when it returns.
    void present(const Device& device, const std::function<void(const Texture&)>& draw);
    /// Shows the last picture again.
    void repaint();

private:
    SDL_Window* window_;
    double desktop_scale_ = 1;
};

}  // namespace tessera::viewer
