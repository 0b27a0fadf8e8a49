#include "bench/canvas_rows.hpp"

#include <algorithm>
#include <cmath>

#include "bench/workloads/random.hpp"
#include "demos/demo.hpp"

namespace tessera::bench {

namespace {

using DrawFrame = std::function<canvas::Frame(const TextureView&)>;

DrawFrame demo(const Device& device, std::string_view name, Extent size) {
    return [shown = std::make_shared<demos::Demo>(device, name),
            home = demos::Demo::home(size)](const TextureView& target) { return shown->draw(target, home); };
}

/// In no order of place, around the origin. The scale widens the world and keeps its density, which puts about 20,000
/// rectangles in a view of 1920x1080 units. Only those that touch `kept` are added.
canvas::Drawing scattered_rectangles(const Recipe& recipe, const canvas::Box& kept) {
    constexpr double area_of_each = 100;
    const auto count = uint32_t(1e7 * recipe.scale);
    const auto reach = float(std::sqrt(count * area_of_each) / 2);
    Random random(recipe.seed);
    canvas::Drawing drawing;
    for (uint32_t i = 0; i < count; ++i) {
        const canvas::Point middle = random.pair(-reach, reach);
        const canvas::Point half = random.pair(1, 5);
        const canvas::Rectangle rectangle{middle - half, middle + half, canvas::rgb(random.below(1U << 24U), 220)};
        if (kept.touches({rectangle.from, rectangle.to})) drawing.add(rectangle);
    }
    return drawing;
}

DrawFrame zoomed(const Device& device, const Recipe& recipe, bool alone) {
    const canvas::Camera camera = canvas::Camera::fit({{-960, -540}, {960, 540}}, recipe.size);
    const canvas::Box view{camera.origin, camera.to_world({recipe.size.width, recipe.size.height})};
    const canvas::Box kept = alone ? view : view.widened(canvas::Point(std::numeric_limits<double>::infinity()));
    return
        [camera, surface = std::make_shared<canvas::Canvas>(device),
         drawing = std::make_shared<canvas::Drawing>(scattered_rectangles(recipe, kept))](const TextureView& target) {
            return surface->draw(target, canvas::rgb(0x0D0D1A), [&](canvas::Painter& painter) {
                painter.set_camera(camera);
                painter.draw(*drawing);
            });
        };
}

}  // namespace

bool is_canvas_row(std::string_view name) {
    return std::ranges::count(demo_rows, name) + std::ranges::count(zoomed_rows, name) > 0;
}

Subject load_canvas_row(std::string_view name, const Device& device, const Recipe& recipe) {
    const DrawFrame draw = std::ranges::count(demo_rows, name) > 0
                               ? demo(device, name.substr(name.find('-') + 1), recipe.size)
                               : zoomed(device, recipe, name == zoomed_rows[1]);
    const TextureView target = device.create_texture({.size = recipe.size, .format = demos::Demo::format});
    const auto fence = std::make_shared<Fence>();
    Subject subject{[draw, target, fence] { (*fence = draw(target).fence).wait(); },
                    [device, target] { return device.read(target); }, [fence] { return fence->statistics(); }};
    subject.render();
    return subject;
}

}  // namespace tessera::bench
