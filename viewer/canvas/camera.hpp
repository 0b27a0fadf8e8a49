#pragma once

#include <tessera/resources.hpp>

#include "canvas/box.hpp"

namespace tessera::canvas {

/// Maps the world to a picture's pixels, in doubles. By default the two are the same: y runs down from the top left.
struct Camera {
    Point origin{0};  ///< What lies at the picture's top left corner.
    Point scale{1};   ///< Pixels to a unit of the world. A negative y makes the world's y run up.

    /// Shows all of `box` in the middle of the picture, as large as fits, with one scale for both axes.
    static Camera fit(const Box& box, Extent picture);
    /// For a plot: `data` fills the `frame`, given in pixels, with y up and a scale for each axis.
    static Camera plot(const Box& data, const Box& frame);

    [[nodiscard]] Point to_pixels(Point world) const { return (world - origin) * scale; }
    [[nodiscard]] Point to_world(Point pixel) const { return origin + pixel / scale; }
    /// Whether it is finite, and neither scale is zero.
    [[nodiscard]] bool valid() const;

    // A move that would leave the camera invalid does nothing.

    /// Drags the picture by so many pixels.
    void pan(Point pixels);
    /// Magnifies by `factor`, keeping in place what lies at `pixel`.
    void zoom(double factor, Point pixel);

    bool operator==(const Camera&) const = default;
};

}  // namespace tessera::canvas
