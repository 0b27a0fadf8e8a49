// The command line, and how the command fails.
#include <set>
#include <tessera/simd/isa.hpp>

#include "command_shell.hpp"

namespace tessera::viewer_test {
namespace {

TEST_CASE("the built-in scene has the same bytes for any thread count and instruction set") {
    const Shell shell;
    const Image expected = shell.render("--resolution 320,180 --threads 1");
    std::set<Pixel> colors;
    for (uint32_t i = 0; i < 320 * 180; ++i) colors.insert(pixel_at(expected, i % 320, i / 320));
    CHECK(colors.size() > 5000);

    CHECK(shell.render("--resolution 320,180 --threads 2") == expected);
    CHECK(shell.render("--resolution 320,180 --threads 7") == expected);
    for (const Isa isa : supported_isas()) {
        CHECK(shell.render("--resolution 320,180", fmt::format("TESSERA_ISA={}", isa_name(isa))) == expected);
    }
}

TEST_CASE("options take both forms and negative numbers, before or after the model") {
    const Shell shell;
    const Image image = shell.render(
        "--resolution 64,32 --camera-view-angle 90 --camera-focal-point -1,-1,0 --camera-position -1,-1,2 square.glb");
    REQUIRE(image.width == 64);
    REQUIRE(image.height == 32);
    // The square's lower left corner is in the middle, and a unit is 8 pixels.
    for (uint32_t i = 0; i < 64 * 32; ++i) {
        const bool inside = i % 64 >= 32 && i % 64 < 48 && i / 64 < 16;
        REQUIRE((pixel_at(image, i % 64, i / 64) == Pixel{255, 255, 255, 255}) == inside);
    }
    CHECK(shell.render("square.glb --resolution=64,32 --camera-view-angle=90 '--camera-focal-point=-1, -1.0, +0' "
                       "--camera-position=-.1e1,-1,2") == image);
    CHECK(shell.render("square.glb --resolution 64,32 --camera-view-angle 90 --camera-focal-point -1,-1,0 "
                       "--camera-position -.1e1,-1,2") == image);
}

TEST_CASE("a model may have any name") {
    const Shell shell;
    for (const char* name : {"[a,b]", "view", "-x.glb"}) shell.folder.write(name, Gltf().glb());
    shell.pass("render '[a,b]' --resolution 8,8 view -o '{model_index}{model}.png' square.glb -- -x.glb");
    for (const char* name : {"0[a,b].png", "1view.png", "2square.png", "3-x.png"}) CHECK(exists(shell.folder / name));
}

TEST_CASE("--help lists the options") {
    const Shell shell;
    CHECK(shell.run("--help") == 0);
    CHECK_CONTAINS(shell.folder.read("stdout"), "render");
    for (const char* arguments : {"render --help", "view -h"}) {
        CHECK(shell.run(arguments) == 0);
        CHECK_CONTAINS(shell.folder.read("stdout"), "--camera-focal-point X,Y,Z");
    }
}

TEST_CASE("a bad command line is one line, and status 2") {
    const Shell shell;
    CHECK_CONTAINS(shell.fail(2, ""), "a command is needed");
    CHECK_CONTAINS(shell.fail(2, "draw square.glb"), "\"draw\" is not a command");
    CHECK_CONTAINS(shell.fail(2, "--threads 2 render -o out.png"), "--threads has to come after");
    CHECK_CONTAINS(shell.fail(2, "render '' -o out.png"), "empty");
    CHECK_CONTAINS(shell.fail(2, "render square.glb"), "-o OUT.png");
    CHECK_CONTAINS(shell.fail(2, "render -o square.glb"), ".png");
    CHECK_CONTAINS(shell.fail(2, "info a.glb b.glb"), "\"b.glb\" is a second");
    CHECK_CONTAINS(shell.fail(2, "info"), "needs a model");
    CHECK_CONTAINS(shell.fail(2, "view --turntable 4"), "--turntable is not an option");
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --size 4"), "--size is not an option: see `tessera render");
    for (const std::string slip : {"--resoltuion 4,4", "--resolutions=4,4", "--res 4,4", "-resolution 4,4"}) {
        CHECK_CONTAINS(shell.fail(2, "render -o out.png " + slip), "did you mean --resolution?");
    }
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --camera 1"), "--camera is not an option: see");
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --threads"), "--threads");
    for (const std::string option : {"--resolution 640x480",
                                     "--resolution 640",
                                     "--resolution 0,5",
                                     "--resolution 16385,5",
                                     "--resolution 4,4,4",
                                     "--resolution 4.5,4",
                                     "--resolution -4,4",
                                     "--camera-position 1,2",
                                     "--camera-position 1,2,nan",
                                     "--camera-focal-point 1,,2",
                                     "--camera-focal-point inf,0,0",
                                     "--camera-view-angle 0",
                                     "--camera-view-angle 180",
                                     "--threads 0",
                                     "--threads two",
                                     "--threads 99999999999",
                                     "--samples 2",
                                     "--shading flat",
                                     "--tone-mapping aces",
                                     "--up W",
                                     "--up 0,0,0",
                                     "--camera-view-up 0,0",
                                     "--camera-elevation-angle 91",
                                     "--camera-index first",
                                     "--background-color 255,0,0",
                                     "--background-color=#12345",
                                     "--animation-time -1",
                                     "--morph smile",
                                     "--morph =1",
                                     "--morph a=b",
                                     "--turntable 0",
                                     "--frame-rate 0",
                                     "--point-size 0",
                                     "--allow-folder absent",
                                     "--demo cubes",
                                     "--depth-output d.png",
                                     "--ids-output i.pfm",
                                     "--camera-output c.txt",
                                     "--output folder/"}) {
        const size_t space = option.find_first_of(" =");
        const std::string line = shell.fail(2, "render -o out.png " + option);
        CHECK_CONTAINS(line, option.substr(0, space) + " takes ");
        CHECK_CONTAINS(line, option.substr(space + 1));
    }
}

TEST_CASE("options that contradict each other are refused by name") {
    const Shell shell;
    for (const auto& [first, second] :
         std::vector<std::pair<std::string, std::string>>{{"--no-background", "--background-color 0,0,0"},
                                                          {"--camera-index 0", "--camera-position 0,0,1"},
                                                          {"--camera-index 0", "--camera-orthographic"},
                                                          {"--camera-index 0", "--turntable 4"},
                                                          {"--demo shapes", "--shadows"},
                                                          {"--demo shapes", "--depth-output d.npy"}}) {
        CHECK_CONTAINS(
            shell.fail(2, fmt::format("render -o out.png {} {}", second, first)),
            fmt::format("{} and {} contradict", first.substr(0, first.find(' ')), second.substr(0, second.find(' '))));
    }
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --demo shapes square.glb"), "square.glb");
    CHECK_CONTAINS(shell.fail(2, "render -o - --depth-output -"), "standard output");
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --camera-position 1,2,3 --camera-focal-point 1,2,3"), "nowhere");
}

TEST_CASE("a required extension that Tessera lacks is named, and no picture is written") {
    const Shell shell;
    shell.folder.write("m.glb", Gltf().set("extensionsRequired", R"(["EXT_from_the_future"])").glb());
    CHECK_CONTAINS(shell.fail(1, "render m.glb -o new/m.png"), "EXT_from_the_future");
    CHECK_CONTAINS(shell.fail(1, "info m.glb"), "EXT_from_the_future");
}

TEST_CASE("a demo is drawn to a file") {
    const Shell shell;
    shell.pass("render --demo shapes --resolution 320,180 -o '{model}.png'");
    CHECK(drawn_box(shell.picture("shapes.png"))[2] > 200);
}

TEST_CASE("any other failure is one line, and status 1") {
    const Shell shell;
    shell.folder.write("needs.glb", Gltf().set("extensionsRequired", R"(["EXT_two\nlines"])").glb());
    shell.folder.write("folder.png/file", "");
    CHECK_CONTAINS(shell.fail(1, "render -o out.png absent.glb"), "absent.glb");
    CHECK_CONTAINS(shell.fail(1, "render -o out.png needs.glb"), "EXT_two?lines");
    CHECK_CONTAINS(shell.fail(1, "render -o square.glb/out.png square.glb"), "square.glb/out.png");
    CHECK_CONTAINS(shell.fail(1, "render -o folder.png square.glb"), "folder.png");
    CHECK_CONTAINS(shell.fail(1, "render -o out.png square.glb --camera-position 0,0,0"), "focal point");
    CHECK_CONTAINS(shell.fail(1, "render -o out.png", "TESSERA_ISA=mmx"), "mmx");
    const bool has_neon = supported_isas().back() == Isa::Neon;
    CHECK_CONTAINS(shell.fail(1, "render -o out.png", has_neon ? "TESSERA_ISA=avx2" : "TESSERA_ISA=neon"),
                   "TESSERA_ISA");
    CHECK_CONTAINS(shell.fail(1, "view square.glb"), "tessera render");
}

TEST_CASE("a warning is one line, and the picture is still written") {
    const Shell shell;
    shell.folder.write("m.glb", Gltf().unlit(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})").glb());
    CHECK(shell.run("render m.glb -o out.png --tone-mapping none --resolution 32,32") == 0);
    CHECK(shell.folder.read("stderr") ==
          "tessera: warning: image \"image.png\" is not drawn: No such file or directory\n");
    CHECK(pixel_at(shell.picture("out.png")) == Pixel{255, 255, 255, 255});
}

}  // namespace
}  // namespace tessera::viewer_test
