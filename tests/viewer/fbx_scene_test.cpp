// FBX's files, nodes, cameras, lights and materials.
#include "fbx_writer.hpp"

namespace tessera::viewer_test {
namespace {

Fbx fbx_square(const std::string& properties = "") {
    Fbx fbx;
    fbx.add_square(fbx.add_node("square", properties));
    return fbx;
}

/// The square's node is 1, and the material 3.
Fbx fbx_with_material(const std::string& properties) {
    Fbx fbx = fbx_square();
    fbx.add("Material", "paint", "", properties, "ShadingModel: \"phong\"\n", 1);
    return fbx;
}

glm::dmat4 world_of_last_node(const scene::Model& model) {
    return scene::world_transforms(model, scene::rest_pose(model)).back();
}

TEST_CASE("a marker of one metre is the same in centimetres and metres, with Y or Z up") {
    const Image expected = picture_of(fbx_square().load().model);
    CHECK(pixel_at(expected, 20, 12) != black);
    CHECK(pixel_at(expected, 26, 12) == black);
    const std::string z_up =
        fbx_property("UpAxis", "2") + fbx_property("FrontAxis", "1") + fbx_property("FrontAxisSign", "-1");
    for (const int centimetres : {1, 100}) {
        for (const bool stands_on_z : {false, true}) {
            Fbx fbx;
            fbx.settings(fbx_property("UnitScaleFactor", std::to_string(centimetres)) + (stands_on_z ? z_up : ""));
            fbx.add_square(fbx.add_node("marker", stands_on_z ? fbx_property("Lcl Rotation", "90,0,0") : ""),
                           100 / centimetres);
            const scene::Model model = fbx.load().model;
            CHECK(model.nodes[0].transform.scale == glm::dvec3(1));
            CHECK(picture_of(model) == expected);
        }
    }
}

TEST_CASE("an FBX file gives the same picture in each encoding, however it was saved") {
    const Fbx fbx = fbx_square(fbx_property("Lcl Translation", "-0.5,-0.5,0.0"));
    const Image expected = picture_of(fbx.load().model);
    CHECK(pixel_at(expected, 14, 18) != black);
    std::vector<std::string> forms = as_people_save_it(fbx.text());
    forms.insert(forms.end(), {fbx.binary(7400), fbx.binary(7500)});
    for (const std::string& form : forms) {
        INFO(form);
        const scene::Model model = import_text("Würfel 1.FBX", form).model;
        CHECK(model.nodes.at(0).name == "square");
        CHECK(picture_of(model) == expected);
    }
}

TEST_CASE("a broken FBX file is refused with the cause") {
    Fbx fbx = fbx_square();
    const std::string binary = fbx.binary(7400);
    for (size_t size = 30; size + 13 < binary.size(); size += 7) {
        CHECK_CONTAINS(refusal_of_text("a.fbx", binary.substr(0, size)), "cut short");
    }
    const auto vertex_array = [](uint32_t count, uint32_t compressed) {
        return 'd' + bytes_of<uint32_t>({count, compressed});
    };
    CHECK_CONTAINS(refusal_of_text("a.fbx", with(binary, vertex_array(12, 0), vertex_array(1U << 28, 1))),
                   "it unpacks to 2048 MiB");
    const auto cause = [&](const char* from, const char* to) {
        return refusal_of_text("a.fbx", with(fbx.text(), from, to));
    };
    CHECK_CONTAINS(refusal_of_text("a.fbx", fbx.text().substr(0, 300)), "cut short");
    CHECK_CONTAINS(cause("7400", "6100"), "FBX 6100 is an old layout");
    CHECK_CONTAINS(cause("2,-4", "2,-9"), "the mesh of \"square\" is broken");
    CHECK_CONTAINS(cause("100.0", "0"), "UnitScaleFactor is 0");
    fbx.link(1, fbx.add_node("child", "", 1));
    CHECK_CONTAINS(refusal_of_text("a.fbx", fbx.text()), "cycle");
}

TEST_CASE("a geometric transform moves a node's mesh and not its children") {
    Fbx fbx = fbx_square(fbx_property("GeometricTranslation", "5,0,0"));
    fbx.add_square(fbx.add_node("child", "", 1));
    const scene::Model model = fbx.load().model;
    const std::vector<glm::dvec3> points = drawn_points(model, scene::rest_pose(model));
    REQUIRE(points.size() == 8);
    check_near(points[0], {5, 0, 0});
    check_near(points[4], {0, 0, 0});
}

TEST_CASE("angles apply in the node's order, after the inverse of the post-rotation and before the pre-rotation") {
    const auto x_axis = [](const std::string& properties) {
        return glm::dvec3(world_of_last_node(fbx_square(properties).load().model)[0]);
    };
    const std::string angles = fbx_property("Lcl Rotation", "90,0,90");
    check_near(x_axis(angles), {0, 1, 0});
    check_near(x_axis(angles + fbx_property("RotationOrder", "5")), {0, 0, 1});
    check_near(x_axis(angles + fbx_property("PreRotation", "90,0,0")), {0, 0, 1});
    check_near(x_axis(angles + fbx_property("PostRotation", "0,0,90")), {0, 0, -1});
}

TEST_CASE("hidden nodes and coarser levels of detail are not drawn") {
    Fbx fbx;
    const int group = fbx.add("Model", "tree", "LodGroup", "", "", 0);
    fbx.add_square(fbx.add_node("fine", "", group), 1);
    fbx.add_square(fbx.add_node("coarse", "", group), 2);
    fbx.add_square(fbx.add_node("under the hidden", "", fbx.add_node("hidden", fbx_property("Visibility", "0"))), 3);
    const scene::Model model = fbx.load().model;
    check_near(drawn_bounds(model).high, {1, 1, 0});
    CHECK(model.lod_groups.at(0).name == "tree");
    CHECK(model.lod_groups.at(0).levels == std::vector<uint32_t>{1, 2});
}

TEST_CASE("user properties are kept, and the format's own are not") {
    const std::string properties = fbx_property("mass", "2.5,0,10", "A+U") + fbx_property("note", R"("a\b")", "U") +
                                   fbx_property("tint", "1,0,0.5", "U") + fbx_property("InheritType", "1");
    const std::vector<scene::Property> kept =
        fbx_square(with(properties, R"(mass", "Vector3D)", R"(mass", "double)")).load().model.nodes[0].properties;
    REQUIRE(kept.size() == 3);
    CHECK(kept[0].name == "mass");
    CHECK(kept[0].json == "2.5");
    CHECK(kept[1].json == R"("a\\b")");
    CHECK(kept[2].json == "[1,0,0.5]");
}

TEST_CASE("a camera looks along its node's +X, or at its target") {
    Fbx fbx = fbx_square(fbx_property("Lcl Translation", "0,0,5"));
    const int node = fbx.add_node("eye");
    fbx.add("NodeAttribute", "", "Camera",
            fbx_property("ApertureMode", "3") + fbx_property("FilmHeight", "1") + fbx_property("FocalLength", "12.7"),
            "", node);
    const scene::Model model = fbx.load().model;
    CHECK(model.cameras.at(0).name == "eye");
    CHECK(model.cameras[0].view_angle == doctest::Approx(90));
    check_near(-world_of_last_node(model)[2], {1, 0, 0});
    check_near(world_of_last_node(model)[1], {0, 1, 0});
    fbx.link(1, node, "LookAtProperty");
    check_near(-world_of_last_node(fbx.load().model)[2], {0, 0, 1});
}

TEST_CASE("a light shines along its node's -Y, unless it has no physical strength") {
    Fbx fbx = fbx_square();
    fbx.add("NodeAttribute", "", "Light", fbx_property("LightType", "0") + fbx_property("DecayType", "0"), "",
            fbx.add_node("fill"));
    fbx.add("NodeAttribute", "", "Light",
            fbx_property("LightType", "1") + fbx_property("Intensity", "200") + fbx_property("Color", "1,0.5,0"), "",
            fbx.add_node("sun"));
    const scene::Model model = fbx.load().model;
    REQUIRE(model.lights.size() == 1);
    check_near(model.lights[0].intensity, {2, 1, 0});
    check_near(-world_of_last_node(model)[2], {0, -1, 0});
    CHECK_CONTAINS(model.provenance.ignored.at(0), "lights");
}

TEST_CASE("Phong and physical materials become metallic-roughness ones") {
    const auto material = [](const std::string& properties) {
        return fbx_with_material(properties).load().model.materials.at(0);
    };
    const std::string classic = fbx_property("DiffuseColor", "1,0.5,0") + fbx_property("DiffuseFactor", "0.5") +
                                fbx_property("SpecularColor", "1,1,1") + fbx_property("ShininessExponent", "30") +
                                fbx_property("TransparentColor", "1,1,1") + fbx_property("TransparencyFactor", "0.25");
    CHECK(material(classic).base_color == glm::vec4(0.5, 0.25, 0, 0.75));
    CHECK(material(classic).roughness == 0.5F);
    CHECK(material(classic + fbx_property("Opacity", "1")).alpha_mode == scene::AlphaMode::Opaque);

    const scene::Material physical = material(classic + fbx_property("3dsMax|Parameters|base_color", "0,0,1") +
                                              fbx_property("3dsMax|Parameters|metalness", "1") +
                                              fbx_property("3dsMax|Parameters|roughness", "0.75") +
                                              fbx_property("3dsMax|Parameters|roughness_inv", "1"));
    CHECK(physical.base_color == glm::vec4(0, 0, 1, 1));
    CHECK(physical.metallic == 1);
    CHECK(physical.roughness == 0.25F);
}

TEST_CASE("nodes that share geometry keep their own materials") {
    Fbx fbx = fbx_with_material(fbx_property("DiffuseColor", "1,0,0"));
    const int twin = fbx.add_node("twin", fbx_property("Lcl Translation", "-1,0,0"));
    fbx.link(2, twin);
    fbx.add("Material", "paint", "", fbx_property("DiffuseColor", "0,0,1"), "", twin);
    const Image picture = unlit_picture(fbx.load().model);
    CHECK_PIXEL(pixel_at(picture, 20, 12), {255, 0, 0, 255});
    CHECK_PIXEL(pixel_at(picture, 12, 12), {0, 0, 255, 255});
}

TEST_CASE("a texture is embedded, beside the model, or warned of") {
    Fbx fbx = fbx_with_material(fbx_property("DiffuseColor", "0,0,0"));
    const std::string names = "FileName: \"C:\\art\\Wood.TGA\"\nRelativeFilename: \"..\\art\\Wood.TGA\"\n";
    const int texture = fbx.add("Texture", "", "", "", names, 3, "DiffuseColor");
    CHECK_CONTAINS(first_warning(fbx.load()), "Wood.TGA");

    const Folder folder;
    folder.write("textures/wood.tga", png_of({0, 255, 0, 255}));
    CHECK_PIXEL(pixel_at(unlit_picture(fbx.load(folder).model), 20, 12), {0, 255, 0, 255});

    // A TGA file of one red pixel, in base64.
    fbx.add("Video", "", "Clip", "", names + "Content: ,\n\"AAACAAAAAAAAAAAAAQABABgAAAD/\"\n", texture);
    CHECK_PIXEL(pixel_at(unlit_picture(fbx.load(folder).model), 20, 12), {255, 0, 0, 255});
}

TEST_CASE("a texture names its set of UVs") {
    Fbx fbx;
    const int node = fbx.add_node("square");
    fbx.add_square(node, 1,
                   "LayerElementUV: 1 {\nName: \"second\"\nMappingInformationType: "
                   "\"ByVertice\"\nReferenceInformationType: \"Direct\"\n" +
                       fbx_array("UV", "0.75,0,0.75,0,0.75,0,0.75,0") +
                       "}\nLayer: 1 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 1\n}\n}\n");
    fbx.add("Texture", "", "", fbx_property("UVSet", "\"second\""), "RelativeFilename: \"t.png\"\n",
            fbx.add("Material", "", "", "", "", node), "DiffuseColor");
    const Folder folder;
    folder.write("t.png", png_of({255, 0, 0, 255, 0, 0, 255, 255}));
    CHECK_PIXEL(pixel_at(unlit_picture(fbx.load(folder).model), 18, 12), {0, 0, 255, 255});
}

}  // namespace
}  // namespace tessera::viewer_test
