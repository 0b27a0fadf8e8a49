// What each option does to a picture.
#include <numeric>

#include "command_shell.hpp"

namespace tessera::viewer_test {
namespace {

const std::string square = "square.glb" + from_front;

TEST_CASE("the background is given in sRGB, or is transparent") {
    const Shell shell;
    CHECK(pixel_at(shell.render(square + "--background-color 0.2,0.4,1"), 0, 0) == Pixel{51, 102, 255, 255});
    CHECK(pixel_at(shell.render(square + "--bg-color '#01fE80'"), 0, 0) == Pixel{1, 254, 128, 255});
    const Image clear = shell.render(square + "--no-background");
    CHECK(pixel_at(clear, 0, 0)[3] == 0);
    CHECK(pixel_at(clear)[3] == 255);
    CHECK(pixel_at(shell.render(square + "--no-background=false"), 0, 0)[3] == 255);
}

TEST_CASE("--samples") {
    const Shell shell;
    shell.folder.write("m.glb", Gltf().set("nodes", R"([{"mesh": 0, "translation": [0.06, 0, 0]}])").glb());
    const auto edge = [&](const char* samples) {
        return pixel_at(shell.render("m.glb --no-background" + from_front + samples), 8, 16)[3];
    };
    CHECK(edge("--samples 1") == 255);
    CHECK(std::abs(edge("--samples 4") - 128) <= 1);
}

TEST_CASE("--shading and --tone-mapping") {
    const Shell shell;
    Gltf gltf;
    gltf.set("materials",
             R"([{"emissiveFactor": [1, 1, 1], "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1]}}])");
    shell.folder.write("m.glb", gltf.primitive(R"("attributes": {"POSITION": 0}, "mode": 6, "material": 0)").glb());
    const std::string model = "m.glb --no-background" + from_front;
    CHECK(pixel_at(shell.render(model + "--tone-mapping none"))[1] == 255);
    CHECK(pixel_at(shell.render(model + "--tone-mapping neutral"))[1] < 250);
    CHECK_PIXEL(pixel_at(shell.render(model + "--shading unlit --tone-mapping none")), {188, 0, 0, 255});
    CHECK_PIXEL(pixel_at(shell.render(model + "--shading normals")), {128, 128, 255, 255});
    const Image wires = shell.render(model + "--shading wireframe");
    CHECK(pixel_at(wires, 12, 12)[3] == 0);
    CHECK(pixel_at(wires, 15, 16)[3] > 0);
}

TEST_CASE("--point-size") {
    const Shell shell;
    shell.folder.write("m.glb", Gltf().primitive(R"("attributes": {"POSITION": 0}, "mode": 0)").glb());
    CHECK(drawn_box(shell.render("m.glb --point-size 6" + from_front)) == Box{5, 5, 26, 26});
}

TEST_CASE("--hdri-file lights the model, and --shadows darkens it") {
    const Shell shell;
    shell.folder.write("m.glb", Gltf().glb());
    shell.folder.write("red.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" +
                                      bytes_of<uint8_t>({128, 0, 0, 129, 128, 0, 0, 129}));
    const Pixel lit = pixel_at(shell.render("m.glb --hdri-file red.hdr --tone-mapping none" + from_front));
    CHECK(lit[0] > 128);
    CHECK(lit[1] == 0);
    CHECK_CONTAINS(shell.fail(1, "render m.glb -o out.png --hdri-file absent.hdr"), "absent.hdr");

    shell.folder.write(
        "two.glb", Gltf()
                       .set("scenes", R"([{"nodes": [0, 1]}])")
                       .set("nodes", R"([{"mesh": 0, "translation": [0, 0, 0.3]}, {"mesh": 0, "scale": [4, 4, 4]}])")
                       .glb());
    const auto brightness = [&](const char* shadows) {
        const Image image = shell.render("two.glb --camera-orthographic" + from_front + shadows);
        return std::accumulate(image.bytes.begin(), image.bytes.end(), 0);
    };
    CHECK(brightness("--shadows") < brightness(""));
}

TEST_CASE("--up stands the camera and the light on another axis") {
    const Shell shell;
    Gltf gltf;
    shell.folder.write("y.glb", gltf.set("nodes", R"([{"mesh": 0, "scale": [1, 2, 1]}])").glb());
    shell.folder.write("z.glb",
                       gltf.set("nodes", R"([{"mesh": 0, "matrix": [1,0,0,0, 0,0,2,0, 0,-1,0,0, 0,0,0,1]}])").glb());
    const std::string view = " --resolution 32,32 --camera-azimuth-angle 40 --camera-elevation-angle 20";
    const Image upright = shell.render("y.glb" + view);
    const Image turned = shell.render("z.glb --up +Z" + view);
    CHECK(drawn_box(turned) == drawn_box(upright));
    CHECK_PIXEL(pixel_at(turned), pixel_at(upright));
    CHECK(shell.render("z.glb --up=0,0,3" + view) == turned);
    CHECK(shell.render("z.glb --up -z" + view) != turned);
}

TEST_CASE("--camera-view-up, --camera-orthographic and --camera-index") {
    const Shell shell;
    Gltf gltf;
    gltf.set("scenes", R"([{"nodes": [0, 1]}])");
    gltf.set("nodes", R"([{"mesh": 0, "translation": [1, 0, -2]}, {"camera": 1, "translation": [1, 0, 5]}])");
    gltf.set("cameras", R"([{"type": "perspective", "name": "spare", "perspective": {"yfov": 1, "znear": 1}},
        {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 4, "znear": 0, "zfar": 10}}])");
    shell.folder.write("m.glb", gltf.glb());
    CHECK(drawn_box(shell.render("m.glb" + from_front)) == Box{16, 12, 23, 19});
    CHECK(drawn_box(shell.render("m.glb --camera-view-up 1,0,0" + from_front)) == Box{12, 8, 19, 15});
    CHECK(drawn_box(shell.render("m.glb --camera-orthographic" + from_front)) == Box{16, 8, 31, 23});
    CHECK(drawn_box(shell.render("m.glb --camera-index 1 --resolution 32,32")) == Box{12, 12, 19, 19});
    CHECK_CONTAINS(shell.fail(1, "render m.glb -o out.png --camera-index 2"), R"(has 0 "spare", 1)");
}

TEST_CASE("a clip is chosen by name or index, and plays only at a time") {
    const Shell shell;
    shell.folder.write("m.glb", moving_square().glb());
    const auto box = [&](const char* arguments) { return drawn_box(shell.render("m.glb" + from_front + arguments)); };
    CHECK(box("--animation up") == Box{8, 8, 23, 23});
    CHECK(box("--animation-time 0.5") == Box{12, 8, 27, 23});
    CHECK(box("--animation up --animation-time 0.5") == Box{8, 4, 23, 19});
    CHECK(box("--animation 1 --animation-time 0.25") == Box{8, 6, 23, 21});
    CHECK_CONTAINS(shell.fail(1, "render m.glb -o out.png --animation 2"), R"(has 0 "right", 1 "up")");
    CHECK_CONTAINS(shell.fail(1, "render square.glb -o out.png --animation up"), "has none");

    CHECK(shell.run("render m.glb -o out.png --resolution 8,8 --animation-time 3") == 0);
    CHECK_CONTAINS(shell.folder.read("stderr"), "warning: the clip ends at 1 s");
    CHECK(shell.run("render square.glb -o out.png --resolution 8,8 --animation-time 3") == 0);
    CHECK_CONTAINS(shell.folder.read("stderr"), "warning: the model has no animation");
}

TEST_CASE("morph weights are set by name, and framing follows them") {
    const Shell shell;
    Gltf gltf;
    const int wide = gltf.add_floats({0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0}, 3);
    const int tall = gltf.add_floats({0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0}, 3);
    gltf.set("meshes", fmt::format(R"([{{"extras": {{"targetNames": ["wide", "a=b"]}}, "primitives": [{{"mode": 6,
        "attributes": {{"POSITION": 0}}, "targets": [{{"POSITION": {}}}, {{"POSITION": {}}}]}}]}}])",
                                   wide, tall));
    shell.folder.write("m.glb", gltf.glb());
    CHECK(drawn_box(shell.render("--morph wide=0.5 --morph a=b=-1 m.glb" + from_front)) == Box{8, 16, 27, 23});
    CHECK(drawn_box(shell.render("m.glb --morph wide=9 --resolution 50,50")) == Box{3, 21, 46, 28});
    CHECK_CONTAINS(shell.fail(1, "render m.glb -o out.png --morph Wide=1"), R"(has "wide", "a=b")");
}

TEST_CASE("--allow-folder opens each folder that it names") {
    const Shell shell;
    Gltf gltf;
    gltf.unlit(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})");
    shell.folder.write("model/m.gltf", gltf.set("images", R"([{"uri": "../maps/a.png"}])").text("../data/m.bin"));
    shell.folder.write("data/m.bin", gltf.buffer());
    shell.folder.write("maps/a.png", png_of({0, 128, 0, 255}));
    CHECK_CONTAINS(shell.fail(1, "render model/m.gltf -o out.png --allow-folder maps"), "--allow-folder");
    CHECK_PIXEL(
        pixel_at(shell.render("--allow-folder maps --allow-folder data model/m.gltf --tone-mapping none" + from_front)),
        {0, 128, 0, 255});
}

}  // namespace
}  // namespace tessera::viewer_test
