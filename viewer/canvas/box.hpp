#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <limits>

namespace tessera::canvas {

using Point = glm::dvec2;

/// Includes its edges. By default it is empty.
struct Box {
    Point min{std::numeric_limits<double>::infinity()};
    Point max{-std::numeric_limits<double>::infinity()};

    /// From any two opposite corners. A NaN in either leaves it empty.
    static Box between(Point a, Point b) {
        // Beside a NaN, each of these gives its first argument.
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(b.x, a.x), std::max(b.y, a.y)}};
    }

    [[nodiscard]] bool empty() const { return !touches(*this); }
    [[nodiscard]] Point size() const { return max - min; }
    [[nodiscard]] Point center() const { return min * 0.5 + max * 0.5; }
    [[nodiscard]] Box widened(Point margin) const { return {min - margin, max + margin}; }

    [[nodiscard]] bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    [[nodiscard]] bool contains(const Box& other) const {
        return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y && other.max.y <= max.y;
    }
    void include(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }
};

}  // namespace tessera::canvas
