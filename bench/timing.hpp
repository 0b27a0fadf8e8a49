// Times one turn of one renderer.
#pragma once

#include <functional>

namespace tessera::bench {

/// Milliseconds a frame.
struct Timing {
    double wall_ms = 0;  ///< The turn's median.
    double cpu_ms = 0;   ///< The turn's mean, over all of the process's threads.
};

/// Pauses until the last renderer's threads are asleep, draws one untimed frame, and then times frames for `seconds`.
/// `after_frame` is told each one's milliseconds, and is not timed.
Timing time_turn(const std::function<void()>& render, double seconds,
                 const std::function<void(double)>& after_frame = {});

}  // namespace tessera::bench
