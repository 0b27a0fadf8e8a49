#include "tests/canvas/easel.hpp"

namespace tessera::canvas {

TEST_CASE("a fitted camera shows the whole box in the middle") {
    const Camera camera = Camera::fit({{10, 20}, {14, 22}}, {200, 200});
    CHECK(camera.to_pixels({10, 20}) == Point(0, 50));
    CHECK(camera.to_pixels({14, 22}) == Point(200, 150));
    CHECK(camera.to_world({100, 100}) == Point(12, 21));
    CHECK(Camera::fit({{3, 3}, {3, 3}}, {200, 100}).to_pixels({3, 3}) == Point(100, 50));
    CHECK(Camera::fit({}, {200, 100}).valid());
}

TEST_CASE("a plot's camera has y up and a scale for each axis") {
    const Box frame{{20, 10}, {120, 74}};
    const Camera camera = Camera::plot({{0, -1}, {400, 1}}, frame);
    CHECK(camera.to_pixels({0, -1}) == Point(20, 74));
    CHECK(camera.to_pixels({400, 1}) == Point(120, 10));
    CHECK(Camera::plot({{0, 7}, {400, 7}}, frame).to_pixels({400, 7}) == Point(120, 42));
}

TEST_CASE("panning follows the pointer, and zooming keeps what is under it") {
    Camera camera{{5, 6}, {2, -4}};
    const Point world = camera.to_world({40, 24});
    camera.pan({8, -16});
    CHECK(camera.to_pixels(world) == Point(48, 8));
    camera.zoom(8, {48, 8});
    CHECK(camera.to_pixels(world) == Point(48, 8));
    CHECK(camera.scale == Point(16, -32));

    const Camera before = camera;
    for (const double factor : {0.0, infinity, not_a_number, 1e308}) camera.zoom(factor, {1, 1});
    camera.pan({not_a_number, 0});
    CHECK(camera == before);
}

TEST_CASE("a camera that is not valid is refused") {
    CHECK_THROWS_WITH_AS(picture_of(Circle{}, {.scale = {1, 0}}), doctest::Contains("neither scale zero"), Error);
}

TEST_CASE("far from the origin and zoomed deep, the picture is the same") {
    const auto scene = [](Point origin, double unit) {
        return painted([=](Painter& painter) {
            const auto at = [&](double x, double y) { return origin + Point(x, y) * unit; };
            painter.set_camera({origin, Point(1 / unit)});
            painter.draw(Rectangle{at(3.25, 4), at(20, 9.75), white});
            painter.draw(Circle{at(40.25, 14.5), 9 * unit, white});
            painter.draw(Line{at(4.5, 60), at(58, 30.25), 3 * unit, white, Cap::Round});
            painter.draw(Text{dejavu(), "far", at(2.25, 14), 20 * unit, white});
        });
    };
    const Image near_origin = scene({0, 0}, 1);
    CHECK(ink_in(near_origin) > 500);
    CHECK(scene({1e14, -3e14}, 1) == near_origin);
    CHECK(scene({1000, 1000}, 0x1p-38) == near_origin);
    CHECK(scene({0, 0}, 0x1p600) == near_origin);
}

TEST_CASE("circles stay round and text upright under a plot's camera") {
    const Camera camera{{0, 8}, {2, -8}};
    CHECK(picture_of(Circle{{16, 4}, 5, white}, camera) == picture_of(Circle{{32, 32}, 10, white}));
    CHECK(picture_of(Circle{{16, 4}, pixels(5), white}, camera) == picture_of(Circle{{32, 32}, 5, white}));
    CHECK(picture_of(Text{dejavu(), "Ty", {4, 7}, 12, white}, camera) ==
          picture_of(Text{dejavu(), "Ty", {8, 8}, 24, white}));
}

}  // namespace tessera::canvas
