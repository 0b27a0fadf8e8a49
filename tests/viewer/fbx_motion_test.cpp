// FBX's curves, skins and blend shapes.
#include "fbx_writer.hpp"

namespace tessera::viewer_test {
namespace {

/// A square whose X is animated.
scene::Model sliding(const std::string& keys, const std::string& attributes) {
    Fbx fbx;
    fbx.add_square(fbx.add_node("slider", fbx_property("Lcl Translation", "0,7,0")));
    fbx.add_curve(1, "Lcl Translation", "d|X", keys, attributes);
    return fbx.load().model;
}

glm::dvec3 place_at(const scene::Model& model, double seconds) {
    return scene::pose_at(model, model.clips.at(0), seconds).transforms[0].translation;
}

void add_cluster(Fbx& fbx, int skin, int bone, const std::string& vertices, const std::string& weights) {
    const std::string identity = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1";
    fbx.link(bone, fbx.add("Deformer", "", "Cluster", "",
                           fbx_array("Indexes", vertices) + fbx_array("Weights", weights) +
                               fbx_array("Transform", identity) + fbx_array("TransformLink", identity),
                           skin));
}

/// It moves the square's far corner along Z.
void add_shape(Fbx& fbx, int channel, int rise) {
    fbx.add(
        "Geometry", "", "Shape", "",
        fbx_array("Indexes", "2") + fbx_array("Vertices", fmt::format("0,0,{}", rise)) + fbx_array("Normals", "0,0,0"),
        channel);
}

TEST_CASE("a clip begins where its take does, and leaves other numbers at rest") {
    const scene::Model model = sliding("0 0 4 40", fbx_keys());
    CHECK(model.clips.at(0).name == "walk");
    CHECK(model.clips[0].duration == 2);
    check_near(place_at(model, 0), {10, 7, 0});
    check_near(place_at(model, 1.5), {25, 7, 0});
}

TEST_CASE("curves step, and bend as their tangents say") {
    const scene::Model steps = sliding("1 0 2 10 3 20", fbx_keys(0x2));
    CHECK(place_at(steps, 0.999).x == 0);
    CHECK(place_at(steps, 1).x == 10);
    // x = t^3, to a thousandth of its range.
    const scene::Model cubic = sliding("1 0 3 8", fbx_keys(0x408, 0, 12));
    for (const double t : {0.3, 1.0, 1.7}) check_near(place_at(cubic, t), {t * t * t, 7, 0}, 0.012);
    // Level handles as long as the arc: at the parameter 1/4, time is 7/16 of the way and the value 5/32.
    const scene::Model weighted = sliding("1 0 3 32", fbx_keys(0x3000408, 0, 0, 9999U << 16 | 9999));
    check_near(place_at(weighted, 2 * 7.0 / 16), {5, 7, 0}, 0.05);
}

TEST_CASE("a bar turns about its pivot, and makes whole turns between two keys") {
    Fbx fbx;
    fbx.add_square(fbx.add_node("bar", fbx_property("RotationPivot", "1,0,0")));
    fbx.add_curve(1, "Lcl Rotation", "d|Z", "1 0 3 720");
    const scene::Model model = fbx.load().model;
    for (const double degrees : {0, 31, 90, 400}) {
        const glm::dmat4 bar =
            scene::world_transforms(model, scene::pose_at(model, model.clips.at(0), degrees / 360))[0];
        check_near(scene::transform_point(bar, {1, 0, 0}), {1, 0, 0}, 1e-12);
        check_near(bar[0], {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0}, 1e-4);
    }
}

TEST_CASE("a vertex follows any number of bones, even of one name, and stays with its node without any") {
    Fbx fbx;
    const int skin = fbx.add("Deformer", "", "Skin", "", "",
                             fbx.add_square(fbx.add_node("body", fbx_property("Lcl Translation", "0,0,-3"))));
    for (int i = 0; i < 10; ++i) {
        add_cluster(fbx, skin, fbx.add_node("bone", fbx_property("Lcl Translation", fmt::format("0,0,{}", i))), "2",
                    "0.5");
    }
    const scene::Bounds bounds = drawn_bounds(fbx.load().model);
    check_near(bounds.low, {0, 0, -3});
    check_near(bounds.high, {1, 1, 4.5});

    Fbx repeated = fbx;
    add_cluster(repeated, skin, skin + 1, "1", "1");
    CHECK_CONTAINS(first_warning(repeated.load()), "two sets of weights for \"bone\"");
    add_cluster(fbx, skin, fbx.add_node("stray"), "4", "1");
    CHECK_CONTAINS(refusal_of_text("a.fbx", fbx.text()), "vertex 4, but its mesh has only 4");
}

TEST_CASE("a blend shape has a name and a default weight, and is animated through its in-betweens") {
    Fbx fbx;
    const int deformer = fbx.add("Deformer", "face", "BlendShape", "", "", fbx.add_square(fbx.add_node("head")));
    const int channel = fbx.add("Deformer", "face.smile", "BlendShapeChannel", "",
                                "DeformPercent: 25\n" + fbx_array("FullWeights", "50,100"), deformer);
    add_shape(fbx, channel, 8);
    add_shape(fbx, channel, 2);
    fbx.add_curve(channel, "DeformPercent", "d|DeformPercent", "1 0 3 100");
    const scene::Model model = fbx.load().model;
    CHECK(model.meshes.at(0).target_names == std::vector<std::string>{"smile@50", "smile"});
    CHECK(drawn_bounds(model).high.z == doctest::Approx(4));
    for (const auto& [seconds, rise] : {std::pair(0.0, 0), {1, 8}, {1.5, 5}, {2, 2}}) {
        CHECK(drawn_bounds(model, seconds).high.z == doctest::Approx(rise));
    }
}

TEST_CASE("Blender's full weights are each vertex's share of a shape") {
    Fbx fbx;
    const int deformer = fbx.add("Deformer", "", "BlendShape", "", "", fbx.add_square(fbx.add_node("head")));
    add_shape(fbx,
              fbx.add("Deformer", "smile", "BlendShapeChannel", "",
                      "DeformPercent: 100\n" + fbx_array("FullWeights", "25"), deformer),
              8);
    CHECK(drawn_bounds(import_text("a.fbx", with(fbx.text(), "a test", "Blender")).model).high.z == 2);
}

TEST_CASE("motion that is drawn wrong is warned of") {
    Fbx fbx;
    const int geometry = fbx.add_square(fbx.add_node("body"));
    fbx.add("Deformer", "", "Skin", "", "SkinningType: \"DualQuaternion\"\n", geometry);
    fbx.add_curve(1, "Visibility", "d|Visibility", "1 1 2 0");
    const std::vector<std::string> warnings = fbx.load().warnings;
    CHECK_CONTAINS(warnings.at(0), "dual-quaternion");
    CHECK_CONTAINS(warnings.at(1), "visibility is animated");
}

}  // namespace
}  // namespace tessera::viewer_test
