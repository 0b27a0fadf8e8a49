// From shapes in the world to instances in pixels. This is all in doubles, and cuts each shape to the view before
// anything becomes a float.
#pragma once

#include "canvas/atlas.hpp"
#include "canvas/batches.hpp"
#include "canvas/camera.hpp"
#include "canvas/layout.hpp"
#include "canvas/store.hpp"

namespace tessera::canvas {

class Placer {
public:
    explicit Placer(const Device& device) : batches(device) {}

    // Each adds the shape's instances, and tells whether any of it is in view.
    bool place(const Rectangle& rectangle);
    bool place(const Circle& circle);
    bool place(const Line& line);
    bool place(const Label& label);

    // These take at most `longest_stretch` shapes, and return how many are in view.
    size_t place_all(std::span<const Rectangle*> rectangles);
    size_t place_all(auto shapes) {
        return std::ranges::count_if(shapes, [&](const auto* shape) { return place(*shape); });
    }

    Camera camera;
    Box view;  ///< The whole pixels that can be drawn to.
    Batches batches;
    Atlas atlas;

private:
    [[nodiscard]] double to_pixels(Length length) const;

    // These take pixels.
    bool add_if_shown(const RectangleInstance& instance);
    bool fill_circle(Point center, double radius, Color color);
    bool stroke(Point from, Point to, double radius, Color color, Cap cap);
    bool fill_glyph(Face& face, const Glyph& glyph, Point pen, double em, Color color);
    bool suggest_glyph(const Glyph& glyph, Point pen, double em, Color color);
};

}  // namespace tessera::canvas
