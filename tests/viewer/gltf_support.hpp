// What the glTF importer's tests share.
#pragma once

#include <glm/geometric.hpp>

#include "scene/figure.hpp"
#include "support.hpp"

namespace tessera::viewer_test {

using Points = std::vector<glm::vec3>;

inline scene::Primitive only_primitive(const Gltf& gltf) { return gltf.load().model.meshes.at(0).primitives.at(0); }

inline const Device& shared_device() {
    static const Device device;
    return device;
}

/// Where each part's last vertex is drawn. The square's is at (-1, 1, 0). With `seconds`, the first clip plays.
inline Points drawn_corners(const Gltf& gltf, std::optional<double> seconds = {}) {
    scene::Figure figure(shared_device(), gltf.load().model);
    if (seconds) figure.set_pose(pose_at(figure.model(), figure.model().clips.at(0), *seconds));
    Points corners;
    for (const scene::Part& part : figure.parts()) {
        corners.emplace_back(scene::transform_point(part.to_world, part.positions.back()));
    }
    return corners;
}

inline void check_near(const Points& actual, const Points& expected, float tolerance = 1e-4F) {
    REQUIRE(actual.size() == expected.size());
    for (size_t i = 0; i < actual.size(); ++i) {
        CHECK_MESSAGE(glm::distance(actual[i], expected[i]) <= tolerance, "point ", i, " is ", actual[i].x, ", ",
                      actual[i].y, ", ", actual[i].z);
    }
}

/// An accessor of these values, by glTF's code for their type.
template <class T>
int add_array(Gltf& gltf, const std::vector<T>& values, int code, size_t components, bool normalized = false) {
    const std::string type = components == 1 ? "SCALAR" : components == 16 ? "MAT4" : fmt::format("VEC{}", components);
    return gltf.add_accessor(
        fmt::format(R"("bufferView": {}, "componentType": {}, "type": "{}", "count": {}, "normalized": {})",
                    gltf.add_view(bytes_of(values)), code, type, values.size() / components, normalized));
}

}  // namespace tessera::viewer_test
