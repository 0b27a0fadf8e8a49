#include "scene/render/lamps.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <tessera/simd/scalar_math.hpp>

namespace tessera::scene {
namespace {

/// A white surface that faces this much light is three times as bright as white.
constexpr double most_lux = 10;

void for_each_light(const Figure& figure, auto visit) {
    const Model& model = figure.model();
    if (model.lights.empty()) return;
    for (size_t i = 0; i < model.nodes.size(); ++i) {
        // Scaling a light's node to nothing is how animations switch it off.
        const glm::dmat4& to_world = figure.to_world()[i];
        if (model.nodes[i].light && glm::length(to_world[2]) > 0) visit(model.lights[*model.nodes[i].light], to_world);
    }
}

glm::vec4 cone_of(const Light& light, const glm::vec3& backward) {
    if (light.kind != Light::Kind::Spot) return {0, 0, 0, 1};
    const float outer = exact::cos(light.outer_cone_angle);
    return glm::vec4(backward, -outer) / std::max(exact::cos(light.inner_cone_angle) - outer, 0.001F);
}

/// The factor, 1 or less, that keeps the lights from burning out what lies in `bounds`.
float lamp_dimming(const Figure& figure, const Bounds& bounds) {
    double brightest = 0;
    for_each_light(figure, [&](const Light& light, const glm::dmat4& to_world) {
        // A lamp within the model is taken at the distance of the model's far parts.
        const double distance = std::max(glm::distance(glm::dvec3(to_world[3]), bounds.center()),
                                         glm::distance(bounds.low, bounds.high) / 2);
        const double falloff = light.kind == Light::Kind::Directional ? 1 : distance * distance;
        brightest = std::max(brightest, std::max({light.intensity.r, light.intensity.g, light.intensity.b}) / falloff);
    });
    return brightest > most_lux ? float(most_lux / brightest) : 1;
}

}  // namespace

std::vector<Lamp> lamps_of(const Figure& figure, const Viewpoint& viewpoint, const Bounds& subject) {
    const float dimming = lamp_dimming(figure, subject);
    const double scale = viewpoint.stage_units_per_metre;
    std::vector<Lamp> lamps;
    for_each_light(figure, [&](const Light& light, const glm::dmat4& to_world) {
        const glm::dmat4 to_stage = viewpoint.to_stage * to_world;
        const glm::vec3 backward = glm::normalize(glm::dvec3(to_stage[2]));
        const glm::dvec3 intensity = light.intensity * dimming;
        if (light.kind == Light::Kind::Directional) {
            lamps.push_back({{backward, 0}, intensity, 0, cone_of(light, backward)});
        } else {
            const double range = light.range * scale;
            lamps.push_back(
                {to_stage[3], intensity * (scale * scale), float(1 / (range * range)), cone_of(light, backward)});
        }
    });
    return lamps;
}

}  // namespace tessera::scene
