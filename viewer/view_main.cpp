// tessera-view, the program that `tessera view` starts with its own arguments.
#include <SDL_events.h>
#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "report.hpp"
#include "scene/render/renderer.hpp"
#include "subject.hpp"
#include "window/window.hpp"

namespace tessera::viewer {
namespace {

enum class Quality : uint8_t { Draft, Final };

constexpr double degrees_per_window_height = 180;
constexpr double distance_per_wheel_step = 0.88;
/// If a final picture takes longer than this, drafts are shown while the camera moves.
constexpr double fluid_frame_ms = 17;
/// How long the camera rests before a draft is replaced.
constexpr int settle_ms = 150;

struct Subject {
    scene::Camera camera;
    scene::Renderer renderer;
};

Subject load_subject(const Device& device, const Options& options) {
    scene::Imported imported =
        load_model(options.files.empty() ? std::nullopt : std::optional(options.files[0]), options);
    scene::Renderer renderer({device, std::move(imported.model)}, load_environment(device, options));
    for (const std::string& warning : imported.warnings) print_warning(warning);
    return {scene::frame(renderer.figure(), options.camera, options.aspect()), std::move(renderer)};
}

class Viewer {
public:
    explicit Viewer(const Options& options)
        : device_({.threads = options.threads}),
          subject_(load_subject(device_, options)),
          camera_(subject_.camera),
          name_(!options.files.empty() ? options.files[0].filename().string() + " - Tessera" : "Tessera"),
          window_(name_, options.width, options.height) {}

    void run() {
        device_.queue().wait_idle();  // Or the first frame's time would include making the mip levels.
        draw(Quality::Final);
        while (open_) {
            SDL_Event event;
            if (SDL_WaitEventTimeout(&event, shown_ == Quality::Draft ? settle_ms : -1) == 0) {
                if (shown_ == Quality::Final) throw Error(std::string("cannot read events: ") + SDL_GetError());
                draw(Quality::Final);
                continue;
            }
            // Everything that piled up during the last frame goes into one new one.
            do {
                handle(event);
            } while (SDL_PollEvent(&event) != 0);
            if (open_ && stale_) draw(final_ms_ > fluid_frame_ms ? Quality::Draft : Quality::Final);
        }
    }

private:
    void handle(const SDL_Event& event) {
        switch (event.type) {
            case SDL_QUIT: open_ = false; break;
            case SDL_KEYDOWN: press(event.key.keysym.sym); break;
            case SDL_MOUSEMOTION: drag(event.motion); break;
            case SDL_MOUSEWHEEL:
                camera_.dolly(std::pow(distance_per_wheel_step, event.wheel.preciseY));
                stale_ = true;
                break;
            case SDL_WINDOWEVENT:
                if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) stale_ = true;
                if (event.window.event == SDL_WINDOWEVENT_EXPOSED && !stale_) window_.repaint();
                break;
            default: break;
        }
    }

    void press(SDL_Keycode key) {
        if (key == SDLK_ESCAPE) open_ = false;
        if (key == SDLK_HOME) {
            camera_ = subject_.camera;
            stale_ = true;
        }
    }

    /// The model follows the pointer.
    void drag(const SDL_MouseMotionEvent& motion) {
        const glm::dvec2 shift = glm::dvec2(motion.xrel, -motion.yrel) / double(window_.height());
        if ((motion.state & SDL_BUTTON_LMASK) != 0) {
            camera_.orbit(-shift.x * degrees_per_window_height, -shift.y * degrees_per_window_height);
            stale_ = true;
        } else if ((motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0) {
            camera_.pan(shift);
            stale_ = true;
        }
    }

    void draw(Quality quality) {
        double ms = 0;
        window_.present(device_, [&](const Texture& target) {
            const auto start = std::chrono::steady_clock::now();
            subject_.renderer
                .draw(target, camera_,
                      quality == Quality::Final ? scene::Look{} : scene::Look{.samples = 1, .anisotropic = false})
                .wait();
            ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        });
        window_.set_title(fmt::format("{} - {:.1f} ms{}", name_, ms, quality == Quality::Draft ? " (draft)" : ""));
        if (quality == Quality::Final) final_ms_ = ms;
        shown_ = quality;
        stale_ = false;
    }

    Display display_;  ///< First, so that nobody waits for a model to load to hear that there is no display.
    Device device_;
    Subject subject_;
    scene::Camera camera_;
    std::string name_;
    Window window_;
    bool open_ = true;
    bool stale_ = false;
    Quality shown_ = Quality::Final;
    double final_ms_ = 0;
};

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
    using namespace tessera::viewer;
    return run_and_report([&] {
        const std::optional<Options> options = parse_options(argc, argv);
        if (!options) return;
        if (options->command != Command::View) throw UsageError("this program is started by `tessera view`");
        Viewer(*options).run();
    });
}
