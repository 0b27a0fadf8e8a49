// Times players against each other.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bench/frames/backend.hpp"

namespace tessera::bench {

/// Milliseconds a frame.
struct Timing {
    double wall_ms = 0;  ///< The round's median.
    double cpu_ms = 0;   ///< The round's mean, over all threads.
};

/// The players take turns of `seconds` each. Gives each one's best round, or nothing if there are no rounds.
std::vector<Timing> time_in_turns(std::span<const std::unique_ptr<Player>> players, unsigned rounds, double seconds);

}  // namespace tessera::bench
