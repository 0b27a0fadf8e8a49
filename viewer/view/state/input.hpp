// What the user does, in the terms of no window system.
#pragma once

#include <cstdint>

namespace tessera::viewer {

/// In Dear ImGui's order.
enum class Button : uint8_t { Left, Right, Middle };

/// What a key, or a button of the panel, asks for.
enum class Action : uint8_t {
    ResetCamera,
    ToggleFlying,
    NextCamera,
    TogglePlaying,
    StepBack,
    StepForward,
    Screenshot,
    CopyCamera,
    TogglePanel,
};

}  // namespace tessera::viewer
