#include "output/camera_file.hpp"

#include "json.hpp"

namespace tessera::viewer {
namespace {

/// OpenCV puts the centre of the top left pixel at (0, 0).
glm::dmat3 intrinsics_of(const scene::Camera& camera, const Options& options) {
    const glm::dvec2 size(options.width, options.height);
    const glm::dvec2 scale = size / 2.0 / camera.half_extent(options.aspect());
    return {{scale.x, 0, 0}, {0, scale.y, 0}, {(size - 1.0) / 2.0, 1}};
}

/// OpenCV's camera looks along +Z, with +Y down.
glm::dmat4 extrinsics_of(const scene::Camera& camera) {
    return glm::dmat4(glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, -1)) * camera.view();
}

/// Near and far planes with all that can be seen between them.
std::pair<double, double> depth_range_of(const scene::Figure& figure, const scene::Camera& camera) {
    const glm::dmat4 view = camera.view();
    scene::Bounds box;
    for (const scene::Part& part : figure.parts()) box.add(part.bounds.transformed(view * part.to_world));
    const double farthest = std::min(-box.low.z * 1.01, camera.far_limit);
    const double far = farthest > camera.near_limit ? farthest : camera.near_limit + 1;
    const double near = std::max({-box.high.z * 0.99, far * 1e-6, camera.near_limit});
    return {near < far ? near : (camera.near_limit + far) / 2, far};
}

/// From Tessera's depth, which is 1 at the near plane and 0 at the far one, to OpenGL's -1 and 1.
glm::dmat4 opengl_projection(const glm::dmat4& reversed) {
    glm::dmat4 turn(1);
    turn[2][2] = -2;
    turn[3][2] = 1;
    return turn * reversed;
}

Json objects_of(const scene::Figure& figure) {
    const scene::Model& model = figure.model();
    Json objects = Json::array();
    for (const scene::Instance& instance : figure.instances()) {
        const scene::Node& node = model.nodes[instance.node];
        objects.push_back({{"id", objects.size() + 1},
                           {"node", instance.node},
                           {"name", node.name},
                           {"mesh", model.meshes[*node.mesh].name}});
    }
    return objects;
}

}  // namespace

std::string camera_file(const Shot& shot, const scene::Figure& figure, const Options& options) {
    const scene::Camera& camera = shot.camera;
    const scene::Provenance& file = figure.model().provenance;
    const auto [near, far] = depth_range_of(figure, camera);
    const Json json{
        {"model", json_of(shot.model)},
        {"frame", shot.frame},
        {"clip", shot.seconds ? json_of(shot.clip) : Json()},
        {"time", json_of(shot.seconds)},
        {"width", options.width},
        {"height", options.height},
        {"orthographic", camera.orthographic},
        {"position", json_of(camera.position)},
        {"focal_point", json_of(camera.focal_point)},
        {"view_up", json_of(camera.axes()[1])},
        {"view_angle", camera.view_angle},
        {"intrinsics", json_of(intrinsics_of(camera, options))},
        {"extrinsics", json_of(extrinsics_of(camera))},
        {"view", json_of(camera.view())},
        {"projection", json_of(opengl_projection(camera.projection(options.aspect(), near, far)))},
        {"near", near},
        {"far", far},
        {"file_to_world", json_of(glm::dmat4(file.axes.value_or(glm::dmat3(1)) * file.metres_per_unit.value_or(1)))},
        {"objects", objects_of(figure)},
    };
    return text_of(json) + '\n';
}

}  // namespace tessera::viewer
