// `tessera diff`.
#include "command_shell.hpp"

namespace tessera::viewer_test {
namespace {

TEST_CASE("diff is exact by default, and each tolerance has its unit") {
    const Shell shell;
    shell.folder.write("a.png", png_of({9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255}));
    shell.folder.write("b.png", png_of({9, 9, 9, 255, 9, 8, 9, 255, 9, 9, 14, 255, 9, 9, 9, 255}));
    CHECK(shell.pass("diff a.png a.png") == "same: no pixels differ\n");
    CHECK(shell.run("diff a.png b.png new/d.png") == 1);
    CHECK(shell.folder.read("stdout") == "different: 2 pixels differ, by up to 5 of 255; the first is at (1, 0)\n");
    CHECK(pixel_at(shell.picture("new/d.png"), 0, 0) == Pixel{3, 3, 3, 255});
    CHECK(pixel_at(shell.picture("new/d.png"), 1, 0) == Pixel{160, 0, 0, 255});

    for (const auto& [tolerance, status] :
         std::vector<std::pair<std::string, int>>{{"levels 4", 1},
                                                  {"levels 5", 0},
                                                  {"pixels 1", 1},
                                                  {"pixels 2", 0},
                                                  {"percent 49.9", 1},
                                                  {"percent 50", 0},
                                                  {"levels 1 --tolerance-pixels 1", 0}}) {
        CHECK(shell.run("diff a.png b.png --tolerance-" + tolerance) == status);
        CHECK(shell.folder.read("stdout").starts_with(status == 0 ? "within tolerance: " : "different: "));
    }
}

TEST_CASE("diff sees alpha, size and the 16th bit") {
    const Shell shell;
    shell.folder.write("white.png", png_of({255, 255, 255, 255}));
    shell.folder.write("black.png", png_of({0, 0, 0, 255}));
    shell.folder.write("clear.png", png_of({0, 0, 0, 0}));
    shell.folder.write("wide.png", png_of({0, 0, 0, 0, 0, 0, 0, 0}));
    CHECK(shell.run("diff white.png clear.png") == 1);
    CHECK(shell.run("diff black.png clear.png") == 1);
    CHECK(shell.run("diff clear.png wide.png --tolerance-percent 100") == 1);
    CHECK_CONTAINS(shell.folder.read("stdout"), "2x1, but 1x1");

    shell.pass("render square.glb --resolution 1,1 --ids-output one.png");
    CHECK(shell.run("diff black.png one.png") == 1);
    CHECK_CONTAINS(shell.folder.read("stdout"), "by up to 1 of 65535");
}

TEST_CASE("diff's errors have status 2, and a render that failed leaves nothing to pass it") {
    const Shell shell;
    const std::string png = png_of({1, 2, 3, 4});
    shell.folder.write("a.png", png);
    shell.folder.write("cut.png", png.substr(0, 45));
    CHECK_CONTAINS(shell.fail(1, "render absent.glb -o actual.png"), "absent.glb");
    CHECK_CONTAINS(shell.fail(2, "diff a.png actual.png out.png"), "actual.png: No such file");
    CHECK_CONTAINS(shell.fail(2, "diff golden.png a.png"), "golden.png: No such file");
    CHECK_CONTAINS(shell.fail(2, "diff a.png cut.png"), "cut.png");
    CHECK_CONTAINS(shell.fail(2, "diff square.glb a.png"), "not a PNG");
    CHECK_CONTAINS(shell.fail(2, "diff a.png"), "EXPECTED.png ACTUAL.png");
    CHECK_CONTAINS(shell.fail(2, "diff a.png a.png new/../a.png"), "overwrite");
    CHECK_CONTAINS(shell.fail(2, "diff a.png a.png square.glb"), ".png");
    CHECK_CONTAINS(shell.fail(2, "diff a.png a.png --tolerance-pixels 1 --tolerance-percent 1"), "contradict");
}

}  // namespace
}  // namespace tessera::viewer_test
