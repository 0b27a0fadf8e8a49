// Shapes turned about the Y axis, as on a lathe or a potter's wheel.
#pragma once

#include <vector>

#include "scene/model.hpp"

namespace tessera::scene {

/// Points of (radius, height), with the solid on the left as one walks along them.
using Profile = std::vector<glm::vec2>;

/// Angles in degrees, counter-clockwise from the direction away from the axis.
Profile arc(glm::vec2 center, float radius, double from, double to, int segments);
/// Cuts every corner off, `times` times over, keeping both ends (Chaikin's algorithm).
Profile rounded(Profile profile, int times);
/// Splits every segment that is longer than `longest`.
Profile subdivided(const Profile& profile, float longest);

/// A smooth surface. U runs once around it, and V from 0 to 1 along the profile, by length.
Primitive turn(const Profile& profile, uint32_t sides);

/// The distance from any point to a turned solid, negative inside. Thanks to the symmetry, a 2D table holds it.
class TurnedDistance {
public:
    explicit TurnedDistance(const Profile& profile);

    /// Gives up early, with any value not below `limit`, if the distance is at least that.
    [[nodiscard]] float operator()(const glm::vec3& point, float limit) const;

private:
    glm::vec2 low_;  ///< The profile's bounds.
    glm::vec2 high_;
    glm::vec2 origin_;  ///< Where the table starts.
    float cells_per_unit_;
    glm::ivec2 size_;
    std::vector<float> table_;
};

}  // namespace tessera::scene
