#include <algorithm>

#include "fbx_support.hpp"

namespace tessera::viewer_test {
namespace {

const std::string ply_vertices = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
const std::string ply_faces = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string ply_colors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string ply_corners = "-1 -1 0\n1 -1 0\n1 1 0\n-1 1 0\n";

std::string ply_of(const std::string& elements, const std::string& body, const std::string& format = "ascii") {
    return fmt::format("ply\nformat {} 1.0\n{}end_header\n{}", format, elements, body);
}

const std::string ply_square = ply_of(ply_vertices + ply_faces, ply_corners + "4 0 1 2 3\n");

std::string binary_ply_square(bool big_endian, float first_x = -1) {
    std::string corners = bytes_of<float>({first_x, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    std::string indices = bytes_of<int32_t>({0, 1, 2, 3});
    for (std::string* words : {&corners, &indices}) {
        for (auto word = words->begin(); big_endian && word != words->end(); word += 4) std::reverse(word, word + 4);
    }
    return ply_of(ply_vertices + ply_faces, corners + '\4' + indices,
                  big_endian ? "binary_big_endian" : "binary_little_endian");
}

scene::Primitive ply_primitive(std::string_view bytes) {
    return import_text("Scan 1.PLY", bytes).model.meshes.at(0).primitives.at(0);
}

TEST_CASE("a PLY file gives the same mesh in each encoding, however it was saved") {
    const scene::Primitive expected = ply_primitive(ply_square);
    CHECK(area_of(expected) == 4);
    std::vector<std::string> forms = as_people_save_it(ply_square);
    forms.insert(forms.end(),
                 {binary_ply_square(false), binary_ply_square(true), with(binary_ply_square(false), "\n", "\r\n"),
                  with(ply_square, "ply\n", "ply\ncomment first\n"), with(ply_square, "vertex_indices", "vertex_index"),
                  ply_of("element camera 1\nproperty float fov\n" + ply_vertices + ply_faces,
                         "40\n" + ply_corners + "4 0 1 2 3\n")});
    for (const std::string& form : forms) {
        INFO(form);
        const scene::Primitive actual = ply_primitive(form);
        CHECK(actual.positions == expected.positions);
        CHECK(actual.indices == expected.indices);
    }
}

TEST_CASE("binary PLY data may begin with the byte of a line feed") {
    const auto x = std::bit_cast<float>(0xBF80000AU);
    CHECK(ply_primitive(binary_ply_square(false, x)).positions[0] == glm::vec3(x, -1, 0));
}

TEST_CASE("a PLY file that is cut short anywhere, or is otherwise broken, is refused") {
    for (const std::string& whole : {ply_square.substr(0, ply_square.size() - 1), binary_ply_square(false)}) {
        for (size_t size = 4; size < whole.size(); ++size) {
            CHECK_CONTAINS(refusal_of_text("a.ply", whole.substr(0, size)),
                           size < whole.find("end_") ? "header" : "cut short");
        }
    }
    const auto cause = [](const char* from, const char* to) {
        return refusal_of_text("a.ply", with(ply_square, from, to));
    };
    CHECK_CONTAINS(cause("2 3", "2 4"), "vertex 4 is used, but the file has only 4");
    CHECK_CONTAINS(cause("2 3", "2 -1"), "vertex -1 is used");
    CHECK_CONTAINS(cause("vertex 4", "vertex 4000000000"), "of 4000000000 is cut short");
    CHECK_CONTAINS(cause("float z", "half z"), "unknown type \"half\"");
}

TEST_CASE("PLY's colours are sRGB, on vertices or on faces") {
    const std::string on_vertices =
        ply_of(ply_vertices + ply_colors + ply_faces, with(ply_corners, "\n", " 255 128 0\n") + "4 0 1 2 3\n");
    const std::string on_faces = ply_of(ply_vertices + ply_faces + ply_colors, ply_corners + "4 0 1 2 3 255 128 0\n");
    for (const std::string& file : {on_vertices, on_faces}) {
        CHECK_PIXEL(pixel_at(unlit_picture(import_text("a.ply", file).model)), {255, 128, 0, 255});
    }
}

TEST_CASE("each PLY face has its own UVs") {
    const Folder folder;
    folder.write("skin 1.png", png_of({255, 0, 0, 255, 0, 0, 255, 255}));
    const std::string file = ply_of("comment TextureFile skin 1.png\n" + ply_vertices + with(ply_faces, "1", "2") +
                                        "property list uchar float texcoord\n",
                                    ply_corners + "3 0 1 2 6 .25 0 .25 0 .25 0\n3 0 2 3 6 .75 0 .75 0 .75 0\n");
    const Image picture = unlit_picture(import_text("a.ply", file, folder).model);
    CHECK_PIXEL(pixel_at(picture, 18, 18), {255, 0, 0, 255});
    CHECK_PIXEL(pixel_at(picture, 13, 13), {0, 0, 255, 255});
}

TEST_CASE("PLY files may hold points, edges or strips") {
    const scene::Primitive cloud = ply_primitive(ply_of(ply_vertices + with(ply_faces, "1", "0"), ply_corners));
    CHECK(cloud.topology == Topology::PointList);
    CHECK(cloud.indices.size() == 4);

    const scene::Primitive edge = ply_primitive(
        ply_of(ply_vertices + "element edge 1\nproperty int vertex1\nproperty int vertex2\n", ply_corners + "1 2\n"));
    CHECK(edge.topology == Topology::LineList);
    CHECK(edge.positions == std::vector<glm::vec3>{{1, -1, 0}, {1, 1, 0}});

    const scene::Primitive strip =
        ply_primitive(ply_of(ply_vertices + with(ply_faces, "face", "tristrips"), ply_corners + "5 0 1 3 2 -1\n"));
    CHECK(area_of(strip) == 4);
    for (const glm::vec3& normal : strip.normals) check_near(normal, {0, 0, 1});
}

}  // namespace
}  // namespace tessera::viewer_test
