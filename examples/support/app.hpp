// What every example needs besides its idea: a command line, a device, and a PNG or a window to draw into.
#pragma once

#include <functional>
#include <tessera/device.hpp>

#include "frame.hpp"
#include "options.hpp"

namespace example {

using Draw = std::function<void(const Frame&)>;

class App {
public:
    /// Ends the process after --help, and with status 2 for a wrong command line. From here on, an exception that
    /// nobody catches ends it with one line and status 1.
    App(int argc, char** argv, const Settings& settings);

    [[nodiscard]] const tessera::Device& device() const { return device_; }

    /// Writes one frame to a PNG. With --window, draws whenever the size changes or a key is held, until it is closed.
    void show(const Draw& draw) const { run(draw, false); }
    /// The same, but a window is drawn continually while Frame::time goes on.
    void animate(const Draw& draw) const { run(draw, true); }

private:
    void run(const Draw& draw, bool animated) const;

    Options options_;
    tessera::Device device_;
};

}  // namespace example
