#include "fbx_support.hpp"

namespace tessera::viewer_test {
namespace {

const std::string stl_triangle =
    "solid Part\nfacet normal 0 0 0\nouter loop\nvertex -1 -1 0\nvertex 1 -1 0\nvertex 0 1 "
    "0\nendloop\nendfacet\nendsolid Part\n";

std::string binary_stl_triangle(std::string comment, uint16_t color = 0) {
    comment.resize(80);
    return comment + bytes_of<uint32_t>({1}) + bytes_of<float>({0, 0, -1, -1, -1, 0, 1, -1, 0, 0, 1, 0}) +
           bytes_of<uint16_t>({color});
}

TEST_CASE("an STL file gives the same picture in each encoding, whatever its normals and its comment say") {
    const scene::Model model = import_text("a.stl", stl_triangle).model;
    CHECK(model.nodes.at(0).name == "Part");
    const Image expected = picture_of(model);
    CHECK(pixel_at(expected)[2] > 150);

    std::vector<std::string> forms = as_people_save_it(stl_triangle);
    forms.insert(forms.end(),
                 {"\n\n" + stl_triangle, with(with(stl_triangle, "vertex", "VERTEX"), "solid", "SOLID"),
                  with(stl_triangle, "Part", "Pièce 1"), with(stl_triangle, "endsolid Part\n", ""),
                  with(stl_triangle, "1 -1", "1,0 -1,0"), binary_stl_triangle(""), binary_stl_triangle("solid Part"),
                  binary_stl_triangle("solid Part") + "\r\n", binary_stl_triangle("\xFF\xFE")});
    for (const std::string& form : forms) {
        INFO(form);
        CHECK(picture_of(import_text("A B.STL", form).model) == expected);
    }
}

TEST_CASE("an STL file that is cut short is refused") {
    CHECK_CONTAINS(refusal_of_text("a.stl", stl_triangle.substr(0, 60)), "cut short");
    CHECK_CONTAINS(refusal_of_text("a.stl", binary_stl_triangle("solid").substr(0, 100)), "it has 0 of 1 triangles");
    CHECK_CONTAINS(refusal_of_text("a.stl", "solid a\nendsolid a\n"), "nothing to draw");
}

TEST_CASE("STL's two ways of colouring facets") {
    const auto color = [](const std::string& comment, uint16_t bits) {
        return pixel_at(unlit_picture(import_text("a.stl", binary_stl_triangle(comment, bits)).model));
    };
    const std::string green_whole("COLOR=\x00\xFF\x00\xFF", 10);
    CHECK_PIXEL(color("", 0x801F), {0, 0, 255, 255});
    CHECK_PIXEL(color(green_whole, 0x001F), {255, 0, 0, 255});
    CHECK_PIXEL(color(green_whole, 0x801F), {0, 255, 0, 255});
}

}  // namespace
}  // namespace tessera::viewer_test
