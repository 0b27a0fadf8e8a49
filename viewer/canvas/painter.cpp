#include "canvas/painter.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "canvas/placement.hpp"
#include "canvas/store.hpp"

namespace tessera::canvas {

Painter::Painter(Placer& placer, Extent size) : placer_(placer), size_(size.width, size.height) {
    set_camera({});
    set_clip({});
}

void Painter::set_camera(const Camera& camera) {
    if (!camera.valid()) {
        throw Error("Painter::set_camera: the origin and scale must be finite, and neither scale zero");
    }
    placer_.camera = camera;
}

void Painter::set_clip(const std::optional<Box>& clip) {
    const auto snap = [&](Point at) { return glm::floor(glm::clamp(at, Point(0), size_) + 0.5); };
    Box view{Point(0), size_};
    if (clip) view = clip->empty() ? Box{Point(0), Point(0)} : Box{snap(clip->min), snap(clip->max)};
    placer_.view = view;
    placer_.batches.set_scissor(
        {int32_t(view.min.x), int32_t(view.min.y), uint32_t(view.size().x), uint32_t(view.size().y)});
}

void Painter::draw(const Rectangle& rectangle) { count(placer_.place(rectangle)); }
void Painter::draw(const Circle& circle) { count(placer_.place(circle)); }
void Painter::draw(const Line& line) { count(placer_.place(line)); }
void Painter::draw(const Text& text) { count(placer_.place(Label(text))); }

void Painter::draw(Drawing& drawing) {
    Store& store = *drawing.store_;
    // Antialiasing reaches up to a pixel and a half beyond a shape.
    const Box reach = placer_.view.widened(Point(store.pixel_reach() + 2));
    const Box in_world = Box::between(placer_.camera.to_world(reach.min), placer_.camera.to_world(reach.max));
    const SpatialIndex::Found found = store.search(in_world);
    store.each_stretch(found.ids, [&](size_t /*first*/, auto shapes) { counts_.visible += placer_.place_all(shapes); });
    counts_.objects += drawing.size();
    counts_.examined += found.nodes_visited + found.ids.size();
}

Counts Painter::counts() const {
    Counts counts = counts_;
    counts.draw_calls = placer_.batches.size();
    return counts;
}

void Painter::count(bool visible) {
    ++counts_.objects;
    ++counts_.examined;
    if (visible) ++counts_.visible;
}

}  // namespace tessera::canvas
