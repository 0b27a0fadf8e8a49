// Cameras and lights. Each gets a helper node that turns it to face along -Z.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "scene/angle.hpp"
#include "scene/import/assimp/fbx/scene.hpp"
#include "scene/pose.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

ModelCamera camera_of(const Scene& scene, const Properties& lens) {
    const double metres = scene.job.model.provenance.metres_per_unit.value_or(1);
    const double film_height = lens.number("FilmHeight", 0.612);  // In inches.
    const auto half_angle = [&](const char* name) { return on_unit_circle(lens.number(name, 40) / 2); };
    glm::dvec2 to_top_edge(lens.number("FocalLength", 35), 25.4 * film_height / 2);
    const double mode = lens.number("ApertureMode", 2);
    if (mode == 0) to_top_edge = half_angle("FieldOfViewY");
    if (mode == 1) to_top_edge = half_angle("FieldOfView") * glm::dvec2(lens.number("FilmWidth", 0.816), film_height);
    if (mode == 2) to_top_edge = half_angle("FieldOfView");

    ModelCamera camera;
    if (const double angle = 2 * angle_of(to_top_edge); angle > 0 && angle < 180) camera.view_angle = angle;
    if (const double zoom = lens.number("OrthoZoom", 1); lens.number("CameraProjectionType") == 1 && zoom > 0) {
        // Autodesk's programs count in views 30 units across, and Blender in metres.
        camera.half_height = scene.document.is_from("Blender") ? zoom / 2 : 15 * zoom * metres;
    }
    const double near = lens.number("NearPlane");
    const double far = lens.number("FarPlane");
    if (near >= 0 && far > near) std::tie(camera.near, camera.far) = std::pair(near * metres, far * metres);
    return camera;
}

/// Nothing for a light that cannot be had in physical terms.
std::optional<Light> light_of(const Scene& scene, const Properties& lamp) {
    constexpr double pi = std::numbers::pi;
    const double type = lamp.number("LightType");
    const bool directional = type == 1;
    if (type > 2 || (!directional && lamp.number("DecayType") != 2)) {
        scene.job.imported.ignore(type > 2 ? "area and volume lights"
                                           : "lights that do not fade with the square of the distance");
        return {};
    }
    // An intensity of 100 counts as 1 lux, at the distance where the light begins to fade. Blender's is in watts.
    double strength = lamp.number("Intensity", 100) / 100;
    const double distance =
        std::max(lamp.number("DecayStart"), 1.0) * scene.job.model.provenance.metres_per_unit.value_or(1);
    if (!directional) strength *= scene.document.is_from("Blender") ? 1 / (4 * pi * pi) : distance * distance;

    Light light{.kind = directional ? Light::Kind::Directional
                        : type == 2 ? Light::Kind::Spot
                                    : Light::Kind::Point,
                .intensity = glm::max(lamp.vector("Color", glm::dvec3(1)) * strength, 0.0)};
    // The file has whole cones. Maya writes the soft edge's width as the outer angle, which is then the lesser.
    const double inner = lamp.number("InnerAngle");
    const double outer = std::clamp(std::max(lamp.number("OuterAngle", 45), inner), 1.0, 180.0);
    light.outer_cone_angle = float(outer * pi / 360);
    light.inner_cone_angle = float(std::clamp(inner, 0.0, 0.99 * outer) * pi / 360);
    return light;
}

class Attacher {
public:
    explicit Attacher(const Scene& scene) : scene_(scene) {}

    void attach(uint32_t node) {
        const Object& object = *scene_.objects[node];
        for (const Object* attribute : object.parts("NodeAttribute", "Camera")) {
            add_helper(node, {1, 0, 0}, {0, 1, 0}).camera = uint32_t(model_.cameras.size());
            model_.cameras.emplace_back(camera_of(scene_, attribute->properties)).name = object.name;
        }
        for (const Object* attribute : object.parts("NodeAttribute", "Light")) {
            if (model_.nodes[node].hidden || attribute->properties.number("CastLightOnObject", 1) == 0) continue;
            const std::optional<Light> light = light_of(scene_, attribute->properties);
            if (!light) continue;
            add_helper(node, {0, -1, 0}, {0, 0, -1}).light = uint32_t(model_.lights.size());
            model_.lights.emplace_back(*light).name = object.name;
        }
    }

private:
    /// The directions are in the node's space. A node that has a target faces that instead, as they stand at rest.
    Node& add_helper(uint32_t node, glm::dvec3 forward, glm::dvec3 up) {
        const auto target = scene_.nodes.find(scene_.objects[node]->input("LookAtProperty", "Model"));
        if (target != scene_.nodes.end()) {
            if (to_world_.empty()) to_world_ = world_transforms(model_, rest_pose(model_));
            const glm::dmat4 to_node = glm::inverse(to_world_[node]);
            const glm::dvec3 to_target = to_node * to_world_[target->second][3];
            const glm::dvec3 upright = to_node[1];
            if (std::isnormal(glm::length(glm::cross(to_target, upright)))) {
                std::tie(forward, up) = std::pair(to_target, upright);
            }
        }
        const glm::dmat4 facing = glm::transpose(glm::lookAt(glm::dvec3(0), forward, up));
        return model_.nodes.emplace_back(Node{.name = model_.nodes[node].name,
                                              .parent = node,
                                              .transform = {.rotation = glm::quat_cast(facing)},
                                              .helper = true});
    }

    const Scene& scene_;
    Model& model_ = scene_.job.model;
    std::vector<glm::dmat4> to_world_;  ///< At rest; empty until it is needed.
};

}  // namespace

void read_cameras_and_lights(const Scene& scene) {
    Attacher attacher(scene);
    for (uint32_t node = 0; node < scene.objects.size(); ++node) attacher.attach(node);
}

}  // namespace tessera::scene::assimp::fbx
