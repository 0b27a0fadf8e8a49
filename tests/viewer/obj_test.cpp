// OBJ's geometry.
#include <algorithm>

#include "fbx_support.hpp"

namespace tessera::viewer_test {
namespace {

const std::string square_corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";

/// Two faces that share the edge along Z through the origin, with the second raised by `rise` over 1.
std::string hinge(double rise, const std::string& faces = "f 1 2 3\nf 2 1 4\n") {
    return fmt::format("v 0 0 1\nv 0 0 -1\nv -1 0 0\nv 1 {} 0\n{}", rise, faces);
}

scene::Primitive obj_primitive(std::string_view text) {
    return import_text("model.obj", text).model.meshes.at(0).primitives.at(0);
}

TEST_CASE("a concave face stays inside its outline") {
    const scene::Model model =
        import_text("l.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n").model;
    CHECK(area_of(model.meshes[0].primitives[0]) == 3);
    const Image picture = unlit_picture(model);
    CHECK(pixel_at(picture, 26, 5) == black);  // (1.3, 1.3)
    CHECK(pixel_at(picture, 20, 5) != black);
}

TEST_CASE("an OBJ file gives the same picture however it was saved") {
    const std::string clean = square_corners + "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n";
    const Image expected = picture_of(import_text("model.obj", clean).model);
    REQUIRE(pixel_at(expected, 20, 20) != black);
    std::vector<std::string> forms = as_people_save_it(clean);
    for (const auto& [from, to] : {std::pair("\n", " # note\n"),
                                   {" ", "\t "},
                                   {"1 -1 0", "1,0 -1,0 0,0"},
                                   {"v 1 1 0", "v .1e1 +1. -.0"},
                                   {"v 1 1 0", "v 1 1 0 1"},
                                   {"v 1 1 0", "v 1.00000000000000000000000 1 \\\n 0"},
                                   {"vt 0 0", "vt 0"},
                                   {"vn 0 0 1", "vn 0 0 7"},
                                   {"1/1/1 2/1/1 3/1/1", "-4/-1/-1 -3/-1/-1 -2/-1/-1"},
                                   {"1/1/1 2/1/1 3/1/1", "01//1 +2//1 3/0/1"},
                                   {"f 1", "\\\nf \\\n1"}}) {
        forms.push_back(with(clean, from, to));
    }
    for (const std::string& form : forms) {
        INFO(form);
        const scene::Imported imported = import_text("Modèle 1.OBJ", form);
        CHECK(imported.warnings.empty());
        CHECK(picture_of(imported.model) == expected);
    }
}

TEST_CASE("a broken OBJ file is refused with the line and the cause") {
    const auto cause = [](const std::string& line) { return refusal_of_text("a.obj", square_corners + line); };
    CHECK_CONTAINS(cause("f 1 2 9"), "line 5: vertex 9 is used, but the file has only 4");
    CHECK_CONTAINS(cause("f 0 1 2"), "line 5: there is no vertex 0");
    CHECK_CONTAINS(cause("f 1 2 -5"), "line 5: there is no vertex -5");
    CHECK_CONTAINS(cause("f 1 2 x"), "line 5: \"x\" is not a vertex's index");
    CHECK_CONTAINS(cause("v 1 2"), "line 5: a vertex needs 3 numbers, and has 2");
    CHECK_CONTAINS(cause("v 1 2 three"), "line 5: \"three\" is not a number");
    CHECK_CONTAINS(cause("v 1 2 3x4"), "line 5: \"3x4\" is not a number");
    CHECK_CONTAINS(first_warning(import_text("a.obj", square_corners + "vt 0 0\nf 1/1 2/1 3/2")),
                   "texture coordinate 2");
}

TEST_CASE("a file is read as what its extension says, and as nothing else") {
    const std::string off = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
    CHECK_CONTAINS(refusal_of_text("a.obj", off), "no vertices");
    CHECK_CONTAINS(refusal_of_text("a.ply", off), "not a PLY file");
    CHECK_CONTAINS(refusal_of_text("a.stl", off), "not an STL file");
    CHECK_CONTAINS(refusal_of_text("a.fbx", off), "not FBX");
}

TEST_CASE("without normals, gentle edges are smooth and sharp ones are not, unless groups say otherwise") {
    const scene::Primitive gentle = obj_primitive(hinge(0.5));
    REQUIRE(gentle.positions.size() == 4);
    // The faces' normals, as long as their areas, are (0, 1, 0) and (-0.5, 1, 0).
    check_near(gentle.normals[gentle.indices[0]], glm::normalize(glm::dvec3(-0.5, 2, 0)));

    const scene::Primitive sharp = obj_primitive(hinge(1));
    CHECK(sharp.positions.size() == 6);
    check_near(sharp.normals[sharp.indices[0]], {0, 1, 0});
    CHECK(obj_primitive("s 1\n" + hinge(1)).positions.size() == 4);
    CHECK(obj_primitive("s off\n" + hinge(0.5)).normals.empty());
    CHECK(import_text("a.obj", hinge(0.5, "s 1\nf 1 2 3\ns 2\nf 2 1 4\n")).model.meshes[0].primitives.size() == 2);
}

TEST_CASE("winding and useless normals do not change how a face is lit") {
    const auto picture = [](const std::string& rest) {
        return picture_of(import_text("a.obj", square_corners + rest).model);
    };
    const Image expected = picture("vn 0 0 1\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1\n");
    for (const char* rest :
         {"f 1 2 3\nf 1 4 3\n", "s off\nf 3 2 1\nf 1 3 4\n", "vn 0 0 1\nf 3//1 2//1 1//1\nf 1//1 3//1 4//1\n",
          "vn 0 0 -1\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1\n", "vn 0 0 0\nvn 0 0 1\nf 1//1 2//2 3//1\nf 1//1 3//1 4//1\n",
          "vn nan nan -1.#IND00\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1\n"}) {
        INFO(std::string(rest));
        const Image actual = picture(rest);
        CHECK_PIXEL(pixel_at(actual, 20, 20), pixel_at(expected, 20, 20));
        CHECK_PIXEL(pixel_at(actual, 11, 11), pixel_at(expected, 11, 11));
    }
    // Light clay.
    CHECK(std::ranges::all_of(pixel_at(expected), [](int level) { return level > 150; }));
}

TEST_CASE("OBJ's vertex colours are sRGB, in each way of writing them") {
    for (const std::string& vertices :
         {with(square_corners, "\n", " 1 0.5 0\n"), with(square_corners, "\n", " 255 128 0 255\n"),
          "v 9 9 9\n" + with(square_corners, "\n", " 1 0.5 0\n"),
          square_corners + "#MRGB ffff8000ffff8000\n#MRGB ffff8000ffff8000\n"}) {
        CHECK_PIXEL(pixel_at(unlit_picture(import_text("a.obj", vertices + "f -4 -3 -2 -1\n").model)),
                    {255, 128, 0, 255});
    }
}

TEST_CASE("objects and groups are nodes, with their points, lines and faces") {
    const scene::Model model =
        import_text("a.obj", square_corners + "o my box\nf 1 2 3\nl 1 2 3\np 4\ng lid\nf 1 3 4\n").model;
    REQUIRE(model.nodes.size() == 2);
    CHECK(model.nodes[0].name == "my box");
    CHECK(model.nodes[1].name == "lid");
    const std::vector<scene::Primitive>& parts = model.meshes[0].primitives;
    REQUIRE(parts.size() == 3);
    for (const auto& [topology, indices, vertices] :
         {std::tuple(Topology::PointList, 1U, 1U), {Topology::LineList, 4, 3}, {Topology::TriangleList, 3, 3}}) {
        const auto part = std::ranges::find(parts, topology, &scene::Primitive::topology);
        REQUIRE(part != parts.end());
        CHECK(part->indices.size() == indices);
        CHECK(part->positions.size() == vertices);
    }
    const scene::Primitive cloud = obj_primitive(square_corners);
    CHECK(cloud.topology == Topology::PointList);
    CHECK(cloud.indices.size() == 4);
}

}  // namespace
}  // namespace tessera::viewer_test
