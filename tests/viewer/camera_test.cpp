#include <glm/geometric.hpp>
#include <tessera/error.hpp>

#include "scene/bounds.hpp"
#include "scene/framing.hpp"
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

using scene::Camera;

glm::dvec3 projected(const Camera& camera, double aspect, const glm::dvec3& point) {
    const glm::dvec4 clip = camera.projection(aspect, 1, 10) * camera.view() * glm::dvec4(point, 1);
    REQUIRE(clip.w > 0);
    return glm::dvec3(clip) / clip.w;
}

bool close(const glm::dvec3& a, const glm::dvec3& b) { return glm::distance(a, b) < 1e-5; }

const std::vector<glm::vec3> drawn{{0, 0, 0}, {4, 1, 0}, {1, 3, -2}, {2, -1, 5}};

scene::Figure figure_of(const std::vector<glm::vec3>& positions) {
    scene::Primitive points{.topology = Topology::PointList, .positions = positions};
    for (uint32_t i = 0; i < positions.size(); ++i) points.indices.push_back(i);
    return {Device(), {.materials = {{}}, .meshes = {{.primitives = {points}}}, .nodes = {{.mesh = 0}}}};
}

/// A vertex that is not finite comes with them.
scene::Figure scattered_points() {
    std::vector<glm::vec3> positions = drawn;
    positions.emplace_back(NAN, 0, 0);
    return figure_of(positions);
}

scene::Bounds bounds_in_picture(const Camera& camera, double aspect) {
    scene::Bounds bounds;
    for (const glm::vec3& point : drawn) bounds.add(projected(camera, aspect, point));
    return bounds;
}

TEST_CASE("the view angle is vertical, and depth is reversed") {
    const Camera camera{.position = {0, 0, 0}, .focal_point = {0, 0, -1}, .view_angle = 90};
    CHECK(close(projected(camera, 2, {2, 1, -1}), {1, 1, 1}));
    CHECK(close(projected(camera, 2, {-10, 5, -10}), {-0.5, 0.5, 0}));
}

TEST_CASE("framing fills the picture with the drawn vertices, at any aspect ratio and view angle") {
    for (const double aspect : {0.1, 1.0, 16.0 / 9, 12.0}) {
        for (const double angle : {2.0, 40.0}) {
            const scene::Bounds bounds =
                bounds_in_picture(frame(scattered_points(), {.view_angle = angle}, aspect), aspect);
            const glm::dvec3 reach = glm::max(bounds.high, -bounds.low);
            CHECK(std::max(reach.x, reach.y) == doctest::Approx(scene::framed_share));
            CHECK(std::min(std::abs(bounds.center().x), std::abs(bounds.center().y)) < 1e-5);
        }
    }
}

TEST_CASE("what the user chooses is kept, and the rest is framed") {
    const glm::dvec3 chosen(-3, 2, 9);
    const Camera placed = frame(scattered_points(), {.position = chosen}, 1);
    CHECK(placed.position == chosen);
    CHECK(placed.focal_point == glm::dvec3(2, 1, 1.5));

    const Camera aimed = frame(scattered_points(), {.focal_point = chosen}, 1);
    CHECK(aimed.focal_point == chosen);
    const scene::Bounds bounds = bounds_in_picture(aimed, 1);
    const glm::dvec3 reach = glm::max(bounds.high, -bounds.low);
    CHECK(std::max(reach.x, reach.y) == doctest::Approx(scene::framed_share));

    CHECK_THROWS_AS(frame(scattered_points(), {.position = chosen, .focal_point = chosen}, 1), Error);
}

TEST_CASE("a model of one point is framed too") {
    const glm::dvec3 at = projected(frame(figure_of({drawn[1]}), {}, 1), 1, drawn[1]);
    CHECK(close({at.x, at.y, 0}, {0, 0, 0}));
}

TEST_CASE("orbit, pan and dolly") {
    Camera camera{.position = {1, 0, 2}, .focal_point = {1, 0, 0}};
    camera.orbit(90, 0);
    CHECK(close(camera.position, {3, 0, 0}));
    camera.orbit(-90, 30);
    CHECK(close(camera.position, {1, 1, std::sqrt(3.0)}));
    camera.dolly(2);
    CHECK(close(camera.position, {1, 2, std::sqrt(12.0)}));
    camera.pan({0.25, -0.5});
    const glm::dvec3 moved = projected(camera, 1, {1, 0, 0});
    CHECK(close({moved.x, moved.y, 0}, {0.5, -1, 0}));

    camera.orbit(0, 500);
    CHECK(close(camera.axes()[0], {1, 0, 0}));
    for (int i = 0; i < 1000; ++i) camera.dolly(0.5);
    CHECK(glm::distance(camera.axes()[0], {1, 0, 0}) < 1e-3);
}

}  // namespace
}  // namespace tessera::viewer_test
