// From shapes in the world to instances in pixels. This is all in doubles, and cuts each shape to the view before
// anything becomes a float.
#pragma once

#include "canvas/atlas.hpp"
#include "canvas/batches.hpp"
#include "canvas/camera.hpp"
#include "canvas/layout.hpp"

namespace tessera::canvas {

class Placer {
public:
    explicit Placer(const Device& device) : batches(device) {}

    // Each adds the shape's instances, and tells whether any of it is in view.
    bool place(const Rectangle& rectangle) {
        return fill(Box::between(camera.to_pixels(rectangle.from), camera.to_pixels(rectangle.to)), rectangle.color);
    }
    bool place(const Circle& circle);
    bool place(const Line& line);
    bool place(const Label& label);

    Camera camera;
    Box view;  ///< The whole pixels that can be drawn to.
    Batches batches;
    Atlas atlas;

private:
    [[nodiscard]] double to_pixels(Length length) const;
    /// The pixels in view whose centres lie in a box, which must not hold a NaN.
    [[nodiscard]] PixelBox pixels_in(const Box& box) const {
        const auto x = [&](double at) { return snap(std::min(view.max.x, std::max(view.min.x, at))); };
        const auto y = [&](double at) { return snap(std::min(view.max.y, std::max(view.min.y, at))); };
        return {x(box.min.x), y(box.min.y), x(box.max.x), y(box.max.y)};
    }
    static uint16_t snap(double at) { return uint16_t(int(2 * at + 1) / 2); }
    static bool has_pixels(PixelBox box) { return box.left < box.right && box.top < box.bottom; }

    // The rest take pixels.
    bool fill(const Box& box, Color color) {
        const Point size = box.size();
        return size.x >= 1 && size.y >= 1 ? fill_snapped(box, color) : fill_thin(box, color);
    }
    bool fill_snapped(const Box& box, Color color) {
        const PixelBox covered = pixels_in(box);
        if (!has_pixels(covered) || color.a == 0) return false;
        batches.add(Brush::Rectangle, RectangleInstance{color, covered});
        return true;
    }
    bool fill_thin(Box box, Color color);
    bool fill_circle(Point center, double radius, Color color);
    bool stroke(Point from, Point to, double radius, Color color, Cap cap);
    bool fill_glyph(Face& face, const Glyph& glyph, Point pen, double em, Color color);
    bool suggest_glyph(const Glyph& glyph, Point pen, double em, Color color);
};

}  // namespace tessera::canvas
