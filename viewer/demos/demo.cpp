#include "demos/demo.hpp"

#include <fmt/format.h>

#include "demos/scenes.hpp"

namespace tessera::demos {

namespace {

using namespace canvas;

Drawing scene_named(std::string_view name, const Font& font) {
    if (name == names[0]) return sunset();
    if (name == names[1]) return star_chart(font);
    throw Error(fmt::format("there is no demo \"{}\"; the demos are {} and {}", name, names[0], names[1]));
}

void draw_panel(Painter& painter, const Font& font, const Counts& counts, std::optional<double> frames_per_second) {
    std::string labels = "objects\nvisible\ndraw calls";
    std::string values = fmt::format("{}\n{}\n{}", counts.objects, counts.visible, counts.draw_calls);
    if (frames_per_second) {
        labels += "\nframes/s";
        values += fmt::format("\n{:.0f}", *frames_per_second);
    }
    const double em = std::clamp(painter.size().y / 60, 11.0, 36.0);
    const Point start(1.5 * em), size(10 * em, font.measure(labels, em).size.y);
    painter.set_camera({});
    painter.draw(Rectangle{start - 0.7 * em, start + size + 0.7 * em, rgb(0x05070F, 215)});
    painter.draw(Text{font, labels, start, em, rgb(0xA9B4D0)});
    painter.draw(Text{font, values, start + Point(size.x, 0), em, rgb(0xFFFFFF), {1, 0}});
}

}  // namespace

Demo::Demo(const Device& device, std::string_view name)
    : canvas_(device), font_(Font::system("DejaVu Sans")), drawing_(scene_named(name, font_)) {}

Camera Demo::home(Extent size) { return Camera::fit({Point(0), world_size}, size); }

Frame Demo::draw(const TextureView& target, const Camera& camera, std::optional<double> frames_per_second) {
    Counts scene;
    const Frame frame = canvas_.draw(target, rgb(0x0B1022), [&](Painter& painter) {
        painter.set_camera(camera);
        painter.draw(drawing_);
        scene = painter.counts();
        draw_panel(painter, font_, scene, frames_per_second);
    });
    return {frame.fence, scene};
}

}  // namespace tessera::demos
