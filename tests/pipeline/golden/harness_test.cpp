// The comparison of pictures, and the ways in which a golden test must fail.
#include <unistd.h>

#include <fstream>

#include "tests/pipeline/checks.hpp"
#include "tests/support/golden_images.hpp"
#include "viewer/diff/compare.hpp"
#include "viewer/diff/read_png.hpp"

namespace tessera::test {

namespace {

namespace fs = std::filesystem;

Image pair_of(std::vector<uint8_t> bytes) { return {2, 1, Format::Rgba8Unorm, std::move(bytes)}; }

class Harness {
public:
    Harness() { fs::create_directories(images.folder); }
    ~Harness() { fs::remove_all(root); }

    [[nodiscard]] std::string check(const Image& image, Blank blank = Blank::Refused) const {
        return images.check("case", [&] { return image; }, blank);
    }
    [[nodiscard]] bool fails(const Image& image, const char* why) const {
        return check(image).find(why) != std::string::npos;
    }

    fs::path root = fs::temp_directory_path() / ("tessera-golden-" + std::to_string(getpid()));
    GoldenImages images{root / "golden", root / "failures"};
    fs::path golden = images.folder / "case.png";
    fs::path actual = images.failures / "case.actual.png";
    fs::path difference = images.failures / "case.difference.png";
    Image picture = pair_of({1, 2, 3, 255, 9, 8, 7, 0});
    Image changed = pair_of({1, 2, 3, 255, 9, 8, 7, 1});
    Image flat = pair_of({5, 5, 5, 255, 5, 5, 5, 255});
};

}  // namespace

TEST_CASE("diff: opaque white and opaque black both differ from a clear pixel") {
    const Image opaque = pair_of({255, 255, 255, 255, 0, 0, 0, 255});
    CHECK(diff::compare(opaque, pair_of({0, 0, 0, 0, 0, 0, 0, 0})).pixels == 2);
    CHECK(diff::compare(opaque, pair_of({255, 255, 255, 0, 255, 255, 255, 0})).pixels == 2);
}

TEST_CASE("diff: a tolerance, and pictures that cannot be compared") {
    const Image a = pair_of({0, 0, 0, 255, 0, 0, 0, 255}), b = pair_of({3, 0, 0, 255, 0, 4, 0, 255});
    CHECK(diff::describe(diff::compare(a, b, 3)) == "1 pixel differs, by up to 4 of 255; the first is at (1, 0)");
    CHECK_THROWS_WITH((void)diff::compare(a, {1, 2, a.format, a.bytes}), "the picture is 1x2, but 2x1 was expected");
    CHECK_THROWS_AS((void)diff::compare(a, {2, 1, Format::R32Float, a.bytes}), Error);
    CHECK_THROWS_AS((void)diff::compare(a, pair_of({0})), Error);
}

TEST_CASE_FIXTURE(Harness, "goldens: one step of alpha fails and leaves pictures, which a pass removes") {
    write_png(golden, picture);
    CHECK(fails(changed, "the first is at (1, 0)"));
    CHECK(fails(changed, difference.c_str()));
    CHECK(diff::read_png(actual) == changed);
    CHECK(codes(diff::read_png(difference), 1, 0) == glm::uvec4(160, 0, 0, 255));
    CHECK_CLEAN(check(picture));
    CHECK(fs::is_empty(images.failures));
}

TEST_CASE_FIXTURE(Harness, "goldens: a missing, broken or differently sized golden image fails") {
    CHECK(fails(picture, "missing"));
    CHECK(!fs::exists(golden));
    std::ofstream(golden) << "not a picture";
    CHECK(fails(picture, "cannot read"));
    write_png(golden, {1, 2, picture.format, picture.bytes});
    CHECK(fails(picture, "1x2 was expected"));
}

TEST_CASE_FIXTURE(Harness, "goldens: a blank picture fails unless it is meant, and never becomes the reference") {
    images.update = true;
    CHECK(fails(flat, "blank"));
    CHECK(!fs::exists(golden));
    images.update = false;
    write_png(golden, flat);
    CHECK(fails(flat, "blank"));
    CHECK_CLEAN(check(flat, Blank::Meant));
}

TEST_CASE_FIXTURE(Harness, "goldens: an earlier output cannot stand in for a render that failed") {
    REQUIRE(fails(picture, "missing"));
    fs::copy_file(actual, golden);
    CHECK_THROWS_AS((void)images.check("case", []() -> Image { throw Error("no picture"); }), Error);
    CHECK(!fs::exists(actual));
}

TEST_CASE_FIXTURE(Harness, "goldens: updating writes what was drawn") {
    images.update = true;
    for (const Image& image : {picture, changed}) {
        CHECK_CLEAN(check(image));
        CHECK(diff::read_png(golden) == image);
    }
}

TEST_CASE("the model notices a corner moved by a 16th of a pixel, and a colour off by two levels") {
    const Frame frame{.draws = {{{{Pixels()(1, 1)}, {Pixels()(3, 63)}, {Pixels()(62, 30)}}}}};
    const Targets drawn = render(frame);
    CHECK_CLEAN(differences_from_model(frame, drawn));
    Frame moved = frame, darker = frame;
    moved.draws[0].vertices[2].position = Pixels()(62, 30.0625F);
    for (Vertex& vertex : darker.draws[0].vertices) vertex.color.g = 253 / 255.0F;
    CHECK(!differences_from_model(moved, drawn).empty());
    CHECK(!differences_from_model(darker, drawn).empty());
}

}  // namespace tessera::test
