#include "demos/demo.hpp"
#include "tests/canvas/easel.hpp"

namespace tessera::canvas {

using demos::Demo;

TEST_CASE("the demos show all their objects, in one draw call for each kind") {
    const Texture target = shared_device().create_texture({.size = {960, 540}, .format = Demo::format});
    Camera camera = Demo::home(target.size());
    const Counts shapes = Demo(shared_device(), "shapes").draw(target, camera).counts;
    CHECK(shapes.objects == 2000 + 1000 + 200);
    CHECK(shapes.visible == shapes.objects);
    CHECK(shapes.draw_calls == 3);

    Demo demo(shared_device(), "rectangles");
    const Counts rectangles = demo.draw(target, camera).counts;
    CHECK(rectangles.objects == 124'000);
    CHECK(rectangles.visible == 124'000);
    CHECK(rectangles.draw_calls == 1);
    camera.zoom(4, {300, 200});
    CHECK(demo.draw(target, camera).counts.visible == within(0.05, 124'000.0 / 16));

    CHECK_THROWS_WITH_AS(Demo(shared_device(), "cubes"), doctest::Contains("rectangles and shapes"), Error);
}

TEST_CASE("the demos have the same bytes for any thread count and instruction set") {
    for (const std::string_view name : demos::names) {
        const auto picture = [&](const Device& device) {
            const Texture target = device.create_texture({.size = {200, 120}, .format = Demo::format});
            Demo(device, name).draw(target, {{900.3, 400.7}, Point(0.9)});
            return device.read(target);
        };
        const Image expected = picture(shared_device());
        CHECK(ink_in(expected) > 2000);
        CHECK(picture(Device({.threads = 7})) == expected);
        for (const Isa isa : supported_isas()) CHECK(picture(Device({.threads = 1, .isa = isa})) == expected);
    }
}

}  // namespace tessera::canvas
