#include <glm/geometric.hpp>
#include <tessera/error.hpp>

#include "scene/angle.hpp"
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

scene::Model model_of(const std::vector<glm::vec3>& positions, Topology topology = Topology::PointList) {
    scene::Primitive points{.topology = topology, .positions = positions};
    for (uint32_t i = 0; i < positions.size(); ++i) points.indices.push_back(i);
    return {.materials = {{}}, .meshes = {{.primitives = {points}}}, .nodes = {{.mesh = 0}}};
}

scene::Figure figure_of(const std::vector<glm::vec3>& positions, Topology topology = Topology::PointList) {
    return {Device(), model_of(positions, topology)};
}

/// How far from the picture's middle the figure's farthest vertex is; 1 is the edge.
double farthest_out(const scene::Figure& figure, const Camera& camera, double aspect = 1) {
    double farthest = 0;
    for (const scene::Part& part : figure.parts()) {
        for (const glm::vec3& position : part.positions) {
            const glm::dvec3 at = projected(camera, aspect, scene::transform_point(part.to_world, position));
            farthest = std::max({farthest, std::abs(at.x), std::abs(at.y)});
        }
    }
    return farthest;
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

TEST_CASE("orbit goes around any up direction") {
    for (const glm::dvec3& up : {glm::dvec3(0, 0, 1), glm::dvec3(-1, 0, 0), glm::dvec3(2, 2, 2)}) {
        const glm::dmat3 stage = scene::stage_on(up);
        Camera camera{.position = stage[2] * 2.0, .view_up = up};
        camera.orbit(90, 30);
        CHECK(close(camera.position, stage * glm::dvec3(std::sqrt(3.0), 1, 0)));
        camera.position = up;
        CHECK(close(camera.axes()[0], stage[0]));
    }
    CHECK(scene::stage_on({0, 0, 1})[2] == glm::dvec3(0, -1, 0));
    CHECK(scene::stage_on({1, 0, 0})[2] == glm::dvec3(0, 0, -1));
}

TEST_CASE("angles count from the stage's front, or from a chosen position") {
    const scene::Figure figure = figure_of(drawn);
    const auto axes = [&](const scene::CameraChoice& choice) { return frame(figure, choice, 1).axes(); };
    CHECK(close(axes({.azimuth = 0})[2], {0, 0, 1}));
    CHECK(close(axes({.azimuth = 90})[2], {1, 0, 0}));
    CHECK(close(axes({.azimuth = -450})[2], {-1, 0, 0}));
    CHECK(close(axes({.elevation = 90})[2], {0, 1, 0}));
    CHECK(close(axes({.azimuth = 90, .elevation = 90})[1], {-1, 0, 0}));
    CHECK(close(axes({.azimuth = 0, .stage = scene::stage_on({0, 0, 1})})[2], {0, -1, 0}));
    CHECK(close(axes({.position = {{5, 0, 0}}, .focal_point = {{0, 0, 0}}, .azimuth = 90})[2], {0, 0, -1}));
    CHECK_THROWS_AS(axes({.position = {{5, 0, 0}}, .focal_point = {{0, 0, 0}}, .view_up = {{1, 0, 0}}}), Error);
}

TEST_CASE("an orthographic camera fills the picture too, and stays outside a model that is long towards it") {
    const scene::Figure figure = figure_of({{-1, 0, 50}, {1, 0.5, -50}});
    const Camera camera = frame(figure, {.azimuth = 0, .orthographic = true}, 1);
    CHECK(farthest_out(figure, camera) == doctest::Approx(scene::framed_share));
    CHECK(camera.position.z > 50);
}

TEST_CASE("copies are framed by their vertices and not by their boxes") {
    scene::Model model = model_of(drawn);
    for (int i = 0; i < 200; ++i) {
        const glm::dquat turn = glm::normalize(glm::dquat(1, i % 3, i % 5, i % 7));
        model.nodes[0].copies.push_back(scene::matrix_of({.translation = {i % 11, i % 13, i % 17}, .rotation = turn}));
    }
    const scene::Figure figure(Device(), model);
    CHECK(farthest_out(figure, frame(figure, {}, 2), 2) == doctest::Approx(scene::framed_share));
}

TEST_CASE("a turntable over an animation keeps every frame in the picture, and no farther than that takes") {
    scene::Figure figure = figure_of(drawn);
    const auto set_pose = [&](size_t step) {
        figure.set_pose({.transforms = {{.translation = {3 * step, step, 0}}}, .weights = {{}}});
    };
    for (const bool orthographic : {false, true}) {
        for (const bool turntable : {false, true}) {
            Camera camera = frame(figure, {.orthographic = orthographic}, 1, {3, set_pose, turntable});
            double farthest = 0;
            for (size_t step = 0; step < 3; ++step) {
                set_pose(step);
                for (int degree = 0; degree < (turntable ? 360 : 1); ++degree) {
                    if (turntable) camera.turn(1);
                    farthest = std::max(farthest, farthest_out(figure, camera));
                }
            }
            CHECK(farthest == doctest::Approx(scene::framed_share).epsilon(1e-3));
        }
    }
}

TEST_CASE("a flat model is seen from the side that it faces") {
    const auto direction = [](const glm::vec3& a, const glm::vec3& b) {
        return frame(figure_of({{0, 0, 0}, a, b}, Topology::TriangleList), {}, 1).axes()[2];
    };
    CHECK(close(direction({1, 0, 0}, {0, 1, 0}), {0, 0, 1}));
    CHECK(close(direction({0, 1, 0}, {1, 0, 0}), {0, 0, -1}));
    CHECK(close(direction({0, 0, 1}, {0, 1, 0}), {-1, 0, 0}));
    CHECK(close(direction({0, 1, 0}, {1, 0, 1}), glm::normalize(glm::dvec3(1, 0, -1))));
    CHECK(direction({0, 0, 1}, {1, 0, 0}).y > 0.8);
    CHECK(direction({1, 0, 0}, {0, 0, 1}).y < -0.8);
    CHECK(close(frame(figure_of(drawn), {}, 1).axes()[2], scene::direction_at(30, 22)));
}

TEST_CASE("a file's camera follows its node, whatever that node's scale") {
    scene::Model model = model_of(drawn);
    model.cameras = {{.name = "unused"}, {.view_angle = 90, .near = 0.5, .far = 20}, {.half_height = 4}};
    // A third of a turn around (1, 1, 1) takes X to Y, Y to Z and Z to X.
    const scene::Transform place{.translation = {9, 0, 0}, .rotation = {0.5, 0.5, 0.5, 0.5}, .scale = {3, 3, 3}};
    model.nodes.push_back({.transform = place, .camera = 1});
    model.nodes.push_back({.transform = place, .camera = 2});
    scene::Figure figure(Device(), model);

    const Camera camera = frame(figure, {.index = 1}, 1);
    CHECK(close(projected(camera, 1, {8, 1, -0.5}), {1, -0.5, 1}));
    CHECK(camera.near_limit == 0.5);
    CHECK(camera.far_limit == 20);
    CHECK(close(projected(frame(figure, {.index = 2}, 2), 2, {8, 4, 4}), {0.5, 1, 1}));

    scene::Pose pose = scene::rest_pose(model);
    pose.transforms[1].translation.y = 7;
    figure.set_pose(pose);
    CHECK(close(frame(figure, {.index = 1}, 1).position, {9, 7, 0}));
    CHECK_THROWS_WITH(frame(figure, {.index = 0}, 1), "camera 0 is on no node of the scene");
    CHECK_THROWS_WITH(frame(figure, {.index = 3}, 1), "there is no camera 3: the model has 0 \"unused\", 1, 2");
}

}  // namespace
}  // namespace tessera::viewer_test
