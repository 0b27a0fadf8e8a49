// Lane data at rest: the form in which it passes between code compiled for different instruction sets.
#pragma once

#include <cstdint>

namespace tessera {

/// A packet has this many lanes on every instruction set. Lanes 4k to 4k+3 form a quad.
inline constexpr int lane_count = 16;

/// One bit for each lane, lane 0 lowest.
using LaneBits = uint32_t;
inline constexpr LaneBits all_lanes = 0xFFFF;

/// One 32-bit value for each lane.
struct alignas(64) Register {
    uint32_t lane[lane_count];
};

}  // namespace tessera
