// The tessera command, run as a user runs it.
#include <sys/wait.h>

#include <algorithm>
#include <set>
#include <tessera/simd/isa.hpp>

#include "scene/import/files.hpp"
#include "scene/import/images.hpp"
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

/// A folder with square.glb in it, and no display.
class Shell {
public:
    Shell() { folder.write("square.glb", Gltf().unlit(R"("name": "")").glb()); }

    /// Gives the exit status.
    [[nodiscard]] int run(const std::string& arguments, const std::string& environment = "") const {
        const std::string line =
            fmt::format("cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER {} '{}' {} >stdout 2>stderr",
                        (folder / "").string(), environment, TESSERA_COMMAND, arguments);
        const int status = std::system(line.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] Image render(const std::string& arguments, const std::string& environment = "") const {
        std::filesystem::remove(folder / "out.png");
        CHECK(run("render -o out.png " + arguments, environment) == 0);
        CHECK(folder.read("stderr") == "");
        return scene::decode_image(scene::read_file(folder / "out.png"));
    }

    /// Checks that it fails with one line and changes no file, and gives the line.
    [[nodiscard]] std::string fail(int status, const std::string& arguments,
                                   const std::string& environment = "") const {
        INFO(arguments);
        for (const char* name : {"out.png", "stdout", "stderr"}) folder.write(name, "before");
        const auto before = file_count();
        CHECK(run(arguments, environment) == status);
        CHECK(folder.read("out.png") == "before");
        CHECK(folder.read("stdout") == "");
        CHECK(file_count() == before);
        std::string line = folder.read("stderr");
        CHECK(line.starts_with("tessera: error: "));
        CHECK(std::ranges::count(line, '\n') == 1);
        return line;
    }

    Folder folder;

private:
    [[nodiscard]] ptrdiff_t file_count() const {
        return std::distance(std::filesystem::recursive_directory_iterator(folder / ""), {});
    }
};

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
    CHECK_CONTAINS(shell.fail(2, "render -o out.png a.glb b.glb"), "\"b.glb\" is a second");
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --size 4"), "--size is not an option");
    CHECK_CONTAINS(shell.fail(2, "render -o out.png --threads"), "--threads");
    for (const std::string option :
         {"--resolution 640x480", "--resolution 640", "--resolution 0,5", "--resolution 16385,5", "--resolution 4,4,4",
          "--resolution 4.5,4", "--resolution -4,4", "--camera-position 1,2", "--camera-position 1,2,nan",
          "--camera-focal-point 1,,2", "--camera-focal-point inf,0,0", "--camera-view-angle 0",
          "--camera-view-angle 180", "--threads 0", "--threads two", "--threads 99999999999"}) {
        const size_t space = option.find(' ');
        const std::string line = shell.fail(2, "render -o out.png " + option);
        CHECK_CONTAINS(line, option.substr(0, space) + " takes ");
        CHECK_CONTAINS(line, option.substr(space + 1));
    }
}

TEST_CASE("any other failure is one line, and status 1") {
    const Shell shell;
    shell.folder.write("needs.glb", Gltf().set("extensionsRequired", R"(["EXT_two\nlines"])").glb());
    shell.folder.write("warns.glb", Gltf().set("extensionsUsed", R"(["EXT_x"])").glb());
    shell.folder.write("folder.png/file", "");
    CHECK_CONTAINS(shell.fail(1, "render -o out.png absent.glb"), "absent.glb");
    CHECK_CONTAINS(shell.fail(1, "render -o out.png needs.glb"), "EXT_two?lines");
    CHECK_CONTAINS(shell.fail(1, "render -o absent/out.png warns.glb"), "absent/out.png");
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
    CHECK(shell.run("render m.glb -o out.png --resolution 32,32") == 0);
    CHECK(shell.folder.read("stderr") ==
          "tessera: warning: image \"image.png\" is not drawn: No such file or directory\n");
    CHECK(pixel_at(scene::decode_image(scene::read_file(shell.folder / "out.png"))) == Pixel{255, 255, 255, 255});
}

}  // namespace
}  // namespace tessera::viewer_test
