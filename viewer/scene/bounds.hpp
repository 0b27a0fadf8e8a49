#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

namespace tessera::scene {

inline bool is_finite(const glm::dvec3& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

inline glm::dvec3 transform_point(const glm::dmat4& transform, const glm::dvec3& point) {
    return transform * glm::dvec4(point, 1);
}

/// An axis-aligned box. It starts empty, and ignores points that are not finite, as the pipeline does.
struct Bounds {
    glm::dvec3 low{std::numeric_limits<double>::infinity()};
    glm::dvec3 high{-std::numeric_limits<double>::infinity()};

    void add(const glm::dvec3& point) {
        if (!is_finite(point)) return;
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        add(other.low);
        add(other.high);
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] bool contains(const Bounds& other) const {
        return glm::min(low, other.low) == low && glm::max(high, other.high) == high;
    }
    [[nodiscard]] glm::dvec3 center() const { return (low + high) / 2.0; }
    [[nodiscard]] std::array<glm::dvec3, 8> corners() const {
        std::array<glm::dvec3, 8> result{};
        for (size_t i = 0; i < result.size(); ++i) {
            result[i] = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        }
        return result;
    }
    [[nodiscard]] Bounds transformed(const glm::dmat4& transform) const {
        if (empty()) return {};
        const glm::dvec3 half = (high - low) / 2.0;
        glm::dvec3 reach(0);
        for (int i = 0; i < 3; ++i) reach += glm::abs(glm::dvec3(transform[i])) * half[i];
        const glm::dvec3 middle = transform_point(transform, center());
        return is_finite(middle + reach) ? Bounds{middle - reach, middle + reach} : Bounds{};
    }
};

}  // namespace tessera::scene
