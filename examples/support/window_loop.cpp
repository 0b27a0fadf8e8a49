#include "window_loop.hpp"

#include <SDL_events.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include "viewer/window/window.hpp"

namespace example {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::microseconds frame_period{16'667};
/// Slower frames slow the animation down. Otherwise a simulation that fell behind would fall ever further.
constexpr float longest_time_step = 0.1f;

tessera::viewer::Display open_display() {
    try {
        return {};
    } catch (const tessera::Error&) {
        throw tessera::Error("there is no display to open a window on; without --window, the example writes a PNG");
    }
}

class WindowLoop {
public:
    WindowLoop(const tessera::Device& device, const Options& options)
        : window_(std::string(options.name) + " - Tessera", options.size.width, options.size.height), frame_(device) {
        frame_.time = options.time;
    }

    void run(const Draw& draw, bool animated) {
        while (open_) {
            const Clock::time_point start = Clock::now();
            present(draw);
            read_events(!animated && frame_.keys.empty());
            std::this_thread::sleep_until(start + frame_period);
            frame_.time_step = std::min(std::chrono::duration<float>(Clock::now() - start).count(), longest_time_step);
            if (animated) frame_.time += frame_.time_step;
            ++frame_.number;
        }
    }

private:
    void present(const Draw& draw) {
        window_.present(frame_.device, [&](const tessera::Texture& target) {
            frame_.set_target(target);
            draw(frame_);
            frame_.device.queue().wait_idle();
        });
        std::fflush(stdout);
    }

    void read_events(bool wait) {
        SDL_Event event;
        frame_.keys = held_;
        for (bool stale = !wait; !stale;) {
            if (SDL_WaitEvent(&event) == 0) throw tessera::Error(std::string("cannot read events: ") + SDL_GetError());
            stale = handle(event);
        }
        while (SDL_PollEvent(&event) != 0) handle(event);
    }

    /// Whether the event calls for a new frame.
    bool handle(const SDL_Event& event) {
        switch (event.type) {
            case SDL_QUIT: open_ = false; return true;
            case SDL_KEYDOWN: press(event.key); return true;
            case SDL_KEYUP: std::erase(held_, SDL_GetKeyName(event.key.keysym.sym)); return false;
            case SDL_WINDOWEVENT:
                return event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
                       event.window.event == SDL_WINDOWEVENT_EXPOSED;
            default: return false;
        }
    }

    /// A key counts for the next frame even if it is released before that.
    void press(const SDL_KeyboardEvent& key) {
        if (key.keysym.sym == SDLK_ESCAPE) open_ = false;
        if (key.repeat != 0) return;
        held_.emplace_back(SDL_GetKeyName(key.keysym.sym));
        frame_.keys.push_back(held_.back());
    }

    tessera::viewer::Display display_ = open_display();
    tessera::viewer::Window window_;
    Frame frame_;
    std::vector<std::string> held_;
    bool open_ = true;
};

}  // namespace

void run_window(const tessera::Device& device, const Options& options, const Draw& draw, bool animated) {
    WindowLoop loop(device, options);
    if (options.keys != nullptr) std::puts(options.keys);
    loop.run(draw, animated);
}

}  // namespace example
