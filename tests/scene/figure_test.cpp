// Morphing and skinning, against arithmetic.
#include "set.hpp"

namespace tessera::scene_test {
namespace {

glm::dvec3 drawn_vertex(const Figure& figure, size_t vertex, size_t part = 0) {
    return transform_point(figure.parts().at(part).to_world, figure.parts().at(part).positions[vertex]);
}

/// Joint i is node i + 1, and every vertex has these influences.
Model skinned(Primitive primitive, const std::vector<Transform>& joints, const std::vector<Influences>& sets) {
    for (const Influences& set : sets) primitive.influences.emplace_back(primitive.positions.size(), set);
    Model model = model_of(std::move(primitive));
    model.nodes[0].skin = 0;
    Skin& skin = model.skins.emplace_back();
    for (const Transform& transform : joints) {
        skin.joints.push_back({uint32_t(model.nodes.size())});
        model.nodes.push_back({.transform = transform});
    }
    return model;
}

TEST_CASE("a hundred morph targets add up, for each node by its own weights") {
    Primitive primitive = square();
    for (int i = 0; i < 100; ++i) {
        primitive.targets.push_back({.positions = std::vector(i == 3 ? 0 : 4, glm::vec3(0, 0, i))});
    }
    Model model = model_of(primitive);
    model.nodes.push_back(model.nodes[0]);
    model.nodes[1].weights.assign(100, 0.5F);
    Figure figure(device(), model);
    check_close(drawn_vertex(figure, 2), {1, 1, 0});
    check_close(drawn_vertex(figure, 2, 1), {1, 1, (4950 - 3) / 2.0});

    Pose pose = rest_pose(model);
    pose.weights[0][99] = -1;
    pose.weights[1].assign(100, 0);
    figure.set_pose(pose);
    check_close(figure.bounds().low, {-1, -1, -99});
    check_close(figure.bounds().high, {1, 1, 0});
}

TEST_CASE("a pose of another model is refused, and changes nothing") {
    Figure figure(device(), model_of(square()));
    CHECK_THROWS_WITH(figure.set_pose({}),
                      "the pose has 0 transforms and 0 lists of weights, but the model has 1 nodes");
    Pose pose = rest_pose(figure.model());
    pose.weights[0].push_back(1);
    CHECK_THROWS_WITH(figure.set_pose(pose), "the pose has 1 weights for node 0, which takes 0");
    CHECK(figure.pose_count() == 1);
    check_close(drawn_vertex(figure, 2), {1, 1, 0});
}

TEST_CASE("normals, colours and UVs morph too") {
    Primitive primitive = square();
    primitive.colors.assign(4, {0, 1, 1, 1});
    primitive.uvs[0].assign(4, glm::vec2(0.25F));
    primitive.targets = {{.normals = std::vector(4, glm::vec3(2, 0, 0)),
                          .uvs = {std::vector(4, glm::vec2(1, 0))},
                          .colors = std::vector(4, glm::vec4(1, 0, 0, 0))}};
    Model model = model_of(primitive, {.unlit = true});
    model.materials[0].map(Map::BaseColor) = add_image(model, {0, 0, 255, 255, 255, 255, 0, 255});
    model.nodes[0].weights = {0.5F};
    check_close(color_at(radiance_of(model, darkness())), {0.5, 1, 0});
    check_close(color_at(surfaces_of(model).normals), glm::normalize(glm::dvec3(1, 0, 1)));
}

TEST_CASE("eight influences among a thousand joints, after morphing") {
    std::vector<Transform> joints(1000);
    for (size_t i = 0; i < joints.size(); ++i) joints[i] = {.translation = {i, 0, 0}, .scale = glm::dvec3(2)};
    Primitive primitive = square();
    primitive.targets = {{.positions = std::vector(4, glm::vec3(0, 1, 0))}};
    Model model =
        skinned(primitive, joints, {{{1, 2, 3, 999}, glm::vec4(0.125F)}, {{300, 5, 6, 4}, glm::vec4(0.125F)}});
    model.nodes[0].weights = {1};
    // The transform of the mesh's own node plays no part.
    model.nodes[0].transform.translation.z = 10;
    check_close(drawn_vertex({device(), model}, 2), {2 + 1320 / 8.0, 4, 0});
}

TEST_CASE("a skin turns normals, may mirror, and is exact far from the origin") {
    const glm::dvec3 direction(0.6, 0, 0.8);
    const std::vector<Influences> first_joint{{glm::uvec4(0, 1, 1, 1), {1, 0, 0, 0}}};
    const Transform broken{.scale = glm::dvec3(NAN)};
    for (const double mirror : {1, -1}) {
        const Transform turn{.rotation = turned_to(direction), .scale = {mirror, 1, 1}};
        check_close(color_at(surfaces_of(skinned(square(), {turn, broken}, first_joint)).normals), direction);
    }
    const Model second_joint = skinned(square(), {{.scale = {-1, 1, 1}}, {}}, {{glm::uvec4(1, 0, 0, 0), {1, 0, 0, 0}}});
    check_close(color_at(surfaces_of(second_joint).normals), {0, 0, 1});
    const Transform far{.translation = {6378137.25, 0, 0}, .scale = glm::dvec3(0.01)};
    check_close(drawn_vertex({device(), skinned(square(), {far, broken}, first_joint)}, 2), {6378137.26, 0.01, 0});
}

TEST_CASE("a picture that was submitted keeps its pose") {
    Renderer renderer({device(), skinned(square(), {{}}, {{glm::uvec4(0), {1, 0, 0, 0}}})}, even_light());
    const Texture target = device().create_texture({.size = {side, side}, .format = Format::Rgba32Float});
    renderer.draw(target, camera_from(), untoned);
    Pose pose = rest_pose(renderer.figure().model());
    pose.transforms[1].translation.x = 1.5;
    renderer.figure().set_pose(pose);
    CHECK(color_at(device().read(target)).r > 0);
    CHECK(color_at(radiance_of(renderer)).r == 0);
}

}  // namespace
}  // namespace tessera::scene_test
