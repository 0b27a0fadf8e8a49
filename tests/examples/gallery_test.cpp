// What holds for every example: its golden image, its place in the gallery, and its command line.
#include <doctest/doctest.h>

#include <tessera/simd/isa.hpp>

#include "run.hpp"
#include "tests/support/golden_images.hpp"

namespace tessera::test {

TEST_CASE("each example draws its golden image, on every instruction set and with any number of threads") {
    for (const std::string& name : example_names()) {
        CAPTURE(name);
        const Run run = draw_example(name);
        CHECK(run.files[0] == name.substr(3) + ".png");
        const Blank blank = name == "01_clear" ? Blank::Meant : Blank::Refused;
        CHECK(GoldenImages::of_project().check("example_" + name, [&] { return run.picture; }, blank) == std::string());

        int threads = 7;
        for (const Isa isa : supported_isas()) {
            const std::string setting = "TESSERA_ISA=" + std::string(isa_name(isa));
            CAPTURE(setting);
            CHECK(draw_example(name, "--threads " + std::to_string(threads), setting).picture == run.picture);
            threads = threads == 1 ? 3 : 1;
        }
    }
}

TEST_CASE("the gallery shows each example's golden image and links its source") {
    const std::string page = read_text(TESSERA_SOURCES "/docs/examples.md");
    for (const std::string& name : example_names()) {
        CAPTURE(name);
        CHECK(page.find("(../golden_images/example_" + name + ".png)") != std::string::npos);
        CHECK(page.find("(../examples/" + name + ".cpp)") != std::string::npos);
    }
}

TEST_CASE("each example can be drawn at sizes too small for what it shows") {
    for (const std::string& name : example_names()) {
        CAPTURE(name);
        CHECK(draw_example(name, "--resolution 1,1 --time 0").picture.bytes.size() == 4);
        CHECK(draw_example(name, "--resolution=61,7 --time 0").picture.bytes.size() == 61 * 7 * 4);
    }
}

TEST_CASE("the animated examples change with time") {
    for (const std::string name : {"06_cube", "08_deferred", "09_terrain", "10_skinning", "11_tessellation"}) {
        CAPTURE(name);
        CHECK(draw_example(name, "--resolution 64,48 --time 0").picture !=
              draw_example(name, "--resolution 64,48 --time 0.5").picture);
    }
}

TEST_CASE("an example that cannot do as asked says why in one line, and writes nothing") {
    const struct {
        const char *arguments, *environment;
        int status;
        std::string cause;
    } cases[] = {
        {"--windows", "", 2, R"(there is no option "--windows")"},
        {"--color 1,1,1", "", 2, R"(there is no option "--color")"},
        {"-o", "", 2, "-o needs a value"},
        {"--resolution 640", "", 2, R"(--resolution is "640", but takes W,H, each from 1 to 16384)"},
        {"--resolution 640,0", "", 2, "from 1 to 16384"},
        {"--resolution 4,4,4", "", 2, "takes W,H"},
        {"--time nan", "", 2, "from 0 to 600"},
        {"--threads -1", "", 2, "from 0 to 1024"},
        {"--window -o a.png", "", 2, "--window writes no file"},
        {"-o missing/a.png", "", 1, "missing/a.png"},
        {"", "TESSERA_ISA=abacus", 1, "abacus"},
        {"--window", "-u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER", 1, "there is no display"},
    };
    for (const auto& wrong : cases) {
        const Run run = run_example("02_triangle", wrong.arguments, wrong.environment);
        CAPTURE(run.text);
        CHECK(run.status == wrong.status);
        CHECK(run.text.find(wrong.cause) != std::string::npos);
        CHECK(run.text.find('\n') == run.text.size() - 1);
        CHECK(run.files.empty());
    }
}

}  // namespace tessera::test
