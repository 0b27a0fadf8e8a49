#include "view/sdl/event_loop.hpp"

#include <SDL_events.h>
#include <SDL_hints.h>

#include <cmath>

#include "view/sdl/keyboard.hpp"

namespace tessera::viewer {
namespace {

std::optional<Button> button_of(uint8_t button) {
    switch (button) {
        case SDL_BUTTON_LEFT: return Button::Left;
        case SDL_BUTTON_RIGHT: return Button::Right;
        case SDL_BUTTON_MIDDLE: return Button::Middle;
        default: return std::nullopt;
    }
}

class EventLoop {
public:
    EventLoop(Window& window, Viewer& viewer) : window_(window), viewer_(viewer) {}

    void run() {
        while (open_) {
            const std::optional<double> wait = viewer_.update();
            SDL_Event event;
            if (SDL_WaitEventTimeout(&event, wait ? int(std::ceil(*wait * 1000)) : -1) == 0) {
                if (!wait) throw Error(std::string("cannot read events: ") + SDL_GetError());
                continue;
            }
            // Everything that piled up during the last frame goes into one new one.
            do {
                handle(event);
            } while (open_ && SDL_PollEvent(&event) != 0);
        }
    }

private:
    void handle(const SDL_Event& event) {
        switch (event.type) {
            case SDL_QUIT: open_ = false; break;
            case SDL_KEYDOWN:
            case SDL_KEYUP: key(event.key); break;
            case SDL_MOUSEMOTION: point(event.motion.x, event.motion.y); break;
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP: press(event.button); break;
            case SDL_MOUSEWHEEL: viewer_.scroll(event.wheel.preciseY); break;
            case SDL_DROPFILE: drop(event.drop); break;
            case SDL_WINDOWEVENT:
                if (event.window.event == SDL_WINDOWEVENT_LEAVE) viewer_.leave();
                if (event.window.event == SDL_WINDOWEVENT_EXPOSED) window_.repaint();
                break;
            default: break;
        }
    }

    void key(const SDL_KeyboardEvent& event) {
        if (event.type == SDL_KEYDOWN && event.keysym.sym == SDLK_ESCAPE) open_ = false;
        if (const std::optional<Action> action = action_of(event)) viewer_.perform(*action);
        viewer_.steer(flight_keys_.follow(event));
    }

    void point(int x, int y) { viewer_.point(glm::dvec2(x, y) * window_.pixels_per_unit()); }

    void press(const SDL_MouseButtonEvent& event) {
        point(event.x, event.y);
        if (const std::optional<Button> button = button_of(event.button)) {
            viewer_.press(*button, event.state == SDL_PRESSED);
        }
    }

    void drop(const SDL_DropEvent& event) {
        const std::filesystem::path path = event.file;
        SDL_free(event.file);
        viewer_.open(path);
    }

    Window& window_;
    Viewer& viewer_;
    FlightKeys flight_keys_;
    bool open_ = true;
};

}  // namespace

void run_event_loop(Window& window, Viewer& viewer) {
    // Or an input method would take the keys, and the click that raises the window would be lost.
    SDL_StopTextInput();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    EventLoop(window, viewer).run();
}

}  // namespace tessera::viewer
