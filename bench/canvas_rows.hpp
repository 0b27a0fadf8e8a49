// Rows that time the canvas library, culling and recording included. No peer can draw them.
#pragma once

#include <array>
#include <string_view>

#include "bench/subjects.hpp"

namespace tessera::bench {

inline constexpr std::array<std::string_view, 2> demo_rows{"demo-rectangles", "demo-shapes"};
/// One view of ten million rectangles, and of only those that are in it. They are slow to build.
inline constexpr std::array<std::string_view, 2> zoomed_rows{"zoomed", "zoomed-alone"};

bool is_canvas_row(std::string_view name);
/// `name` is one of these. The subject has drawn one frame.
Subject load_canvas_row(std::string_view name, const Device& device, const Recipe& recipe);

}  // namespace tessera::bench
