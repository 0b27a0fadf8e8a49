#include "app.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "window_loop.hpp"

namespace example {
namespace {

/// A learner who changes an example should see Tessera's message, and no core dump.
[[noreturn]] void report_and_exit() {
    if (!std::current_exception()) std::abort();
    try {
        throw;
    } catch (const std::exception& error) {
        std::fflush(stdout);
        std::fprintf(stderr, "error: %s\n", error.what());
        std::_Exit(dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : 1);
    }
}

Options start(int argc, char** argv, const Settings& settings) {
    std::set_terminate(report_and_exit);
    return parse_options(argc, argv, settings);
}

}  // namespace

App::App(int argc, char** argv, const Settings& settings)
    : options_(start(argc, argv, settings)), device_({.threads = options_.threads}) {}

void App::run(const Draw& draw, bool animated) const {
    if (options_.window) return run_window(device_, options_, draw, animated);
    Frame frame(device_);
    frame.time = options_.time;
    frame.set_target(device_.create_texture({.size = options_.size, .format = screen_format, .label = "picture"}));
    draw(frame);
    tessera::write_png(options_.output, device_.read(frame.target));
    std::printf("Wrote %s\n", options_.output.c_str());
}

}  // namespace example
