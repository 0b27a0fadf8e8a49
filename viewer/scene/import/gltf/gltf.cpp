// The steps of an import, and the small parts: cameras, lights and the file's provenance.
#include "scene/import/gltf/gltf.hpp"

#include <algorithm>
#include <numbers>

#include "scene/import/gltf/clips.hpp"
#include "scene/import/gltf/extensions.hpp"
#include "scene/import/gltf/nodes.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::gltf {
namespace {

ModelCamera camera_of(const Json& source) {
    ModelCamera camera{.name = std::string(source["name"].text())};
    const std::string_view type = source["type"].text();
    if (type != "perspective" && type != "orthographic") source["type"].refuse("perspective or orthographic");
    const Json lens = source[type];
    if (type == "perspective") camera.view_angle = lens["yfov"].number() * (180 / std::numbers::pi);
    if (type == "orthographic") camera.half_height = std::abs(lens["ymag"].number());
    camera.near = lens["znear"].number(camera.near);
    camera.far = lens["zfar"].number(camera.far);
    return camera;
}

/// Few pictures use the file's cameras, so one that can see nothing is no reason to refuse the file.
void add_cameras(const Document& document, Imported& imported) {
    for (size_t i = 0; i < document.cameras.size(); ++i) {
        ModelCamera camera = document.cameras.read(i, camera_of);
        if (camera.view_angle <= 0 || camera.view_angle >= 180 || camera.half_height == 0 || camera.near < 0 ||
            camera.far <= camera.near) {
            imported.warn(fmt::format("camera {} has an impossible lens, and gets a usual one", i));
            camera = ModelCamera{.name = camera.name};
        }
        imported.model.cameras.push_back(std::move(camera));
    }
}

Light::Kind light_kind_of(const Json& type) {
    if (type.text() == "directional") return Light::Kind::Directional;
    if (type.text() == "point") return Light::Kind::Point;
    if (type.text() == "spot") return Light::Kind::Spot;
    type.refuse("directional, point or spot");
}

Light light_of(const Json& source) {
    Light light{.name = std::string(source["name"].text()), .kind = light_kind_of(source["type"])};
    light.intensity = glm::max(source["color"].vector(glm::dvec3(1)) * source["intensity"].number(1), 0.0);
    // Some programs write 0 for no limit.
    if (const double range = source["range"].number(0); range > 0) light.range = float(range);
    const double outer = source["spot"]["outerConeAngle"].number(light.outer_cone_angle);
    light.outer_cone_angle = float(std::clamp(outer, 0.0, std::numbers::pi / 2));
    light.inner_cone_angle =
        std::clamp(float(source["spot"]["innerConeAngle"].number(0)), 0.0F, light.outer_cone_angle);
    return light;
}

void add_provenance(const Document& document, Imported& imported) {
    const Json asset = document.root["asset"];
    Provenance& provenance = imported.model.provenance;
    provenance.format = fmt::format("glTF {}", asset["version"].is_text() ? asset["version"].text() : "2.0");
    provenance.generator = asset["generator"].text();
    provenance.metres_per_unit = 1;
    provenance.axes = glm::dmat3(1);
    if (const Json copyright = asset["copyright"]) provenance.properties.push_back({"copyright", copyright.written()});
    for (const Json& owner : {asset, document.root, shown_scene(document)}) add_extras(owner, provenance.properties);
    if (document.scenes.size() > 1) {
        imported.ignore(
            fmt::format("all of its {} scenes but scene {}", document.scenes.size(), document.root["scene"].whole(0)));
    }
    note_declared_extensions(document.root, imported);
}

}  // namespace

Imported read(std::span<const uint8_t> file, const ModelFolder& folder, const ImportOptions& options) {
    Document document(chunks_of(file), folder, options);
    model_limits::nodes.check(double(document.nodes.size()));
    Imported imported;
    add_provenance(document, imported);
    add_cameras(document, imported);
    for (size_t i = 0; i < document.lights.size(); ++i) {
        imported.model.lights.push_back(document.lights.read(i, light_of));
    }
    NodeOrder order = order_nodes(document);
    add_nodes(document, order, imported);
    check_image_limits(imported.model.images);
    add_clips(document, order, imported);
    imported.model.lod_groups = std::move(order.lod_groups);
    return imported;
}

}  // namespace tessera::scene::gltf
