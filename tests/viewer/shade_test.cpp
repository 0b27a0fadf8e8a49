// `tessera shade`, without a window.
#include "command_shell.hpp"

namespace tessera::viewer_test {

namespace {

std::string toy(const std::string& color) {
    return "void mainImage(out vec4 fragColor, in vec2 fragCoord) {\n    fragColor = " + color + ";\n}\n";
}

std::vector<uint8_t> shade(const Shell& shell, const std::string& text, const std::string& arguments) {
    shell.folder.write("a.frag", text);
    shell.pass("shade a.frag -o out.png " + arguments);
    return shell.picture("out.png").bytes;
}

}  // namespace

TEST_CASE("shade has its origin at the bottom left, and is opaque") {
    const Shell shell;
    CHECK(shade(shell, "\xEF\xBB\xBF" + toy("vec4(2. * fragCoord, iResolution.y, 0) / 255."), "--resolution 1,2") ==
          std::vector<uint8_t>{1, 3, 2, 255, 1, 1, 2, 255});
}

TEST_CASE("shade reads UTF-16") {
    const Shell shell;
    CHECK(shade(shell, as_utf16(toy("vec4(0, 1, 0, 1)")), "--resolution 1,1") == std::vector<uint8_t>{0, 255, 0, 255});
}

TEST_CASE("shade's inputs depend on --time alone") {
    const Shell shell;
    CHECK(shade(shell, toy("vec4(iTime, iFrame, 600. * iTimeDelta, 0) / 255."), "--resolution 1,1 --time 2") ==
          std::vector<uint8_t>{2, 120, 10, 255});
    CHECK(shade(shell, toy("vec4(iDate.x - 1990., iDate.w, length(iMouse), 0) / 255."), "--resolution 1,1 --time 3") ==
          std::vector<uint8_t>{10, 3, 0, 255});
}

TEST_CASE("a channel's image comes out as it went in, and an empty channel is black") {
    const Shell shell;
    const Image image{2, 2, Format::Rgba8Unorm, {1, 2, 3, 255, 40, 50, 60, 255, 70, 80, 90, 255, 200, 210, 220, 255}};
    write_png(shell.folder / "in.png", image);
    CHECK(shade(shell, toy("texture(iChannel2, fragCoord / iChannelResolution[2].xy) + texture(iChannel0, fragCoord)"),
                "--resolution 2,2 --channel2 in.png") == image.bytes);
    CHECK_CONTAINS(shell.fail(2, "shade a.frag --channel0 in.png -o in.png"), "which is an input");
}

TEST_CASE("shade tells what is wrong") {
    const Shell shell;
    shell.folder.write("a.frag", "// A comment.\n" + toy("colour"));
    CHECK(shell.run("shade a.frag -o out.png") == 1);
    CHECK(shell.folder.read("stderr") ==
          "tessera: error: a.frag:3: 'colour' : undeclared identifier\n    fragColor = colour;\n");

    shell.folder.write("b.frag", "void main() {}");
    CHECK_CONTAINS(shell.fail(1, "shade b.frag -o out.png"), "b.frag: shade needs GLSL that defines void mainImage");
    shell.folder.write("c.frag", "uniform sampler2D map;" + toy("texture(map, fragCoord)"));
    CHECK_CONTAINS(shell.fail(1, "shade c.frag -o out.png"), "nothing to put in \"map\"");
    CHECK_CONTAINS(shell.fail(1, "shade none.frag -o out.png"), "No such file");
    CHECK_CONTAINS(shell.fail(1, "shade a.frag -o out.png --channel1 b.frag"), "b.frag: ");
    CHECK_CONTAINS(shell.fail(1, "shade a.frag"), "display");
    CHECK_CONTAINS(shell.fail(2, "shade -o out.png"), "one shader file");
}

TEST_CASE("without tessera-shade, the command says how to get it") {
    const Folder folder;
    std::filesystem::copy_file(TESSERA_COMMAND, folder / "tessera");
    CHECK(std::system(fmt::format("cd '{}' && ./tessera shade a.frag 2>stderr", (folder / "").string()).c_str()) != 0);
    CHECK_CONTAINS(folder.read("stderr"), "./run shade");
}

}  // namespace tessera::viewer_test
