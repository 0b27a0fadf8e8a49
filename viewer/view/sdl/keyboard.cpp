#include "view/sdl/keyboard.hpp"

#include <algorithm>
#include <utility>

namespace tessera::viewer {
namespace {

/// In a layout without Latin letters, a key stands for the letter in its place on a US keyboard.
SDL_Keycode latin_key(const SDL_Keysym& key) {
    const bool letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return letter && key.sym > SDLK_DELETE ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

/// The keys that fly each way, and the opposite way.
constexpr std::pair<SDL_Scancode, SDL_Scancode> flight_axes[] = {
    {SDL_SCANCODE_D, SDL_SCANCODE_A}, {SDL_SCANCODE_E, SDL_SCANCODE_Q}, {SDL_SCANCODE_W, SDL_SCANCODE_S}};

bool flies(SDL_Scancode key) {
    return std::ranges::any_of(flight_axes, [&](const auto& axis) { return key == axis.first || key == axis.second; });
}

}  // namespace

std::optional<Action> action_of(const SDL_KeyboardEvent& event) {
    // Keys with these modifiers are the desktop's, like Alt+Tab.
    if (event.state != SDL_PRESSED || (event.keysym.mod & (KMOD_ALT | KMOD_GUI)) != 0) return std::nullopt;
    const SDL_Keycode key = latin_key(event.keysym);
    if (key == SDLK_LEFT) return Action::StepBack;
    if (key == SDLK_RIGHT) return Action::StepForward;
    if (event.repeat != 0 || flies(event.keysym.scancode)) return std::nullopt;
    switch (key) {
        case SDLK_HOME: return Action::ResetCamera;
        case SDLK_f: return Action::ToggleFlying;
        case SDLK_v: return Action::NextCamera;
        case SDLK_SPACE: return Action::TogglePlaying;
        case SDLK_p: return Action::Screenshot;
        case SDLK_c: return Action::CopyCamera;
        case SDLK_TAB: return Action::TogglePanel;
        default: return std::nullopt;
    }
}

glm::dvec3 FlightKeys::follow(const SDL_KeyboardEvent& event) {
    constexpr double hurry = 4;
    held_[event.keysym.scancode] = event.state == SDL_PRESSED;
    glm::dvec3 direction;
    for (int i = 0; i < 3; ++i) direction[i] = int(held_[flight_axes[i].first]) - int(held_[flight_axes[i].second]);
    return direction * (held_[SDL_SCANCODE_LSHIFT] || held_[SDL_SCANCODE_RSHIFT] ? hurry : 1);
}

}  // namespace tessera::viewer
