#pragma once

#include <random>

#include "canvas/drawing.hpp"

namespace tessera::demos {

/// Each scene fills this much of the world, from the origin.
inline constexpr canvas::Point world_size{1920, 1080};

/// A pointillist seascape of 124,000 translucent rectangles.
canvas::Drawing sunset();
/// 1,000 lines, 2,000 circles and 200 names.
canvas::Drawing star_chart(const canvas::Font& font);

/// The standard fixes this engine's output, but not that of its distributions.
class Dice {
public:
    double operator()(double low, double high) { return low + (high - low) * double(engine_()) * 0x1p-32; }

private:
    std::mt19937 engine_;
};

}  // namespace tessera::demos
