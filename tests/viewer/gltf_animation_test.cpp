// Skins, morph targets and clips, by where the square's last corner is drawn.
#include "gltf_support.hpp"

namespace tessera::viewer_test {
namespace {

template <class T>
std::vector<T> for_each_corner(const std::vector<T>& values) {
    std::vector<T> all;
    for (int i = 0; i < 4; ++i) all.insert(all.end(), values.begin(), values.end());
    return all;
}

/// Four joints and weights for each set, in 8 bits. Node 0 has skin 0.
Gltf skinned(const std::vector<std::pair<std::vector<uint8_t>, std::vector<uint8_t>>>& sets) {
    Gltf gltf;
    std::string attributes = R"("mode": 6, "attributes": {"POSITION": 0)";
    for (size_t i = 0; i < sets.size(); ++i) {
        const int joints = add_array(gltf, for_each_corner(sets[i].first), 5121, 4);
        const int weights = add_array(gltf, for_each_corner(sets[i].second), 5121, 4, true);
        attributes += fmt::format(R"(, "JOINTS_{0}": {1}, "WEIGHTS_{0}": {2})", i, joints, weights);
    }
    gltf.set("skins", R"([{"joints": [2, 1]}])").set("scenes", R"([{"nodes": [0, 1, 2]}])");
    gltf.set("nodes", R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 8]}, {"translation": [4, 0, 0]}])");
    return gltf.primitive(attributes + "}");
}

TEST_CASE("a skinned mesh follows its joints' parent once, and its own node not at all") {
    Gltf gltf = skinned({{{1, 0, 0, 0}, {255, 0, 0, 0}}});
    const auto moved = [&](int mesh, int parent) {
        return drawn_corners(gltf.set("nodes", fmt::format(R"([{{"mesh": 0, "skin": 0, "translation": [{}, 0, 0]}},
            {{"translation": [0, 0, 8]}}, {{}}, {{"children": [0, 1, 2], "translation": [{}, 0, 0]}}])",
                                                           mesh, parent)));
    };
    gltf.set("scenes", R"([{"nodes": [3]}])");
    check_near(moved(0, 0), {{-1, 1, 8}});
    check_near(moved(10, 0), {{-1, 1, 8}});
    check_near(moved(0, 10), {{9, 1, 8}});
}

TEST_CASE("weights of any number of sets are made to add up to 1") {
    check_near(drawn_corners(skinned({{{0, 1, 0, 0}, {30, 10, 0, 0}}})), {{2, 1, 2}});
    check_near(drawn_corners(skinned({{{0, 0, 0, 0}, {5, 5, 5, 5}}, {{1, 1, 1, 1}, {15, 15, 15, 15}}})), {{0, 1, 6}});
    check_near(drawn_corners(
                   skinned({{{0, 0, 0, 0}, {1, 0, 0, 0}}, {{0, 0, 0, 0}, {0, 0, 0, 0}}, {{0, 0, 0, 1}, {0, 0, 0, 1}}})),
               {{1, 1, 4}});
    check_near(drawn_corners(skinned({{{1, 1, 1, 1}, {0, 0, 0, 0}}})), {{3, 1, 0}});
}

TEST_CASE("inverse bind matrices apply before the joints, which may lie outside the scene") {
    Gltf gltf = skinned({{{1, 0, 0, 0}, {255, 0, 0, 0}}});
    std::vector<float> matrices{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const int one = add_array(gltf, matrices, 5126, 16);
    matrices.insert(matrices.end(), {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, -3, 1});
    const int two = add_array(gltf, matrices, 5126, 16);
    const auto bound_by = [&](int accessor) {
        return gltf.set("skins", fmt::format(R"([{{"joints": [2, 1], "inverseBindMatrices": {}}}])", accessor));
    };
    gltf.set("scenes", R"([{"nodes": [0]}])").set("nodes", R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 8]}, {},
        {"children": [1, 2], "mesh": 0, "translation": [0, 5, 0]}])");
    check_near(drawn_corners(bound_by(two)), {{-2, 7, 5}});
    CHECK_CONTAINS(refusal(bound_by(one)), "inverseBindMatrices has 1 elements, but 2 are needed");
}

TEST_CASE("a joint with weight must be in the skin of each node that draws it") {
    CHECK(refusal(skinned({{{0, 200, 0, 0}, {255, 0, 0, 0}}})) == "");
    CHECK_CONTAINS(refusal(skinned({{{0, 2, 0, 0}, {254, 1, 0, 0}}})), "uses joint 2, but its skin has only 2");
    Gltf gltf = skinned({{{1, 0, 0, 0}, {255, 0, 0, 0}}});
    gltf.set("nodes", R"([{"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1}, {}])");
    CHECK_CONTAINS(refusal(gltf.set("skins", R"([{"joints": [2, 1]}, {"joints": [2]}])")),
                   "node 1: its mesh uses joint 1");
    CHECK_CONTAINS(refusal(gltf.set("skins", R"([{"joints": []}, {"joints": [2]}])")), "skin 0: it has no joints");
    CHECK_CONTAINS(
        refusal(
            gltf.primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 2})").set("nodes", R"([{"mesh": 0}, {}, {}])")),
        "\"WEIGHTS_0\" is missing");
}

/// Neither target has a buffer view. The first lifts the last corner by 4, and the second does nothing.
Gltf morphed(const std::string& mesh_members) {
    Gltf gltf;
    gltf.add_view(bytes_of<uint8_t>({3}));
    gltf.add_view(bytes_of<float>({0, 0, 4}));
    gltf.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 1,
        "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}})");
    gltf.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 4)");
    return gltf.set("meshes", R"([{"primitives": [{"mode": 6, "attributes": {"POSITION": 0},
        "targets": [{"POSITION": 2}, {"POSITION": 3}]}], )" +
                                  mesh_members + "}]");
}

TEST_CASE("morph weights come from the node, or else from the mesh") {
    Gltf gltf = morphed(R"("weights": [0.5, 1], "extras": {"targetNames": ["lift"]})");
    gltf.set("scenes", "").set("nodes", R"([{"mesh": 0}, {"mesh": 0, "weights": [1, 0]}])");
    check_near(drawn_corners(gltf), {{-1, 1, 2}, {-1, 1, 4}});
    CHECK(gltf.load().model.meshes.at(0).target_names == std::vector<std::string>{"lift", ""});
    CHECK(only_primitive(gltf).targets.at(0).positions == Points{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 4}});
    check_near(drawn_corners(morphed(R"("extras": 7)")), {{-1, 1, 0}});
    CHECK_CONTAINS(only_warning(morphed(R"("weights": [1])").load()), "fewer default weights");
}

struct Keys {
    std::string path;
    std::string interpolation;
    std::vector<float> values;
    std::vector<float> times{0, 2};
};

/// Gives node 0 one channel.
Gltf animated(const Keys& keys, Gltf gltf = {}) {
    const int input = add_array(gltf, keys.times, 5126, 1);
    const int output = add_array(gltf, keys.values, 5126, keys.path == "weights" ? 1 : keys.path == "rotation" ? 4 : 3);
    return gltf.set("animations", fmt::format(R"([{{"name": "go",
        "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}],
        "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}]}}])",
                                              input, output, keys.interpolation, keys.path));
}

TEST_CASE("step, linear and cubic channels play") {
    const Gltf step = animated({"translation", "STEP", {0, 0, 1, 0, 0, 5}});
    CHECK(step.load().model.clips.at(0).name == "go");
    CHECK(step.load().model.clips.at(0).duration == 2);
    check_near(drawn_corners(step), {{-1, 1, 0}});
    check_near(drawn_corners(step, 1.9), {{-1, 1, 1}});
    check_near(drawn_corners(animated({"scale", "LINEAR", {1, 1, 1, 5, 1, 1}}), 0.5), {{-2, 1, 0}});
    check_near(drawn_corners(animated({"weights", "LINEAR", {0, 1, 1, 0}}, morphed(R"("name": "")")), 1.5),
               {{-1, 1, 3}});

    // Both keys are 0, and the first leaves at a slope of 1.
    std::vector<float> spline(18);
    spline[8] = 1;
    check_near(drawn_corners(animated({"translation", "CUBICSPLINE", spline}), 1), {{-1, 1, 0.25}});
}

TEST_CASE("a rotation keeps the mesh's size, between keys of any length") {
    const Points halfway{{-std::sqrt(2.0F), 0, 0}};
    check_near(drawn_corners(animated({"rotation", "LINEAR", {0, 0, 0, 2, 0, 0, 0.5, 0.5}}), 1), halfway);
    std::vector<float> spline(24);
    spline[7] = 1;
    spline[18] = spline[19] = std::sqrt(0.5F);
    check_near(drawn_corners(animated({"rotation", "CUBICSPLINE", spline}), 1), halfway);
}

TEST_CASE("an animated node that has a matrix keeps the rest of it") {
    Gltf gltf = animated({"translation", "LINEAR", {0, 0, 0, 0, 0, 2}});
    gltf.set("nodes", R"([{"mesh": 0, "matrix": [0,2,0,0, 3,0,0,0, 0,0,1,0, 7,0,0,1]}])");
    check_near(drawn_corners(gltf), {{10, -2, 0}});
    check_near(drawn_corners(gltf, 1), {{3, -2, 1}});
}

TEST_CASE("a channel's keys must fit each other") {
    const std::vector<float> two(6);
    CHECK_CONTAINS(refusal(animated({"scale", "CUBICSPLINE", two})),
                   "sampler 0: its 2 keys need 18 numbers, but it has 6");
    CHECK_CONTAINS(refusal(animated({"weights", "STEP", two}, morphed(R"("name": "")"))), "need 4 numbers");
    CHECK_CONTAINS(refusal(animated({"scale", "STEP", two, {2, 1.5}})), "its times go back from 2 to 1.5");
    CHECK_CONTAINS(refusal(animated({"scale", "STEP", two, {0, NAN}})), "NaN");
    CHECK_CONTAINS(refusal(animated({"scale", "STEP", {}, {}})), "no keys");
    CHECK_CONTAINS(refusal(animated({"scale", "SMOOTH", two})), "\"SMOOTH\"");
    CHECK_CONTAINS(only_warning(animated({"scale", "STEP", {1, 1, 1, 1, NAN, 1}}).load()), "NaN");
    CHECK_CONTAINS(only_warning(animated({"colour", "STEP", two}).load()), "the animation of \"colour\" is ignored");
}

}  // namespace
}  // namespace tessera::viewer_test
