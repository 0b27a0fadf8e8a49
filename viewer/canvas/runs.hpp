// Splits a line into stretches of one script and direction, which is what a shaper takes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tessera::canvas {

struct Run {
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t script = 0;  ///< As an ISO 15924 tag.
    bool right_to_left = false;
};

/// Each byte that is not valid UTF-8 becomes U+FFFD.
std::vector<uint32_t> code_points_of(std::string_view text);

/// From left to right, by Unicode's bidirectional algorithm.
std::vector<Run> runs_of(const std::vector<uint32_t>& line);

}  // namespace tessera::canvas
