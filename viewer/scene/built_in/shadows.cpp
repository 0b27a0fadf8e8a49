// Cone tracing: a cone is as open as the least ratio, along its axis, of the distance to any solid to its own radius.
// The steps are the same from every point, so the result is smooth and free of noise.
#include "scene/built_in/shadows.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tessera::scene {

Shadows::Nearest Shadows::nearest(const glm::vec3& point, float limit) const {
    Nearest found{limit, nullptr};
    for (const Solid& solid : solids_) {
        const float distance = solid.distance(solid.from_world * (point - solid.position), found.distance);
        if (distance < found.distance) found = {distance, &solid};
    }
    return found;
}

float Shadows::key_share(const glm::vec3& point) const {
    constexpr float spread = 0.16F;
    constexpr int steps = 40;
    float openness = 1;  // -1 is deep in the shadow.
    float along = 0.05F;
    for (int step = 0; step < steps && openness > -1; ++step, along *= 1.122F) {
        const float radius = spread * along;
        openness = nearest(point + towards_key_ * along, openness * radius).distance / radius;
    }
    return glm::smoothstep(-0.7F, 1.0F, openness);
}

glm::vec3 Shadows::ambient_share(const glm::vec3& point, const glm::vec3& normal) const {
    constexpr int cones = 8;
    constexpr float bounce = 0.35F;
    glm::vec3 sum(0);
    for (int cone = 0; cone < cones; ++cone) {
        const glm::vec3 cube_corner(cone & 1 ? 1 : -1, cone & 2 ? 1 : -1, cone & 4 ? 1 : -1);
        const glm::vec3 direction = glm::normalize(normal + 0.5F * cube_corner);
        // As wide as a cone can be that clears a flat surface.
        const float spread = 0.9F * glm::dot(direction, normal);
        float openness = 1;
        glm::vec3 bounced(0);
        for (const float along : {0.06F, 0.16F, 0.4F, 1.0F}) {
            const Nearest hit = nearest(point + direction * along, openness * spread * along);
            if (hit.solid == nullptr) continue;
            const float narrowed = std::max(hit.distance / (spread * along), 0.0F);
            // What is very near is itself in the dark.
            bounced += hit.solid->color * (openness - narrowed) * std::min(4 * along, 1.0F);
            openness = narrowed;
        }
        sum += openness + bounce * bounced;
    }
    return sum / float(cones);
}

glm::vec3 Shadows::light_reaching(const glm::vec3& point, const glm::vec3& normal) const {
    // How the studio's light divides between the room and the key light.
    constexpr float room = 0.45F;
    const float key = std::max(glm::dot(normal, towards_key_), 0.0F);
    const glm::vec3 lifted = point + 0.004F * normal;
    const float key_reaching = key > 0 ? key_share(lifted) : 0;
    const glm::vec3 ambient = ambient_share(lifted, normal);
    // Crevices lose some of the key light too, as they would under a larger lamp.
    const glm::vec3 closed = 1.0F - ambient;
    return (room * ambient + key * key_reaching * (1.0F - closed * closed)) / (room + key);
}

}  // namespace tessera::scene
