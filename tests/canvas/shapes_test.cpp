#include <glm/geometric.hpp>

#include "tests/canvas/easel.hpp"

namespace tessera::canvas {

using std::numbers::pi;

TEST_CASE("a rectangle covers the pixels whose centres it holds, from either pair of corners") {
    const Image image = picture_of(Rectangle{{3.4, 10.6}, {20.6, 30.4}, white});
    CHECK(worst_error(image, [](Point at) { return at.x > 3.4 && at.x < 20.6 && at.y > 10.6 && at.y < 30.4; }) == 0);
    CHECK(picture_of(Rectangle{{20.6, 10.6}, {3.4, 30.4}, white}) == image);
}

TEST_CASE("neighbouring translucent rectangles leave no seam") {
    const Image image = painted([](Painter& painter) {
        painter.set_camera({{0.37, 0.5}, {2.7, 1}});
        for (int y = 0; y < 66; ++y) {
            for (int x = 0; x < 26; ++x) painter.draw(Rectangle{{x, y}, {x + 1, y + 1}, rgb(0xFFFFFF, 102)});
        }
    });
    CHECK(worst_error(image, [](Point /*at*/) { return 102 / 255.0; }) == 0);
}

TEST_CASE("a circle's ink is its area, and each pixel has its share") {
    for (const double radius : {2.0, 3.7, 10.0, 29.5}) {
        CAPTURE(radius);
        const Point center(31.3, 32.8);
        const Image image = picture_of(Circle{center, radius, white});
        CHECK(ink_in(image) == within(0.015 / (radius - 1), pi * radius * radius));
        const auto share = [&](Point at) {
            const double depth = radius - glm::distance(at, center);
            if (std::abs(depth) > 1) return double(depth > 0);
            int inside = 0;
            for (int y = 0; y < 16; ++y) {
                for (int x = 0; x < 16; ++x) inside += glm::distance(at + (Point(x, y) - 7.5) / 16.0, center) < radius;
            }
            return inside / 256.0;
        };
        CHECK(worst_error(image, share) < 0.08);
    }
}

TEST_CASE("a line's ink is its area, at any angle and width") {
    for (const double width : {0.25, 1.0, 2.5, 11.0}) {
        for (const double angle : {0.0, 0.3, pi / 4, pi / 2, 2.0, 4.4}) {
            CAPTURE(width);
            CAPTURE(angle);
            const Point middle(32.2, 31.6), half = 20.0 * Point(std::cos(angle), std::sin(angle));
            Line line{middle - half, middle + half, width, white};
            CHECK(ink_in(picture_of(line)) == within(0.02, 40 * width));
            line.cap = Cap::Round;
            CHECK(ink_in(picture_of(line)) == within(0.02, 40 * width + pi * width * width / 4));
        }
    }
}

TEST_CASE("a line lies between its two points") {
    CHECK(picture_of(Line{{10, 20}, {50, 20}, 4, white}) == picture_of(Rectangle{{10, 18}, {50, 22}, white}));
    CHECK(ink_in(picture_of(Line{{9, 9}, {9, 9}, 8, white})) == 0);
    CHECK(worst_difference(picture_of(Line{{30, 30}, {30, 30}, 20, white, Cap::Round}),
                           picture_of(Circle{{30, 30}, 10, white})) < 0.02);
}

TEST_CASE("a thin line has the same ink in every column") {
    const Image image = picture_of(Line{{-10, 3}, {80, 61}, 0.6, white});
    for (int x = 0; x < 64; ++x) {
        double column = 0;
        for (int y = 0; y < 64; ++y) column += coverage_at(image, x, y);
        CHECK(column == within(0.015, 0.6 * std::hypot(90, 58) / 90));
    }
}

TEST_CASE("shapes smaller than a pixel keep their ink wherever they lie") {
    for (int step = 0; step <= 8; ++step) {
        CAPTURE(step);
        const Point at(4 + step / 8.0, 4 + step * 3 % 8 / 8.0);
        const auto ink = [](const auto& shape) { return ink_in(picture_of(shape, {}, {12, 12})); };
        CHECK(ink(Rectangle{at - 0.2, at + 0.2, white}) == within(0.01, 0.16));
        CHECK(ink(Rectangle{at - Point(0.1, 2), at + Point(0.1, 3), white}) == within(0.01, 1));
        CHECK(ink(Circle{at, 0.4, white}) == within(0.07, pi * 0.16));
    }
}

TEST_CASE("huge shapes have straight, sharp edges in the right place") {
    const auto left_of_20 = [](Point at) { return std::clamp(20.25 - at.x + 0.5, 0.0, 1.0); };
    for (const double size : {1e6, 1e9, 1e13}) {
        CAPTURE(size);
        const Point center(20.25 - size, 32);
        CHECK(worst_error(picture_of(Circle{center, size, white}), left_of_20) < 0.01);
        for (const Cap cap : {Cap::Butt, Cap::Round}) {
            const Line upright{center - Point(0, size), center + Point(0, size), 2 * size, white, cap};
            CHECK(worst_error(picture_of(upright), left_of_20) < 0.01);
        }
        CHECK(worst_error(picture_of(Line{center, {20.25, 32}, size, white}), left_of_20) < 0.01);
        CHECK(worst_error(picture_of(Line{center * 2.0, center, 2 * size, white, Cap::Round}), left_of_20) < 0.01);
        CHECK(worst_difference(picture_of(Line{{-size, -size}, {size, size}, 3, white}),
                               picture_of(Line{{-9, -9}, {99, 99}, 3, white})) < 0.01);
    }
    CHECK(ink_in(picture_of(Circle{{0, 0}, 1e300, white})) == 64 * 64);
    CHECK(ink_in(picture_of(Rectangle{{10, -infinity}, {infinity, infinity}, white})) == 54 * 64);
}

TEST_CASE("a shape with a NaN or without extent draws nothing") {
    std::vector<Drawing::Shape> shapes;
    for (const Point bad : {Point(not_a_number, 9), Point(9, not_a_number)}) {
        const Point good(30, 30);
        shapes.insert(shapes.end(), {Rectangle{bad, good, white}, Rectangle{good, bad, white}, Circle{bad, 9, white},
                                     Line{bad, good, 9, white}, Line{good, bad, 9, white, Cap::Round},
                                     Text{dejavu(), "x", bad, 20, white}});
    }
    for (const double bad : {not_a_number, infinity, -5.0, 0.0}) {
        shapes.insert(shapes.end(), {Circle{{9, 9}, bad, white}, Line{{9, 9}, {30, 30}, pixels(bad), white, Cap::Round},
                                     Text{dejavu(), "x", {9, 9}, bad, white}});
    }
    shapes.emplace_back(Rectangle{{9, 9}, {9, 30}, white});

    Drawing drawing;
    const Image image = painted([&](Painter& painter) {
        for (const Drawing::Shape& shape : shapes) {
            std::visit([&](const auto& own) { painter.draw(own); }, shape);
            drawing.add(shape);
        }
        drawing.add(Rectangle{{1, 1}, {3, 3}, white});
        painter.draw(drawing);
        CHECK(painter.counts().visible == 1);
    });
    CHECK(ink_in(image) == 4);
}

}  // namespace tessera::canvas
