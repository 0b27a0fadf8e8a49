// MTL files, and the maps that they share with FBX.
#include <algorithm>
#include <locale>

#include "fbx_support.hpp"

namespace tessera::viewer_test {
namespace {

using scene::AlphaMode;
using scene::Map;

const std::string mapped_square =
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl my paint\nf 1/1 2/2 3/3 4/4\n";

scene::Imported painted(const std::string& statements, const Folder& folder = Folder()) {
    folder.write("a.mtl", "newmtl my paint\n" + statements);
    return import_text("model.obj", "mtllib a.mtl\n" + mapped_square, folder);
}

scene::Material paint(const std::string& statements, const Folder& folder = Folder()) {
    return painted(statements, folder).model.materials.at(0);
}

std::string grey_png(std::initializer_list<uint8_t> levels) {
    std::vector<uint8_t> rgba;
    for (const uint8_t level : levels) rgba.insert(rgba.end(), {level, level, level, 255});
    return png_of(rgba);
}

TEST_CASE("material libraries are found by their whole name first, and then as a list") {
    const Folder folder;
    folder.write("my cube.mtl", "newmtl my paint\nKd 1 0 0\n");
    folder.write("a.mtl", "newmtl other\n");
    folder.write("sub/B.mtl", "newmtl my paint\nKd 1 0 0\n");
    for (const std::string line :
         {"my cube.mtl", "\"my cube.mtl\"", "a.mtl my cube.mtl", "a.mtl sub\\b.mtl", "C:\\art\\my cube.mtl"}) {
        INFO(line);
        const scene::Imported imported =
            import_text("model.obj", fmt::format("mtllib {}\n{}", line, mapped_square), folder);
        CHECK(imported.warnings.empty());
        CHECK(imported.model.materials.at(0).base_color == glm::vec4(1, 0, 0, 1));
    }
    CHECK(import_text("my cube.obj", "mtllib old name.mtl\n" + mapped_square, folder).warnings.empty());
}

TEST_CASE("what is missing or kept out is one warning that names it") {
    const Folder folder;
    folder.write("secret.mtl", "newmtl my paint\nKd 1 0 0\n");
    const scene::Imported kept_out = import_text("upload/model.obj", "mtllib ../secret.mtl\n" + mapped_square, folder);
    REQUIRE(kept_out.warnings.size() == 1);
    CHECK_CONTAINS(kept_out.warnings[0], "../secret.mtl");
    CHECK(kept_out.model.materials.at(0).name == "clay");

    CHECK_CONTAINS(first_warning(import_text("a.obj", "mtllib secret.mtl\n" + with(mapped_square, "my", "no"), folder)),
                   "\"no paint\" is in no material library");
    const scene::Imported untextured = painted("Kd 0 0 0\nmap_Kd wood.png\nnewmtl unused\nmap_Kd stone.png\n");
    REQUIRE(untextured.warnings.size() == 1);
    CHECK_CONTAINS(untextured.warnings[0], "wood.png");
    CHECK(untextured.model.materials[0].base_color.r > 0.5F);
}

TEST_CASE("an MTL file gives the same material however it was saved, in any locale") {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const Folder folder;
    const std::string clean = "newmtl my paint\nd 0.5\nKd 0.25 0.5 0.75\n";
    std::vector<std::string> forms = as_people_save_it(clean);
    forms.insert(forms.end(), {clean, with(clean, ".", ","), with(clean, "Kd", "kd")});
    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
    for (const std::string& form : forms) {
        folder.write("a.mtl", form);
        const scene::Model model = import_text("a.obj", "mtllib a.mtl\nv 0.5 0 0\n" + mapped_square, folder).model;
        CHECK(model.materials.at(0).base_color == glm::vec4(0.25, 0.5, 0.75, 0.5));
        CHECK(model.meshes[0].primitives[0].positions[0].x == 0.5F);
    }
    std::locale::global(before);
}

TEST_CASE("d is opacity and overrules Tr, which is transparency") {
    for (const char* opaque : {"d 1\nTr 0\n", "Tr 0\nd 1\n", "d 1\nTr 1\n", "Tr 1\n", "d 0\n", ""}) {
        CHECK(paint(opaque).base_color.a == 1);
        CHECK(paint(opaque).alpha_mode == AlphaMode::Opaque);
    }
    CHECK(paint("d 0\nnewmtl seen\n").base_color.a == 0);
    CHECK(paint("Tr 0.25\n").base_color.a == 0.75F);
    CHECK(paint("Tr 0.25\n").alpha_mode == AlphaMode::Blend);
}

TEST_CASE("V runs up the image, and a map's options are not part of its name") {
    const Folder folder;
    const std::vector<uint8_t> png = encode_png({1, 2, Format::Rgba8Unorm, {255, 0, 0, 255, 0, 0, 255, 255}});
    folder.write("my tex.png", bytes_of(png));
    const auto is_red = [&](const std::string& options, uint32_t y) {
        const scene::Imported imported = painted("map_Kd " + options + " my tex.png\n", folder);
        CHECK(imported.warnings.empty());
        return pixel_at(unlit_picture(imported.model), 16, y)[0] > 200;
    };
    CHECK(is_red("", 12));
    CHECK(!is_red("", 20));
    CHECK(is_red("-s 2 2 1", 18));
    CHECK(!is_red("-s 2 2 1", 14));
    CHECK(is_red("-blendu on -o 0 0.5 -mm 0 1", 20));
    CHECK(is_red("-clamp on -s 1 4", 14));
}

TEST_CASE("a texture replaces a black or grey colour, and is tinted by another") {
    const Folder folder;
    folder.write("t.png", grey_png({200}));
    CHECK(paint("Kd 0 0 0\nmap_Kd t.png", folder).base_color == glm::vec4(1));
    CHECK(paint("Kd 0.6 0.6 0.6\nmap_Kd t.png", folder).base_color == glm::vec4(1));
    CHECK(paint("Kd 1 0.5 0\nmap_Kd t.png", folder).base_color == glm::vec4(1, 0.5, 0, 1));
}

TEST_CASE("highlights become roughness") {
    CHECK(paint("Ks 1 1 1\nNs 30\n").roughness == 0.5F);  // The fourth root of 2 / 32.
    CHECK(paint("Ks 0 0 0\nNs 30\n").roughness == 1);
    CHECK(paint("Ks 1 1 1\nNs 30\nillum 1\n").roughness == 1);
    CHECK(paint("Ka 1 1 1\nKs 1 1 1\nNs 900\nillum 3\n").metallic == 0);
    const scene::Material physical = paint("Ns 30\nPr 0.25\nPm 0.75\n");
    CHECK(physical.roughness == 0.25F);
    CHECK(physical.metallic == 0.75F);
}

TEST_CASE("an opacity map is read from alpha or from grey, as a mask or blended") {
    const Folder folder;
    folder.write("cut.png", grey_png({0, 255}));
    folder.write("veil.png", png_of({255, 0, 0, 128}));
    folder.write("white.png", grey_png({255}));
    const scene::Model cut = painted("map_d -clamp on cut.png", folder).model;
    CHECK(cut.materials[0].alpha_mode == AlphaMode::Mask);
    CHECK(pixel_at(unlit_picture(cut), 10, 16) == black);
    CHECK(pixel_at(unlit_picture(cut), 21, 16) != black);
    // Half of linear red, whether or not the base colour has the same alpha.
    CHECK_PIXEL(pixel_at(unlit_picture(painted("Kd 1 0 0\nmap_d veil.png", folder).model)), {188, 0, 0, 255});
    CHECK_PIXEL(pixel_at(unlit_picture(painted("map_Kd veil.png\nmap_d veil.png", folder).model)), {188, 0, 0, 255});
    CHECK(paint("map_d white.png", folder).alpha_mode == AlphaMode::Opaque);
    CHECK(paint("map_Kd cut.png\nmap_d cut.png", folder).alpha_mode == AlphaMode::Opaque);
}

TEST_CASE("a bump map is used as it is if it holds normals, and is turned into them if it holds heights") {
    const Folder folder;
    folder.write("blue.png", png_of({128, 128, 255, 255}));
    const scene::Model normals = painted("map_Bump -bm 0.5 blue.png", folder).model;
    CHECK(normals.images.size() == 1);
    CHECK(normals.materials[0].map(Map::Normal).has_value());
    CHECK(normals.materials[0].normal_scale == 0.5F);

    // It rises by half of white over one pixel in 200, which is a slope of a half.
    std::vector<uint8_t> ramp(800, 255);
    std::fill_n(ramp.begin(), 3, 0);
    folder.write("ramp.png", png_of(ramp));
    const scene::Model heights = painted("bump ramp.png", folder).model;
    const auto& made = std::get<Image>(heights.images.at(heights.materials[0].map(Map::Normal)->image).content);
    CHECK_PIXEL(pixel_at(made, 1, 0), {71, 128, 242, 255});
    CHECK_PIXEL(pixel_at(made, 9, 0), {128, 128, 255, 255});
}

}  // namespace
}  // namespace tessera::viewer_test
