#include "canvas/camera.hpp"

#include <cmath>

namespace tessera::canvas {

namespace {

Camera looking_at(Point world, Point pixel, Point scale) { return {world - pixel / scale, scale}; }

/// What has no extent, such as a single point or a constant series, fits at any scale and is shown at 1.
double usable_scale(double scale) { return std::isnormal(scale) ? scale : 1; }

}  // namespace

Camera Camera::fit(const Box& box, Extent picture) {
    if (box.empty()) return {};
    const Point size(picture.width, picture.height), scales = size / box.size();
    return looking_at(box.center(), size * 0.5, Point(usable_scale(std::min(scales.x, scales.y))));
}

Camera Camera::plot(const Box& data, const Box& frame) {
    const Point scales = frame.size() / data.size();
    return looking_at(data.empty() ? Point(0) : data.center(), frame.center(),
                      {usable_scale(scales.x), -usable_scale(scales.y)});
}

bool Camera::valid() const {
    return std::isfinite(origin.x) && std::isfinite(origin.y) && std::isnormal(scale.x) && std::isnormal(scale.y);
}

void Camera::pan(Point pixels) {
    const Camera moved{to_world(-pixels), scale};
    if (moved.valid()) *this = moved;
}

void Camera::zoom(double factor, Point pixel) {
    const Camera moved = looking_at(to_world(pixel), pixel, scale * factor);
    if (moved.valid()) *this = moved;
}

}  // namespace tessera::canvas
