// Scenes, nodes, and what hangs on them.
#include "gltf_support.hpp"
#include "scene/framing.hpp"

namespace tessera::viewer_test {
namespace {

TEST_CASE("a node scales, turns and moves, inside its parent's matrix") {
    Gltf gltf;
    gltf.set("scenes", R"([{"nodes": [1]}])").set("nodes", R"([
        {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [0, 0, 5]},
        {"children": [0], "matrix": [3,0,0,0, 0,3,0,0, 0,0,3,0, 10,0,0,1]}])");
    check_near(drawn_corners(gltf), {{7, -6, 15}});
    // A child that is listed as a root too is still drawn once, beneath its parent.
    check_near(drawn_corners(gltf.set("scenes", R"([{"nodes": [0, 1]}])")), {{7, -6, 15}});
}

TEST_CASE("the default scene is drawn, or else the first, or else every node") {
    Gltf gltf;
    gltf.set("nodes", R"([{"mesh": 0}, {"mesh": 0, "children": [2]}, {"mesh": 0}])");
    CHECK(drawn_corners(gltf.set("scenes", R"([{"nodes": [0]}, {"nodes": [1]}])")).size() == 1);
    CHECK(drawn_corners(gltf.set("scene", "1")).size() == 2);
    CHECK(gltf.load().model.provenance.ignored.at(0) == "all of its 2 scenes but scene 1");
    CHECK_CONTAINS(refusal(gltf.set("scene", "2")), "scene 2 is used");
    CHECK(drawn_corners(gltf.set("scene", "").set("scenes", "")).size() == 3);
}

TEST_CASE("nodes must form trees, of any depth") {
    const auto refused = [](const std::string& nodes) { return refusal(Gltf().set("nodes", nodes)); };
    CHECK_CONTAINS(refused(R"([{"mesh": 0, "children": [1]}, {"children": [0]}])"), "cycle");
    CHECK_CONTAINS(refused(R"([{"mesh": 0}, {"children": [0, 1]}])"), "node 1 is part of a cycle");
    CHECK_CONTAINS(refused(R"([{"children": [1, 2]}, {"children": [2]}, {"mesh": 0}])"), "node 2, has two parents");
    CHECK_CONTAINS(refused(R"([{"mesh": 0, "children": [7]}])"), "node 7 is used");
    CHECK_CONTAINS(refused(R"([{"mesh": 0, "scale": [1, 1]}])"), "2 numbers instead of 3");
    CHECK_CONTAINS(refused(R"([{"mesh": "0"}])"), R"(node 0: "mesh" is "0", which is not a valid index)");
    CHECK_CONTAINS(refused("[{}]"), "nothing to draw");

    std::string chain = "[";
    for (int i = 1; i < 10000; ++i) chain += fmt::format(R"({{"children": [{}], "translation": [1, 0, 0]}},)", i);
    check_near(drawn_corners(Gltf().set("nodes", chain + R"({"mesh": 0}])")), {{9998, 1, 0}});
}

TEST_CASE("instances are placed within their node") {
    Gltf gltf;
    gltf.add_floats({0, 0, 1, 0, 0, 2}, 3);
    add_array<int16_t>(gltf, {0, 0, 0, 32767, 0, 0, 32767, 0}, 5122, 4, true);
    gltf.add_floats({1, 1, 1, 3, 4, 1}, 3);
    const auto with = [&](const std::string& attributes) {
        return gltf.set("nodes", R"([{"mesh": 0, "scale": [1, 1, 10],
            "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {)" +
                                     attributes + "}}}}]");
    };
    check_near(drawn_corners(with(R"("TRANSLATION": 2, "ROTATION": 3, "SCALE": 4)")), {{-1, 1, 10}, {3, -4, 20}});
    check_near(drawn_corners(with(R"("SCALE": 4)")), {{-1, 1, 0}, {-3, 4, 0}});
    CHECK_CONTAINS(refusal(with(R"("TRANSLATION": 0, "SCALE": 4)")), "SCALE has 2 elements, but 4 are needed");
    gltf.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 100000000)");
    CHECK_CONTAINS(refusal(with(R"("TRANSLATION": 5)")), "100000000 instances");
}

TEST_CASE("transforms that overflow are warned of, and a model that doubles cannot frame is refused") {
    const auto with = [](const std::string& nodes) { return Gltf().set("nodes", nodes).load(); };
    CHECK_CONTAINS(
        only_warning(with(R"([{"scale": [1e300, 1, 1], "children": [1]}, {"scale": [1e300, 1, 1], "mesh": 0}])")),
        "some transforms are NaN or infinite");
    for (const char* place : {R"("scale": [1e200, 1e200, 1e200])", R"("translation": [1e30, 1e30, 1e30])"}) {
        const scene::Figure figure(shared_device(), with(fmt::format(R"([{{"mesh": 0, {}}}])", place)).model);
        CHECK_THROWS_WITH_AS(scene::frame(figure, {}, 1), doctest::Contains("cannot be framed"), Error);
    }
}

TEST_CASE("only the finest level of detail is drawn, and no invisible node") {
    Gltf gltf;
    gltf.set("nodes", R"([{"name": "rock", "mesh": 0, "children": [4], "extensions": {"MSFT_lod": {"ids": [2, 1]}}},
        {"name": "far", "mesh": 0}, {"name": "near", "children": [3]}, {"mesh": 0},
        {"children": [5], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])");
    CHECK(drawn_corners(gltf).size() == 1);
    const scene::Model model = gltf.load().model;
    REQUIRE(model.lod_groups.size() == 1);
    CHECK(model.lod_groups[0].name == "rock");
    std::string names;
    for (const uint32_t level : model.lod_groups[0].levels) names += model.nodes.at(level).name + " ";
    CHECK(names == "rock near far ");
    CHECK_CONTAINS(refusal(gltf.set("nodes", R"([{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [0]}}}])")), "its own");
}

TEST_CASE("cameras keep their lenses") {
    Gltf gltf;
    gltf.set("nodes", R"([{"mesh": 0, "camera": 1}])").set("cameras", R"([
        {"type": "perspective", "perspective": {"yfov": 1.5707963267948966, "znear": 0.5}},
        {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 2, "znear": 0, "zfar": 7}},
        {"type": "perspective", "perspective": {"yfov": 0, "znear": 1}}])");
    const scene::Imported imported = gltf.load();
    const std::vector<scene::ModelCamera>& cameras = imported.model.cameras;
    CHECK(imported.model.nodes.at(0).camera == 1U);
    CHECK(cameras.at(0).view_angle == doctest::Approx(90));
    CHECK(cameras.at(0).near == 0.5);
    CHECK(cameras.at(0).far == INFINITY);
    CHECK(cameras.at(1).half_height == 2);
    CHECK(cameras.at(1).far == 7);
    CHECK_CONTAINS(only_warning(imported), "camera 2 has an impossible lens");
    CHECK_CONTAINS(refusal(gltf.set("cameras", "[]")), "camera 1 is used");
}

TEST_CASE("punctual lights keep their kinds and strengths") {
    Gltf gltf;
    gltf.set("nodes", R"([{"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 1}}}])");
    gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "directional"},
        {"type": "spot", "color": [1, 0.5, 0], "intensity": 8, "range": 3, "spot": {"innerConeAngle": 0.25}}]}})");
    const scene::Model model = gltf.load().model;
    CHECK(model.lights.at(0).kind == scene::Light::Kind::Directional);
    const scene::Light& spot = model.lights.at(model.nodes.at(0).light.value());
    CHECK(spot.kind == scene::Light::Kind::Spot);
    CHECK(spot.intensity == glm::vec3(8, 4, 0));
    CHECK(spot.range == 3);
    CHECK(spot.inner_cone_angle == 0.25F);
    CHECK(spot.outer_cone_angle == doctest::Approx(0.785398));
}

TEST_CASE("extras are properties, whatever they hold") {
    const auto listed = [](const std::vector<scene::Property>& properties) {
        std::string text;
        for (const scene::Property& property : properties) text += property.name + "=" + property.json + ";";
        return text;
    };
    Gltf gltf;
    gltf.set("asset", R"({"version": "2.0", "generator": "a test", "copyright": "none"})").set("extras", "[1, 2]");
    const scene::Model model =
        gltf.set("nodes", R"([{"mesh": 0, "extras": {"mass": 2.5, "tags": {"mesh": "x"}, "void": null}}])")
            .load()
            .model;
    CHECK(listed(model.nodes.at(0).properties) == R"(mass=2.5;tags={"mesh":"x"};void=null;)");
    CHECK(listed(model.provenance.properties) == R"(copyright="none";extras=[1,2];)");
    CHECK(model.provenance.format == "glTF 2.0");
    CHECK(model.provenance.generator == "a test");
}

}  // namespace
}  // namespace tessera::viewer_test
