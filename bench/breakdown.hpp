// Where the time of Tessera's frames goes.
#pragma once

#include <array>
#include <string_view>
#include <tessera/statistics.hpp>
#include <vector>

namespace tessera::bench {

inline constexpr std::array<std::string_view, activity_count> activity_names{
    "vertices", "setup", "visibility", "shading", "blending", "transfer", "idle"};

/// A frame of a device whose Tuning asks for a profile.
struct ProfiledFrame {
    double milliseconds = 0;  ///< From the start of recording until the picture is finished.
    std::vector<PassStatistics> passes;
};

struct Breakdown {
    /// By Activity, of all the threads' time. They add up to 1: what lies outside the passes counts as idle.
    std::array<double, activity_count> shares{};
    double useful_lanes = 1;  ///< Of those that fragment shaders ran on.
    double serial_ms = 0;     ///< Of a frame, outside the phases that threads share.
};

/// Of the faster half of the frames, since the others were likelier disturbed. There is at least one.
Breakdown break_down(std::vector<ProfiledFrame> frames, unsigned threads);

}  // namespace tessera::bench
