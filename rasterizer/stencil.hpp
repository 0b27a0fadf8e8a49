// The stencil test, with a face's comparison and operations turned into numbers, so that no block has to look at them.
#pragma once

#include <array>
#include <cstdint>
#include <tessera/core/state.hpp>

namespace tessera::raster {

/// The new value is ((value & kept) ^ flipped) + step, held within `lowest` and `highest`.
struct StencilUpdate {
    bool changes = false;
    int32_t kept = 0xFF;
    int32_t flipped = 0;
    int32_t step = 0;
    int32_t lowest = -1;
    int32_t highest = 0x100;
};

struct StencilRule {
    StencilRule() = default;
    StencilRule(const StencilFace& face, uint8_t reference);

    /// Every comparison passes a run of values, which may wrap around from 255 to 0.
    int32_t first_passing = 0;
    int32_t passing_count = 0x100;
    int32_t read_mask = 0xFF;
    int32_t write_mask = 0xFF;
    StencilUpdate on_fail{}, on_depth_fail{}, on_pass{};
};

struct StencilState {
    bool active = false;
    std::array<StencilRule, 2> faces{};  ///< Front, back.
};

}  // namespace tessera::raster
