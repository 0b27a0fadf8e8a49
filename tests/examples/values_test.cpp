// What can be worked out on paper about the examples' pictures and output.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <sstream>

#include "run.hpp"

namespace tessera::test {
namespace {

using Pixel = std::array<int, 4>;
using Light = std::array<double, 3>;

struct Area {
    int x, y, width, height;
};

Pixel pixel_at(const Image& image, int x, int y) {
    const uint8_t* bytes = &image.bytes.at(4 * (size_t(y) * image.width + x));
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

std::vector<Pixel> pixels_in(const Image& image, const Area& area) {
    std::vector<Pixel> pixels;
    pixels.reserve(size_t(area.width) * area.height);
    for (int i = 0; i < area.width * area.height; ++i) {
        pixels.push_back(pixel_at(image, area.x + i % area.width, area.y + i / area.width));
    }
    return pixels;
}

int count_in(const Image& image, const Area& area, const Pixel& color) {
    return int(std::ranges::count(pixels_in(image, area), color));
}

/// sRGB's transfer function and its inverse, with codes from 0 to 255.
double encode(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}
double decode(double code) { return code <= 10.31 ? code / 255 / 12.92 : std::pow((code / 255 + 0.055) / 1.055, 2.4); }
/// What an attachment keeps of a value.
double as_stored(double light) { return decode(std::round(encode(std::clamp(light, 0.0, 1.0)))); }

/// Whether the pixel is opaque, and within `levels` of the sRGB encoding of `light`.
bool shows(const Pixel& pixel, const Light& light, double levels = 1) {
    for (int i = 0; i < 3; ++i) {
        if (std::abs(pixel[i] - encode(light[i])) > levels) return false;
    }
    return pixel[3] == 255;
}

constexpr Pixel pure_red{255, 0, 0, 255};

/// Compares each pixel with the triangle's barycentric weights, in a square at the picture's middle.
int wrong_triangle_pixels(const Image& image) {
    const double half_side = std::min(image.width, image.height) / 2.0;
    int wrong = 0;
    for (int y = 0; y < int(image.height); ++y) {
        for (int x = 0; x < int(image.width); ++x) {
            const double right = (x + 0.5 - image.width / 2.0) / half_side,
                         up = (image.height / 2.0 - y - 0.5) / half_side;
            const double red = (up + 0.75) / 1.5, blue = (1 - red + right / 0.85) / 2, green = 1 - red - blue;
            const double least = std::min({red, green, blue});
            if (std::abs(least) < 1e-4) continue;  // Snapping decides these.
            wrong += !shows(pixel_at(image, x, y), least > 0 ? Light{red, green, blue} : Light{});
        }
    }
    return wrong;
}

}  // namespace

TEST_CASE("example 1 stores its colour as sRGB in every pixel") {
    CHECK(shows(pixel_at(draw_example("01_clear").picture, 0, 0), {0.05, 0.25, 0.6}, 0.5));
    const Image chosen = draw_example("01_clear", "--color 1,0.5,0 --resolution 70,40").picture;
    CHECK(count_in(chosen, {0, 0, 70, 40}, {255, 188, 0, 255}) == 70 * 40);
}

TEST_CASE("example 2 has a pure colour at each corner and grey at its centre, and keeps its shape at any size") {
    const Image image = draw_example("02_triangle").picture;
    // The corners are at (240, 45), (87, 315) and (393, 315).
    CHECK(pixel_at(image, 240, 46)[0] == 254);
    CHECK(pixel_at(image, 87, 314)[1] == 255);
    CHECK(pixel_at(image, 392, 314)[2] == 255);
    CHECK(shows(pixel_at(image, 240, 225), {1 / 3.0, 1 / 3.0, 1 / 3.0}));
    CHECK(wrong_triangle_pixels(image) == 0);
    CHECK(wrong_triangle_pixels(draw_example("02_triangle", "--resolution 101,300").picture) == 0);
}

TEST_CASE("example 3 has one red triangle, and then two of half its size") {
    const Image image = draw_example("03_vertex_index").picture;
    CHECK(count_in(image, {0, 0, 240, 240}, pure_red) == 180 * 180 / 2);
    CHECK(count_in(image, {240, 120, 120, 120}, pure_red) == 90 * 90 / 2);
    CHECK(count_in(image, {360, 0, 120, 120}, pure_red) == 90 * 90 / 2);
    CHECK(count_in(image, {240, 0, 240, 240}, pure_red) == 90 * 90);
}

TEST_CASE("example 4 has three points of 10 pixels, and the same picture from both layouts") {
    const Run run = draw_example("04_vertex_layouts");
    const Pixel colors[] = {pure_red, {0, 255, 0, 255}, {0, 0, 255, 255}};
    for (int i = 0; i < 3; ++i) {
        CHECK(count_in(run.picture, {55 + 60 * i, 25, 10, 10}, colors[i]) == 100);
        CHECK(count_in(run.picture, {0, 0, 240, 60}, colors[i]) == 100);
    }
    CHECK(pixels_in(run.picture, {0, 0, 240, 240}) == pixels_in(run.picture, {240, 0, 240, 240}));
    CHECK(run.text.starts_with("One buffer and two buffers gave the same picture"));
}

TEST_CASE("example 5 makes as many primitives of its vertices as each topology should") {
    const Image image = draw_example("05_topologies").picture;
    const size_t primitives[] = {6, 6 / 2, 6 - 1, 6 / 3, 6 - 2, 6 - 2, 2, 2};
    for (int panel = 0; panel < 8; ++panel) {
        CAPTURE(panel);
        const std::vector<Pixel> pixels = pixels_in(image, {panel % 4 * 128, panel / 4 * 144, 128, 128});
        CHECK(std::set(pixels.begin(), pixels.end()).size() ==
              primitives[panel] + 2);  // And the backdrop and the dots.
    }
    const Pixel backdrop = pixel_at(image, 0, 0);
    CHECK(count_in(image, {256 + 26, 144 + 26, 76, 76}, backdrop) == 0);
    CHECK(count_in(image, {384 + 30, 144 + 30, 30, 30}, backdrop) == 30 * 30);
}

TEST_CASE("example 7 blends its discs as each mode says, and its overlay keeps them") {
    using Blend = double (*)(double source, double destination);
    constexpr double alpha = 0.75;
    const Blend modes[] = {[](double s, double d) { return s + d * (1 - alpha); },
                           [](double s, double d) { return s + d; },
                           [](double s, double d) { return s + d - s * d; },
                           [](double s, double d) { return s * d + d * (1 - alpha); },
                           [](double s, double d) { return d - s; },
                           [](double s, double d) { return std::max(s, d); }};
    const Image image = draw_example("07_blending").picture;
    for (int panel = 0; panel < 6; ++panel) {
        CAPTURE(panel);
        const int x = panel % 3 * 160, y = panel / 3 * 176;
        Light light{0.2, 0.2, 0.2};  // A dark check, where the red and the blue disc overlap.
        for (const Light& disc : {Light{1, 0.05, 0.05}, Light{0.05, 0.1, 1}}) {
            for (int i = 0; i < 3; ++i) light[i] = as_stored(modes[panel](disc[i] * alpha, as_stored(light[i])));
        }
        CHECK(shows(pixel_at(image, x + 96, y + 68), light, 0.5));
        CHECK(shows(pixel_at(image, x + 50 + 12 * panel, y + 148), {1, 1, 1}));
    }
}

TEST_CASE("example 8 loads nothing, and stores each pass's result and no G-buffer") {
    const std::pair<std::string, int> stored[] = {{"shadow map", 1024 * 1024 * 2},
                                                  {"deferred", 200 * 100 * 8},
                                                  {"blur across", 100 * 50 * 8},
                                                  {"blur down", 100 * 50 * 8},
                                                  {"tone map", 200 * 100 * 4}};
    const std::string text = draw_example("08_deferred", "--resolution 200,100").text;
    CAPTURE(text);
    for (const auto& [pass, bytes] : stored) {
        const size_t row = text.find('\n' + pass);
        REQUIRE(row != std::string::npos);
        double milliseconds = 0, bytes_loaded = -1, bytes_stored = -1;
        std::istringstream(text.substr(row + 1 + pass.size())) >> milliseconds >> bytes_loaded >> bytes_stored;
        CHECK(bytes_loaded == 0);
        CHECK(bytes_stored == bytes);
    }
}

TEST_CASE("example 10 leaves the figure in the rest pose still, and morphs only the head of its neighbour") {
    const Image before = draw_example("10_skinning", "--time 2.35").picture,
                after = draw_example("10_skinning").picture;
    const auto moves = [&](const Area& area) { return pixels_in(before, area) != pixels_in(after, area); };
    CHECK(!moves({10, 70, 120, 65}));
    CHECK(moves({350, 60, 80, 50}));
    CHECK(!moves({420, 112, 55, 20}));
}

TEST_CASE("example 12 prints a message that names the cause of each mistake") {
    const std::string text = draw_example("12_mistakes").text;
    const std::vector<std::string> reports[] = {
        {"no mistake: no message"},
        {"offset too large:\n  ValidationError", R"(pipeline "cards")", "bytes 16 to 28", "stride", "24"},
        {"offset too small: no message"},
        {"index type:\n  ValidationError", "Uint32", R"(buffer "indices")", "Uint16"},
        {"winding:\n  explain()", R"("left card")", "both triangles were culled as back faces", "front_face is Cw",
         "set front_face to Ccw"},
        {"depth clear value:\n  explain()", "4096 covered samples", "depth test", "Less",
         "cleared to 0; clear it to 1"},
        {"store op:\n  ValidationError", R"(texture "picture")", R"(render pass "main")", "DontCare", "StoreOp::Store"},
        {"overwritten buffer:\n  ValidationError", R"(buffer "places")", R"("left card")", R"("right card")"},
    };
    CAPTURE(text);
    size_t at = 0;
    for (const std::vector<std::string>& report : reports) {
        for (const std::string& words : report) {
            CAPTURE(words);
            at = text.find(words, at);
            REQUIRE(at != std::string::npos);
        }
    }
}

}  // namespace tessera::test
