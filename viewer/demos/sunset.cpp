#include <cstdlib>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <tessera/simd/scalar_math.hpp>

#include "demos/scenes.hpp"

namespace tessera::demos {

namespace {

using namespace canvas;
using Paint = glm::dvec3;

constexpr double horizon = 660;
constexpr Point sun{1180, 520};

double wave(double phase) { return exact::sin(float(phase)); }

Paint sky(Point at) {
    constexpr Paint bands[] = {{255, 190, 90}, {250, 120, 90}, {190, 75, 130}, {95, 60, 150}, {35, 45, 115}};
    const double clouds = wave(at.y / 23 + 2 * wave(at.x / 260 + at.y / 90)) * wave(at.x / 410 + at.y / 57);
    const double height = std::clamp((1 - at.y / horizon) * 4 + 0.35 * clouds, 0.0, 3.999);
    const Paint band = glm::mix(bands[int(height)], bands[int(height) + 1], glm::fract(height));
    const double away = glm::distance(at, sun) / 95;
    return away < 1 ? Paint(255, 250, 215) : glm::mix(band, Paint(255, 220, 130), 0.85 / (1 + (away - 1) * away / 3));
}

/// The sky, behind three ranges of hills that fall away towards the sun.
Paint above_water(Point at) {
    constexpr Paint ranges[] = {{38, 30, 78}, {84, 48, 112}, {150, 76, 128}};
    const double rise = std::min(std::abs(at.x - sun.x) / 900, 1.0);
    double range = 1;
    for (const Paint& hills : ranges) {
        const double ridge = wave(at.x / 130 + 2 * range) + 0.45 * wave(at.x / 47 + 5 * range) + 0.15 * wave(at.x / 15);
        if (horizon - at.y < rise * range * (80 + 15 * ridge) - 45 + 10 * range) return hills;
        ++range;
    }
    return sky(at);
}

Paint water(Point at) {
    const double depth = at.y - horizon;
    const double ripple = wave(9 * std::sqrt(depth) / 2 + 1.5 * wave(at.x / (30 + depth / 3)));
    const Paint mirrored = above_water({at.x + ripple * (6 + depth / 6), horizon - 0.9 * depth});
    return glm::mix(mirrored, mirrored * Paint(0.25, 0.15, 0.1) + Paint(5, 20, 70), 0.18 + depth / 700 + 0.15 * ripple);
}

}  // namespace

Drawing sunset() {
    constexpr int across = 496, down = 250;
    Drawing drawing;
    Dice dice;
    for (int i = 0; i < across * down; ++i) {
        const auto [row, column] = std::div(i, across);
        const Point cell{column + dice(0.45, 0.55), row + dice(0.45, 0.55)};
        const Point at = cell * world_size / Point(across, down);
        const bool wet = at.y > horizon;
        const Point half = wet ? Point{dice(2.1, 3.6), dice(2.3, 2.5)} : Point{dice(2.1, 2.8), dice(2.3, 3)};
        const Paint speckle{dice(-14, 14), dice(-14, 14), dice(-14, 14)};
        const Paint paint = glm::clamp((wet ? water(at) : above_water(at)) + speckle, 0.0, 255.0);
        const Color color{uint8_t(paint.r), uint8_t(paint.g), uint8_t(paint.b), uint8_t(dice(215, 255))};
        drawing.add(Rectangle{at - half, at + half, color});
    }
    return drawing;
}

}  // namespace tessera::demos
