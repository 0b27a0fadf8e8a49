#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>

#include "canvas/atlas.hpp"
#include "canvas/owned.hpp"
#include "tests/canvas/easel.hpp"

namespace tessera::canvas {

namespace {

std::string dejavu_file() {
    const Owned<FcPattern, FcPatternDestroy> wanted(FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans")));
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    const Owned<FcPattern, FcPatternDestroy> font(FcFontMatch(nullptr, wanted.get(), &result));
    FcChar8* file = nullptr;
    REQUIRE(FcPatternGetString(font.get(), FC_FILE, 0, &file) == FcResultMatch);
    return reinterpret_cast<const char*>(file);
}

/// The font as FreeType alone reads and fills it, with no distance field.
class Reference {
public:
    Reference() {
        FT_Init_FreeType(&library_);
        REQUIRE(FT_New_Face(library_, dejavu_file().c_str(), 0, &face_) == 0);
    }
    Reference(const Reference&) = delete;
    Reference& operator=(const Reference&) = delete;
    ~Reference() { FT_Done_FreeType(library_); }

    /// In ems.
    double advance(char32_t letter) {
        FT_Load_Char(face_, letter, FT_LOAD_NO_SCALE);
        return double(face_->glyph->advance.x) / face_->units_per_EM;
    }
    double kerning(char32_t left, char32_t right) {
        FT_Vector gap{};
        FT_Get_Kerning(face_, FT_Get_Char_Index(face_, left), FT_Get_Char_Index(face_, right), FT_KERNING_UNSCALED,
                       &gap);
        return double(gap.x) / face_->units_per_EM;
    }
    /// Valid until the next call.
    std::function<double(Point)> coverage(char32_t letter, int em, Point pen) {
        FT_Set_Pixel_Sizes(face_, 0, em);
        FT_Load_Char(face_, letter, FT_LOAD_NO_HINTING | FT_LOAD_RENDER);
        return [slot = face_->glyph, pen](Point at) {
            const int x = int(std::floor(at.x - pen.x)) - slot->bitmap_left;
            const int y = int(std::floor(at.y - pen.y)) + slot->bitmap_top;
            if (x < 0 || y < 0 || x >= int(slot->bitmap.width) || y >= int(slot->bitmap.rows)) return 0.0;
            return slot->bitmap.buffer[y * slot->bitmap.pitch + x] / 255.0;
        };
    }

private:
    FT_Library library_ = nullptr;
    FT_Face face_ = nullptr;
};

Image written(std::string_view text, Point position = {2, 2}, Point anchor = {0, 0}) {
    return picture_of(Text{dejavu(), text, position, 20, white, anchor}, {}, {128, 64});
}

Text on_baseline(std::string_view text, Point pen, double em) {
    return {dejavu(), text, pen - Point(0, dejavu().measure("", em).baseline), em, white};
}

}  // namespace

TEST_CASE("glyphs match FreeType's own coverage at every size, overlapping contours too") {
    Reference reference;
    for (const auto& [text, letter] : {std::pair{"g", U'g'}, {"R", U'R'}, {"ç", U'ç'}}) {
        for (const int em : {12, 40, 100, 300}) {
            CAPTURE(std::string_view(text));
            CAPTURE(em);
            const Point pen(2, em * 3 / 4 + 2);
            const Image image = picture_of(on_baseline(text, pen, em), {}, {uint32_t(em), uint32_t(em + 4)});
            const auto expected = reference.coverage(letter, em, pen);
            double ink = 0;
            const auto add_up = [&](Point at) {
                ink += expected(at);
                return expected(at);
            };
            // At a sharp corner, a distance is not a coverage.
            CHECK(worst_error(image, add_up) < 0.5);
            CHECK(ink_in(image) == within(em < 20 ? 0.06 : 0.015, ink));
        }
    }
}

TEST_CASE("an edge of a glyph stays a pixel wide at any zoom") {
    // The left side of the stem of DejaVu Sans's I is 201 units of 2048 from the pen.
    for (const double em : {1e3, 1e5, 1e7, 1e9}) {
        CAPTURE(em);
        // The field places it to a small part of a texel, so it is looked for with ever finer cameras.
        Point pen(32 - em * 201 / 2048, em / 3);
        for (double zoom = 1000 / em;; zoom = std::min(zoom * 8, 1.0)) {
            const Image image = picture_of(on_baseline("I", pen, em), {Point(32 - 32 / zoom, 0), Point(zoom)}, {64, 1});
            pen.x += (ink_in(image) - 32) / zoom;
            if (zoom < 1) continue;
            int partly_covered = 0;
            for (int x = 0; x < 64; ++x) partly_covered += color_at(image, x, 0).r % 255 != 0;
            CHECK(partly_covered <= 2);
            CHECK(coverage_at(image, 0, 0) == 0);
            CHECK(coverage_at(image, 63, 0) == 1);
            break;
        }
        CHECK(std::abs(pen.x - 32 + em * 201 / 2048) < em / 5000);
    }
}

TEST_CASE("small text keeps its ink") {
    const std::string_view words = "Sphinx of black quartz";
    const auto ink_per_em = [&](double em) {
        return ink_in(picture_of(Text{dejavu(), words, {1.3, 1.6}, em, white}, {}, {300, 32})) / (em * em);
    };
    const double expected = ink_per_em(24);
    for (const double em : {0.6, 1.5, 3.9, 4.0, 5.0, 7.0, 10.0}) {
        CAPTURE(em);
        CHECK(ink_per_em(em) == within(0.05, expected));
    }
}

TEST_CASE("text is measured with the font's advances, kerning and line height") {
    Reference reference;
    REQUIRE(reference.kerning('A', 'V') < 0);
    const double width = reference.advance('A') + reference.kerning('A', 'V') + reference.advance('V');
    // DejaVu Sans rises 1901 units of 2048, and falls 483.
    const TextMetrics metrics = dejavu().measure("i\nAV", 2048);
    CHECK(metrics.size.x == within(1e-9, 2048 * width));
    CHECK(metrics.size.y == 2 * (1901 + 483));
    CHECK(metrics.baseline == 1901);
    CHECK(dejavu().measure("", 10).size.x == 0);
    CHECK(dejavu().measure("i\tA", 1).size.x == within(1e-9, 2 + reference.advance('A')));
}

TEST_CASE("the anchor places the box and aligns each line") {
    const Point size = dejavu().measure("Wide\ni", 20).size, corner(100, 60);
    const Image expected = painted(
        [&](Painter& painter) {
            painter.draw(Text{dejavu(), "Wide", corner - size, 20, white});
            painter.draw(Text{dejavu(), "i", corner - dejavu().measure("i", 20).size, 20, white});
        },
        {128, 64});
    CHECK(ink_in(expected) > 100);
    CHECK(worst_difference(written("Wide\ni", corner, {1, 1}), expected) < 0.01);
}

TEST_CASE("text gives the same picture however it was saved") {
    const Image clean = written("café\nau lait");
    CHECK(written("café\r\nau lait") == clean);
    CHECK(written("café\rau lait") == clean);
    CHECK(written("\uFEFFcafé\nau lait") == clean);
    CHECK(written("cafe\u0301\nau lait") == clean);
}

TEST_CASE("bad UTF-8 and missing glyphs show, and the rest goes on") {
    CHECK(written("x\xFFy") == written("x\uFFFDy"));
    CHECK(written("x\xC3") == written("x\uFFFD"));
    CHECK(written("x中y") == written("x文y"));
    CHECK(ink_in(written("x中y")) > ink_in(written("xy")) + 20);
}

TEST_CASE("right-to-left words run leftwards within a line") {
    const Image expected = painted(
        [](Painter& painter) {
            Point at(2, 2);
            for (const std::string_view piece : {"x ", "ב", "א", " y"}) {
                painter.draw(Text{dejavu(), piece, at, 20, white});
                at.x += dejavu().measure(piece, 20).size.x;
            }
        },
        {128, 64});
    CHECK(worst_difference(written("x אב y"), expected) < 0.01);
}

TEST_CASE("the atlas makes each glyph once, and does not grow for ever") {
    const std::string file = dejavu_file();
    std::vector<Glyph> block;
    dejavu().face().shape({U'█'}, {.count = 1}, Point(0), block);
    REQUIRE(block.size() == 1);
    Atlas atlas;
    uint64_t largest = 0, last = 0;
    for (int frame = 0; frame < 40; ++frame) {
        atlas.trim();
        const Font font = Font::from_file(file);
        const uint32_t first = atlas.find(font.face(), block[0].id, 300).first;
        CHECK(atlas.find(font.face(), block[0].id, 9000).first == first);
        last = atlas.upload(shared_device()).size;
        largest = std::max(largest, last);
    }
    CHECK(largest == within(0.1, 32 << 20));
    CHECK(last < largest / 2);
}

TEST_CASE("a font comes from the system or a file, and a missing one is named") {
    CHECK(picture_of(Text{Font::from_file(dejavu_file()), "file", {2, 2}, 20, white}, {}, {128, 64}) ==
          written("file"));
    CHECK(Font::system("dejavu sans", {.bold = true}).measure("bold", 1).size.x > dejavu().measure("bold", 1).size.x);
    CHECK(Font::system("sans-serif").measure("any", 1).size.x > 0);
    CHECK_THROWS_WITH_AS(Font::system("Nonesuch Sans"), doctest::Contains("\"Nonesuch Sans\" is not installed"), Error);
    CHECK_THROWS_WITH_AS(Font::from_file("nonesuch.ttf"), "cannot use the font nonesuch.ttf: the file cannot be opened",
                         Error);
    CHECK_THROWS_WITH_AS(Font::from_file(__FILE__), doctest::Contains("is not a font"), Error);
    CHECK_THROWS_WITH_AS(Font::from_file(dejavu_file(), 3), doctest::Contains("no font of that index"), Error);
}

}  // namespace tessera::canvas
