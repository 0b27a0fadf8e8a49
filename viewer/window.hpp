// A resizable window whose pixels Tessera draws into directly.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <tessera/device.hpp>

struct SDL_Window;

namespace tessera::viewer {

/// The connection to the display, which has to outlive all windows.
class Display {
public:
    /// Throws Error if there is none.
    Display();
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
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
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
};

}  // namespace tessera::viewer
