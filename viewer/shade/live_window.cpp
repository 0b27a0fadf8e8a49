#include "shade/live_window.hpp"

#include <SDL_events.h>

#include <chrono>
#include <cmath>
#include <ctime>
#include <tessera/shader_file.hpp>
#include <thread>
#include <utility>

#include "report.hpp"
#include "shade/shadertoy.hpp"
#include "window/window.hpp"

namespace tessera::viewer {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Tells of new text once two looks in a row have found it, since editors empty or remove a file while they save it.
/// Comparing text, not times, also catches a file that is replaced by an older one.
class WatchedShader {
public:
    WatchedShader(std::filesystem::path path, const ShaderSource& loaded)
        : path_(std::move(path)), told_(loaded.glsl), seen_(loaded.glsl) {}

    std::optional<ShaderSource> changed() {
        constexpr std::chrono::milliseconds between_looks{50};
        if (Clock::now() < next_look_) return std::nullopt;
        next_look_ = Clock::now() + between_looks;
        try {
            ShaderSource source = read_shader(path_);
            if (std::exchange(seen_, source.glsl) != source.glsl || source.glsl == told_) return std::nullopt;
            told_ = source.glsl;
            return source;
        } catch (const ShaderError&) {
            return std::nullopt;
        }
    }

private:
    std::filesystem::path path_;
    std::string told_, seen_;
    Clock::time_point next_look_;
};

glm::vec4 date_now() {
    const Seconds now = std::chrono::system_clock::now().time_since_epoch();
    const auto whole = std::time_t(now.count());
    std::tm local{};
    localtime_r(&whole, &local);
    const double seconds = (local.tm_hour * 60 + local.tm_min) * 60 + local.tm_sec + (now.count() - double(whole));
    return {local.tm_year + 1900, local.tm_mon, local.tm_mday, seconds};
}

/// iMouse's xy is where the left button was last held, and its zw where it was pressed. z is positive while it is
/// down, and w in the first frame of that.
class Mouse {
public:
    explicit Mouse(const Window& window) : window_(window) {}

    void handle(const SDL_Event& event) {
        const bool left = event.button.button == SDL_BUTTON_LEFT;
        if (event.type == SDL_MOUSEBUTTONDOWN && left) {
            move_to(event.button.x, event.button.y);
            value_.z = value_.x;
            value_.w = value_.y;
        } else if (event.type == SDL_MOUSEBUTTONUP && left) {
            value_.z = -std::abs(value_.z);
        } else if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) {
            move_to(event.motion.x, event.motion.y);
        }
    }

    glm::vec4 take_for_frame() {
        const glm::vec4 value = value_;
        value_.w = -std::abs(value_.w);
        return value;
    }

private:
    void move_to(int x, int y) {
        value_.x = float(x * window_.pixels_per_unit());
        value_.y = float((window_.height() - 1 - y) * window_.pixels_per_unit());
    }

    const Window& window_;
    glm::vec4 value_{0};
};

/// Whether the window stays open.
bool read_events(Mouse& mouse) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return false;
        mouse.handle(event);
    }
    return true;
}

void load_or_report(Shadertoy& toy, const ShaderSource& source) {
    try {
        toy.load(source);
    } catch (const ShaderError& error) {
        print_shader_error(error);
    } catch (const Error& error) {
        print_error(error.what());
    }
}

}  // namespace

void show_shader(const Options& options) {
    const std::filesystem::path& path = options.files[0];
    const ShaderSource first = read_shader(path);
    const Display display;
    const Device device({.threads = options.threads});
    constexpr Format format = Format::Bgra8Unorm;
    Shadertoy toy(device, options, format);
    load_or_report(toy, first);

    Window window(printable(path.filename().string()) + " - Tessera", options.width, options.height);
    WatchedShader watched(path, first);
    Mouse mouse(window);
    Moment moment;
    const Clock::time_point start = Clock::now();
    for (Clock::time_point now = start; read_events(mouse); ++moment.frame) {
        if (const std::optional<ShaderSource> source = watched.changed()) load_or_report(toy, *source);
        moment.time = float(options.shader_time + Seconds(now - start).count());
        moment.mouse = mouse.take_for_frame();
        moment.date = date_now();
        window.present(device,
                       [&](const Texture& target) { toy.draw(target.create_view({.format = format}), moment); });
        std::this_thread::sleep_until(now + Seconds(1 / window.refresh_rate()));
        const Clock::time_point before = std::exchange(now, Clock::now());
        moment.time_step = float(Seconds(now - before).count());
    }
}

}  // namespace tessera::viewer
