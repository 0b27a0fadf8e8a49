// Many frames, many models, and the names of their files.
#include "command_shell.hpp"

namespace tessera::viewer_test {
namespace {

const std::string render_small = "render --resolution 32,32 ";

TEST_CASE("a turntable's frames are the views at its angles") {
    const Shell shell;
    shell.folder.write("m.glb", moving_square().glb());
    shell.pass("render m.glb --turntable 8 -o 'a/b/{model}-{frame:4}.png'" + from_front);
    CHECK(shell.file_count("a/b") == 8);
    CHECK(shell.picture("a/b/m-0000.png") == shell.render("m.glb" + from_front));
    CHECK(shell.picture("a/b/m-0003.png") == shell.render("m.glb --camera-azimuth-angle 135" + from_front));
}

TEST_CASE("--frame-rate gives the clip from its start or a time to its end") {
    const Shell shell;
    shell.folder.write("m.glb", moving_square().glb());
    shell.pass("render m.glb --frame-rate 4 -o 'all/{frame}.png'" + from_front);
    REQUIRE(shell.file_count("all") == 5);
    for (uint32_t i = 0; i < 5; ++i) CHECK(drawn_box(shell.picture(fmt::format("all/{}.png", i)))[0] == 8 + 2 * i);

    shell.pass("render m.glb --frame-rate 4 --animation-time 0.5 --threads 1 -o 'end/{frame}.png'" + from_front);
    CHECK(shell.file_count("end") == 3);
    CHECK(shell.picture("end/1.png") == shell.picture("all/3.png"));
}

TEST_CASE("the camera stands still through a clip, and a turntable repeats the clip") {
    const Shell shell;
    shell.folder.write("m.glb", moving_square().glb());
    shell.pass("render m.glb --resolution 75,75 --frame-rate 1 -o '{frame}.png'");
    // The square sweeps 3 units, which get 88% of 75 pixels: 22 each, from 4.5.
    CHECK(drawn_box(shell.picture("0.png")) == Box{4, 15, 48, 59});
    CHECK(drawn_box(shell.picture("1.png")) == Box{26, 15, 70, 59});

    shell.pass(render_small + "m.glb --frame-rate 2 --turntable 4 --camera-output '{frame}.json'");
    CHECK(shell.json("3.json")["time"] == 0.5);
    CHECK(shell.json("3.json")["focal_point"] == shell.json("0.json")["focal_point"]);
}

TEST_CASE("standard output gets the files' bytes, in order") {
    const Shell shell;
    shell.folder.write("m.glb", moving_square().glb());
    shell.pass(render_small + "m.glb --frame-rate 20 -o '{frame}.png'");
    std::string all;
    for (int i = 0; i <= 20; ++i) all += shell.folder.read(fmt::format("{}.png", i));
    for (const char* threads : {"1", "2", "16"}) {
        CHECK(shell.pass(render_small + "m.glb --frame-rate 20 -o - --threads " + threads) == all);
    }
    CHECK_FALSE(exists(shell.folder / "-"));
}

TEST_CASE("bad models are reported, and the rest go on") {
    const Shell shell;
    shell.folder.write("broken.glb", "glTF");
    shell.folder.write("m.glb", moving_square().glb());
    shell.folder.write("blocked.glb", moving_square().glb());
    shell.folder.write("out/blocked.png/file", "");
    CHECK(shell.run(render_small + "broken.glb square.glb blocked.glb m.glb --animation up -o 'out/{model}.png'") == 1);
    const std::string errors = shell.folder.read("stderr");
    CHECK(errors.starts_with("tessera: error: broken.glb: "));
    CHECK_CONTAINS(errors, "error: square.glb: there is no clip");
    CHECK_CONTAINS(errors, "error: blocked.glb: cannot write");
    CHECK(errors.ends_with("3 of 4 models failed\n"));
    CHECK(std::ranges::count(errors, '\n') == 4);
    CHECK(shell.file_count("out") == 3);
    CHECK(shell.picture("out/m.png") == shell.render("m.glb --resolution 32,32"));
}

TEST_CASE("every variable of a name") {
    const Shell shell;
    for (const char* name : {"a/x y.glb", "b/{frame}.glb", "b/...glb"}) shell.folder.write(name, Gltf().glb());
    shell.pass(render_small +
               "'a/x y.glb' 'b/{frame}.glb' b/...glb "
               "-o 'out/{model}/{{{model_folder}}}{model.ext}-{model_ext}{model_index:02}{frame}.png'");
    CHECK(exists(shell.folder / "out/x y/{a}x y.glb-glb000.png"));
    CHECK(exists(shell.folder / "out/{frame}/{b}{frame}.glb-glb010.png"));
    CHECK(exists(shell.folder / "out/__/{b}...glb-glb020.png"));
    for (const std::string bad : {"{name}", "{frame:x}", "{frame:0}", "{frames}", "{model", "}", "{}"}) {
        CHECK_CONTAINS(shell.fail(2, fmt::format("render -o '{}'", bad)), '"' + bad + '"');
    }
}

TEST_CASE("names under which outputs would replace each other are refused before any work") {
    const Shell shell;
    std::filesystem::create_directory_symlink(".", shell.folder / "here");
    const auto refusal = [&](const char* arguments) { return shell.fail(2, render_small + arguments); };
    CHECK_CONTAINS(refusal("square.glb --turntable 2 -o out.png"), "{frame:4}");
    CHECK_CONTAINS(refusal("square.glb --frame-rate 2 -o out.png"), "{frame:4}");
    CHECK_CONTAINS(refusal("square.glb --turntable 2 -o '{frame}.png' --camera-output c.json"), "--camera-output");
    CHECK_CONTAINS(refusal("square.glb b.glb -o out.png"), "put {model} in");
    CHECK_CONTAINS(refusal("square.glb square.obj -o '{model}.png'"), "{model.ext}");
    CHECK_CONTAINS(refusal("square.glb b/square.glb -o '{model}.png'"), "{model_path}");
    CHECK_CONTAINS(refusal("square.glb square1.glb --turntable 11 -o '{model}{frame}.png'"), "square10.png");
    CHECK_CONTAINS(refusal("square.glb -o new.png --ids-output new/../here/new.png"), "--output and --ids-output");
}

TEST_CASE("no output replaces a model, a texture or a panorama") {
    const Shell shell;
    const std::string texture = png_of({0, 128, 0, 255});
    shell.folder.write("upload", Gltf().glb());
    shell.folder.write("image.glb", Gltf().glb());
    shell.folder.write("image.png", texture);
    shell.folder.write("m.glb", Gltf().unlit(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})").glb());
    std::filesystem::create_symlink("upload", shell.folder / "link.png");
    for (const char* arguments :
         {"upload -o '{model}'", "upload -o link.png", "m.glb -o image.png", "image.glb m.glb -o '{model}.png'",
          "square.glb --hdri-file image.png -o ./image.png"}) {
        CHECK_CONTAINS(shell.fail(2, render_small + arguments), "is an input");
    }
    CHECK(shell.folder.read("image.png") == texture);
    // Pictures from an earlier run are no inputs.
    for (int run = 0; run < 2; ++run) shell.pass(render_small + "square.glb m.glb -o '{model}.png'");
}

}  // namespace
}  // namespace tessera::viewer_test
