// Seeded numbers that do not depend on the standard library.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace tessera::bench {

inline constexpr float tau = 2 * std::numbers::pi_v<float>;

/// SplitMix64 (Steele, Lea and Flood). C++ orders the items of a braced list but not a call's arguments, so draw twice
/// in one expression only within braces.
class Random {
public:
    explicit Random(uint64_t seed) : state_(seed) {}

    /// From `low` up to, but not including, `high`.
    float between(float low, float high) { return low + (high - low) * (float(next() >> 40U) * 0x1p-24F); }
    glm::vec3 between(const glm::vec3& low, const glm::vec3& high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    glm::vec2 pair(float low, float high) { return {between(low, high), between(low, high)}; }
    glm::vec3 color(float low, float high) { return between(glm::vec3(low), glm::vec3(high)); }
    float angle() { return between(0, tau); }
    uint32_t below(uint32_t count) { return uint32_t(next() % count); }

private:
    uint64_t next() {
        uint64_t z = state_ += 0x9E3779B97F4A7C15U;
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31U);
    }

    uint64_t state_;
};

}  // namespace tessera::bench
