#pragma once

#include <functional>
#include <string>
#include <tessera/device.hpp>

namespace tessera::viewer {

/// What the viewer needs of the world around it: a window, the clipboard, a terminal and a clock.
class Desktop {
public:
    Desktop() = default;
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    virtual ~Desktop() = default;

    /// The window's, in pixels.
    [[nodiscard]] virtual Extent size() const = 0;
    /// Pixels in a point.
    [[nodiscard]] virtual double scale() const = 0;
    [[nodiscard]] virtual double refresh_rate() const = 0;
    virtual void set_title(const std::string& title) = 0;
    /// Shows what `draw` leaves in a Bgra8UnormSrgb texture of the window's size.
    virtual void present(const Device& device, const std::function<void(const Texture&)>& draw) = 0;

    virtual void copy(const std::string& text) = 0;
    /// A line for scripts to read.
    virtual void print(const std::string& line) = 0;
    /// A line about something that has failed.
    virtual void complain(const std::string& line) = 0;
    /// In seconds.
    [[nodiscard]] virtual double now() const = 0;
};

}  // namespace tessera::viewer
