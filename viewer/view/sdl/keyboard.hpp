// What the keys mean.
#pragma once

#include <SDL_events.h>

#include <bitset>
#include <glm/vec3.hpp>
#include <optional>

#include "view/state/input.hpp"

namespace tessera::viewer {

std::optional<Action> action_of(const SDL_KeyboardEvent& event);

/// The keys in the places of W, A, S, D, Q and E, whatever the layout prints on them.
class FlightKeys {
public:
    /// Gives where the keys that are now held would fly: to the right, upwards and forwards.
    glm::dvec3 follow(const SDL_KeyboardEvent& event);

private:
    std::bitset<SDL_NUM_SCANCODES> held_;
};

}  // namespace tessera::viewer
