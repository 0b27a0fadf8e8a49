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

    [[nodiscard]] bool compares() const { return passing_count <= 0xFF; }
    /// Without a depth test, it changes only values that pass, in all their bits, and does not clamp them.
    [[nodiscard]] bool is_plain() const {
        return !on_fail.changes &&
               (!on_pass.changes || (write_mask == 0xFF && on_pass.lowest < 0 && on_pass.highest > 0xFF));
    }
};

struct StencilState {
    bool active = false;
    std::array<StencilRule, 2> faces{};  ///< Front, back.
};

}  // namespace tessera::raster
