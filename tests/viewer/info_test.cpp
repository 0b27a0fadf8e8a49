// `tessera info`.
#include "command_shell.hpp"

namespace tessera::viewer_test {
namespace {

/// A morphed square, and beside it a skeleton with a node that is no joint between its two.
std::string described_model() {
    Gltf gltf;
    const auto scalars = [&](const std::vector<float>& values) {
        return gltf.add_accessor(
            fmt::format(R"("bufferView": {}, "componentType": 5126, "type": "SCALAR", "count": {})",
                        gltf.add_view(bytes_of(values)), values.size()));
    };
    const int times = scalars({0, 0.7F});
    const int keys = scalars({9, -0.1F, 9, 9, 1.5, 9});
    gltf.set(
        "animations",
        fmt::format(R"([{{"name": "Grow", "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "weights"}}}}],
        "samplers": [{{"input": {}, "output": {}, "interpolation": "CUBICSPLINE"}}]}}])",
                    times, keys));
    gltf.set("meshes", R"([{"name": "Card", "weights": [0.5], "extras": {"targetNames": ["big"]},
        "primitives": [{"mode": 6, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "targets": [{"POSITION": 0}]}]}])");
    gltf.set(
        "materials",
        R"([{"name": "Paper", "pbrMetallicRoughness": {"roughnessFactor": 0.3, "baseColorTexture": {"index": 0}}}])");
    gltf.set("textures", R"([{"source": 0}])").set("images", R"([{"uri": "broken.png"}])");
    gltf.set("nodes", R"([{"name": "Sign", "mesh": 0, "translation": [0, 0, 3], "extras": {"price": [1, 2]}},
        {"name": "Hip", "children": [2]}, {"name": "Between", "children": [3]}, {"name": "Knee\n"}, {"mesh": 0, "skin": 0}])");
    gltf.set("skins", R"([{"name": "Leg", "joints": [3, 1]}])").set("scenes", R"([{"nodes": [0, 1, 4]}])");
    return gltf.set("extensionsUsed", R"(["EXT_unheard_of"])").glb();
}

TEST_CASE("info --json has the model's facts, and decodes no image") {
    const Shell shell;
    shell.folder.write("m.glb", described_model());
    shell.folder.write("broken.png", "\x89PNG but no more");
    const Json facts = Json::parse(shell.pass("info m.glb --json"));
    CHECK(facts["metres_per_unit"] == 1);
    CHECK(facts["up_axis"] == "+Y");
    CHECK(facts["bounds"]["min"] == Json{-1.5, -1.5, 0});
    CHECK(facts["bounds"]["max"] == Json{1.5, 1.5, 3});
    CHECK(facts["drawn"]["triangles"] == 4);
    CHECK(facts["meshes"][0]["triangles"] == 2);
    CHECK(facts["nodes"][0]["properties"]["price"] == Json{1, 2});
    CHECK(facts["materials"][0]["roughness"] == 0.3);
    CHECK(facts["materials"][0]["maps"] == Json{{"base_color", 0}});
    CHECK(facts["images"][0]["bytes"] == 16);
    CHECK(facts["clips"][0] == Json{{"name", "Grow"}, {"duration", 0.7}, {"channels", 1}});
    CHECK(facts["morphs"][0] == Json{{"name", "big"}, {"mesh", 0}, {"weight", 0.5}, {"min", -0.1}, {"max", 1.5}});
    CHECK(facts["skins"][0]["joints"][0]["parent"] == 1);
    CHECK(facts["skins"][0]["joints"][1]["parent"].is_null());
    CHECK_CONTAINS(facts["ignored"].dump(), "EXT_unheard_of");
    CHECK(facts["warnings"].dump().find("broken.png") == std::string::npos);
}

TEST_CASE("info's text has trees, and no control characters from the file") {
    const Shell shell;
    shell.folder.write("m.glb", described_model());
    const std::string text = shell.pass("info m.glb");
    for (const char* part :
         {"Size       3 x 3 x 3 m\n", "  Sign: mesh 0, {\"price\":[1,2]}\n", "  Hip\n    Between\n      Knee?\n",
          "Leg (2)\n  Hip\n    Knee?\n", "0 Grow: 0.7 s", "big: mesh 0, weight 0.5, from -0.1 to 1.5\n",
          "broken.png\": missing\n", "EXT_unheard_of"}) {
        CHECK_CONTAINS(text, part);
    }
}

TEST_CASE("a file with nothing to draw is described too") {
    const Shell shell;
    shell.folder.write("m.glb", moving_square().set("nodes", R"([{"name": "Bone"}])").glb());
    const Json facts = Json::parse(shell.pass("info m.glb --json"));
    CHECK(facts["bounds"].is_null());
    CHECK(facts["clips"].size() == 2);
    CHECK_CONTAINS(shell.pass("info m.glb"), "Drawn      nothing\n");
}

TEST_CASE("names that are not UTF-8 still give valid JSON") {
    const Shell shell;
    shell.folder.write("caf\xE9.glb", Gltf().glb());
    CHECK(Json::parse(shell.pass("info --json caf*.glb"))["file"] == "caf\uFFFD.glb");
    CHECK(Json::parse(shell.pass("render caf*.glb --camera-output -"))["model"] == "caf\uFFFD.glb");
}

}  // namespace
}  // namespace tessera::viewer_test
