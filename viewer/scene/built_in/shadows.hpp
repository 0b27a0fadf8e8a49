// Soft shadows, occlusion and a little bounced colour, worked out once from the solids' distance functions.
#pragma once

#include <vector>

#include "scene/built_in/lathe.hpp"

namespace tessera::scene {

struct Solid {
    TurnedDistance distance;
    glm::mat3 from_world;  ///< A rotation about `position`.
    glm::vec3 position;
    glm::vec3 color;  ///< What it throws on its neighbours.
};

class Shadows {
public:
    /// `towards_key` is the key light's direction in the world.
    Shadows(std::vector<Solid> solids, const glm::vec3& towards_key)
        : solids_(std::move(solids)), towards_key_(towards_key) {}

    /// The share of the studio's light that reaches a point of a surface.
    [[nodiscard]] glm::vec3 light_reaching(const glm::vec3& point, const glm::vec3& normal) const;

private:
    struct Nearest {
        float distance;
        const Solid* solid;  ///< Null if none is within the limit.
    };

    [[nodiscard]] Nearest nearest(const glm::vec3& point, float limit) const;
    [[nodiscard]] float key_share(const glm::vec3& point) const;
    [[nodiscard]] glm::vec3 ambient_share(const glm::vec3& point, const glm::vec3& normal) const;

    std::vector<Solid> solids_;
    glm::vec3 towards_key_;
};

}  // namespace tessera::scene
