// Channels and node trees, against values worked out from the glTF specification's formulas.
#include <numbers>

#include "fbx_support.hpp"

namespace tessera::viewer_test {
namespace {

using scene::Channel;
using enum Channel::Interpolation;

constexpr double half_root = std::numbers::sqrt2 / 2;

scene::Transform transform_at(const Channel& channel, double seconds) {
    return scene::pose_at({.nodes = {{}}}, {.channels = {channel}}, seconds).transforms[0];
}

double x_at(const Channel& channel, double seconds) { return transform_at(channel, seconds).translation.x; }

/// Where a rotation channel takes +X.
glm::dvec3 turned_x(Channel::Interpolation interpolation, std::vector<double> values, double share) {
    const Channel channel{0, Channel::Target::Rotation, interpolation, {0, 1}, std::move(values)};
    return scene::matrix_of(transform_at(channel, share))[0];
}

glm::dvec3 at_degrees(double degrees) { return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0}; }

/// The matrix of a child, at x = 1 and turned a quarter about Z, of a parent that is stretched threefold along X.
glm::dmat4 under_stretched_parent(scene::ParentScale mode) {
    const scene::Model model{
        .nodes = {{.transform = {.scale = {3, 1, 1}}},
                  {.parent = 0, .transform = {{1, 0, 0}, {half_root, 0, 0, half_root}}, .parent_scale = mode}}};
    return scene::world_transforms(model, scene::rest_pose(model))[1];
}

TEST_CASE("a step channel changes at its keys, a linear one between them, and both hold their ends") {
    Channel channel{.interpolation = Step, .times = {1, 2, 4}, .values = {10, 0, 0, 20, 0, 0, 60, 0, 0}};
    for (const auto& [seconds, x] : {std::pair(0.0, 10), {1.99, 10}, {2, 20}, {3, 20}, {4, 60}, {9, 60}}) {
        CHECK(x_at(channel, seconds) == x);
    }
    channel.interpolation = Linear;
    for (const auto& [seconds, x] : {std::pair(0.0, 10), {1.5, 15}, {2, 20}, {2.5, 30}, {9, 60}}) {
        CHECK(x_at(channel, seconds) == x);
    }
}

TEST_CASE("two keys at one time make a jump, and one key a constant") {
    const Channel jump{.times = {0, 1, 1, 2}, .values = {0, 0, 0, 2, 0, 0, 8, 0, 0, 10, 0, 0}};
    CHECK(x_at(jump, 0.5) == 1);
    CHECK(x_at(jump, 1) == 8);
    CHECK(x_at(jump, 1.5) == 9);
    CHECK(x_at({.times = {3}, .values = {7, 0, 0}}, 1) == 7);
}

TEST_CASE("rotations turn at an even speed along the shorter arc") {
    const double sine = std::sqrt(3.0) / 2;  // Of half of 120 degrees.
    check_near(turned_x(Linear, {0, 0, 0, 1, 0, 0, sine, 0.5}, 0.25), at_degrees(30));
    check_near(turned_x(Linear, {0, 0, 0, 1, 0, 0, -sine, -0.5}, 0.25), at_degrees(30));
    check_near(turned_x(Linear, {0, 0, half_root, half_root, 0, 0, half_root, half_root}, 0.5), at_degrees(90));
}

TEST_CASE("a cubic channel's tangents are per second") {
    const Channel leaving{
        .interpolation = Cubic, .times = {0, 2}, .values = {9, 0, 0, 0, 0, 0, 1, 0, 0, /**/ 0, 0, 0, 0, 0, 0, 9, 0, 0}};
    CHECK(x_at(leaving, 1) == 0.25);
    CHECK(x_at(leaving, -1) == 0);
    CHECK(x_at(leaving, 3) == 0);
    // x = t^3 from 0 to 2.
    const Channel cube{.interpolation = Cubic,
                       .times = {0, 2},
                       .values = {0, 0, 0, 0, 0, 0, 0, 0, 0, /**/ 12, 0, 0, 8, 0, 0, 0, 0, 0}};
    CHECK(x_at(cube, 1.5) == 3.375);
}

TEST_CASE("a cubic rotation does not squash the mesh") {
    std::vector<double> values(24);
    values[7] = 1;
    values[18] = values[19] = half_root;
    check_near(turned_x(Cubic, values, 0.5), at_degrees(45), 1e-12);
}

TEST_CASE("a clip sets only what it animates, and a morph is set by name or by index") {
    const scene::Model model{.meshes = {{.target_names = {"smile", ""}}},
                             .nodes = {{.transform = {.translation = {5, 0, 0}}, .mesh = 0, .weights = {1, 1}}}};
    const Channel channel{.target = Channel::Target::Weights, .times = {0, 1}, .values = {0, 1, 1, 0}};
    scene::Pose pose = scene::pose_at(model, {.channels = {channel}}, 0.25);
    CHECK(pose.transforms[0].translation.x == 5);
    CHECK(pose.weights[0] == std::vector{0.25F, 0.75F});
    CHECK(scene::set_morph(pose, model, "smile", 2));
    CHECK(scene::set_morph(pose, model, "1", 3));
    CHECK(!scene::set_morph(pose, model, "frown", 4));
    CHECK(pose.weights[0] == std::vector{2.0F, 3.0F});
}

TEST_CASE("a parent's scale reaches a child whole, along the child's axes, or only in its place") {
    using enum scene::ParentScale;
    for (const auto& [mode, x, y] : {std::tuple(Whole, 1, 3), {AlongOwnAxes, 3, 1}, {Ignored, 1, 1}}) {
        const glm::dmat4 matrix = under_stretched_parent(mode);
        check_near(matrix[0], {0, x, 0});
        check_near(matrix[1], {-y, 0, 0});
        check_near(matrix[3], {3, 0, 0});
    }
}

TEST_CASE("a node scales and rotates about its pivots") {
    const scene::Model model{.nodes = {{.transform = {{0, 0, 100}, {half_root, 0, 0, half_root}, {2, 2, 2}},
                                        .pivots = scene::Pivots{{1, 0, 0}, {10, 0, 0}, {5, 0, 0}, {0, 0, 1}}}}};
    // 3 is scaled to 5, moved to 15, and turned about 5.
    check_near(scene::transform_point(scene::world_transforms(model, scene::rest_pose(model))[0], {3, 0, 0}),
               {5, 10, 101});
}

}  // namespace
}  // namespace tessera::viewer_test
