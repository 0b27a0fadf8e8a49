#include "scene/render/shadow_view.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace tessera::scene {

ShadowConstants choose_caster(std::span<const Lamp> lamps, const glm::vec3& to_key) {
    ShadowConstants constants{.to_light = to_key, .enabled = true};
    float brightest = 0;
    for (size_t i = 0; i < lamps.size(); ++i) {
        const float brightness = glm::length(lamps[i].intensity);
        if (lamps[i].place.w != 0 || brightness <= brightest) continue;
        brightest = brightness;
        constants.to_light = lamps[i].place;
        constants.caster = int32_t(i);
    }
    return constants;
}

Camera shadow_camera(const Figure& figure, const glm::dvec3& to_light) {
    Camera camera{.position = to_light, .view_angle = 90, .orthographic = true};
    const glm::dmat3 axes = camera.axes();
    Bounds box;
    for (const Part& part : figure.parts()) {
        if (!part.scenery) box.add(part.bounds.transformed(glm::dmat4(glm::transpose(axes)) * part.to_world));
    }
    const glm::dvec3 size = box.high - box.low;
    if (box.empty() || size == glm::dvec3(0)) return camera;
    // At this view angle the map's half width is the distance to the focal point. The lookups need a clear border.
    const double half_width = std::max({size.x, size.y, size.z / 64}) * 0.51;
    camera.position = axes * glm::dvec3(box.center().x, box.center().y, box.high.z + half_width / 16);
    camera.focal_point = camera.position - axes[2] * half_width;
    return camera;
}

void aim_at_map(ShadowConstants& constants, const Viewpoint& picture, const Viewpoint& light) {
    const glm::dmat4 clip_to_uv({0.5, 0, 0, 0}, {0, -0.5, 0, 0}, {0, 0, 1, 0}, {0.5, 0.5, 0, 1});
    const glm::dmat4 to_map = clip_to_uv * light.to_clip * glm::inverse(picture.to_stage);
    constants.to_map = to_map;
    constants.texel = float(1 / (glm::length(glm::dvec3(glm::transpose(to_map)[0])) * shadow_map_size));
}

}  // namespace tessera::scene
