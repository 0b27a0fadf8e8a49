#include "canvas/placement.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace tessera::canvas {

namespace {

/// Farther than any view reaches, and near enough that floats still tell parts of a pixel apart.
constexpr double far_away = 1 << 21;

float near(double distance) { return float(std::clamp(distance, -far_away, far_away)); }

bool is_length(double value) { return value > 0 && std::isfinite(value); }
bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Does not overflow, as a sum of squares would.
double magnitude(Point vector) {
    const double larger = std::max(std::abs(vector.x), std::abs(vector.y));
    return larger > 0 ? larger * glm::length(vector / larger) : 0;
}

/// For values that are not negative, this is far quicker than the library's rounding.
int nearest(double value) {
    const double raised = value + 0.5;
    return int(raised);
}

Color faded(Color color, double share) {
    color.a = uint8_t(nearest(share * color.a));
    return color;
}

/// The pixels of the view whose centres lie in the box.
[[gnu::always_inline]] inline PixelBox pixels_in(const Box& box, const Box& view) {
    const auto snap = [](double at, double low, double high) {
        at = at > low ? at : low;
        return uint16_t(nearest(at < high ? at : high));
    };
    return {snap(box.min.x, view.min.x, view.max.x), snap(box.min.y, view.min.y, view.max.y),
            snap(box.max.x, view.min.x, view.max.x), snap(box.max.y, view.min.y, view.max.y)};
}

bool has_pixels(PixelBox box) { return box.left < box.right && box.top < box.bottom; }
bool shows(const RectangleInstance& instance) { return has_pixels(instance.box) && instance.color.a != 0; }

/// A side shorter than a pixel becomes the pixel that its middle is in, and the colour fades to make up for it.
[[gnu::noinline]] RectangleInstance thin_rectangle(Box box, Color color, const Box& view) {
    double opacity = 1;
    const auto widen = [&](double& low, double& high, double view_low, double view_high) {
        const double size = high - low, middle = low + size / 2;
        if (size >= 1) return true;
        if (std::isnan(middle) || middle < view_low || middle >= view_high) return false;
        low = int(middle);
        high = low + 1;
        opacity *= size;
        return true;
    };
    if (!widen(box.min.x, box.max.x, view.min.x, view.max.x) || !widen(box.min.y, box.max.y, view.min.y, view.max.y)) {
        return {};
    }
    return {pixels_in(box, view), faded(color, opacity)};
}

[[gnu::always_inline]] inline RectangleInstance instance_of(const Rectangle& rectangle, const Camera& camera,
                                                            const Box& view) {
    const Box box = Box::between(camera.to_pixels(rectangle.from), camera.to_pixels(rectangle.to));
    if (box.size().x >= 1 && box.size().y >= 1) return {pixels_in(box, view), rectangle.color};
    return thin_rectangle(box, rectangle.color, view);
}

}  // namespace

double Placer::to_pixels(Length length) const {
    return length.value * (length.in_pixels ? 1 : std::min(std::abs(camera.scale.x), std::abs(camera.scale.y)));
}

bool Placer::place(const Rectangle& rectangle) { return add_if_shown(instance_of(rectangle, camera, view)); }

/// Rectangles come by the hundred thousand, so this loop keeps to its own variables, which can stay in registers.
size_t Placer::place_all(std::span<const Rectangle*> rectangles) {
    const Camera own_camera = camera;
    const Box own_view = view;
    std::array<RectangleInstance, longest_stretch> instances;
    size_t count = 0;
    for (const Rectangle* rectangle : rectangles) {
        const RectangleInstance instance = instance_of(*rectangle, own_camera, own_view);
        instances[count] = instance;
        count += shows(instance) ? 1 : 0;
    }
    batches.add(Brush::Rectangle, instances.data(), count);
    return count;
}

bool Placer::place(const Circle& circle) {
    return fill_circle(camera.to_pixels(circle.center), to_pixels(circle.radius), circle.color);
}

bool Placer::place(const Line& line) {
    return stroke(camera.to_pixels(line.from), camera.to_pixels(line.to), to_pixels(line.width) / 2, line.color,
                  line.cap);
}

bool Placer::place(const Label& label) {
    const Point anchor = camera.to_pixels(label.position);
    const double em = to_pixels(label.size);
    const Box reach = view.widened(Point(1));
    const auto in_reach = [&](Point pen, const Box& ink) {
        return reach.touches({pen + ink.min * em, pen + ink.max * em});
    };
    if (!is_length(em) || label.color.a == 0 || !in_reach(anchor, label.layout.ink)) return false;

    // Below this, half a pixel is more than the spread of the coarsest field, and no letter can be read.
    constexpr double smallest_em = 4;
    bool seen = false;
    for (const Glyph& glyph : label.layout.glyphs) {
        const Point pen = anchor + glyph.pen * em;
        if (!in_reach(pen, glyph.ink)) continue;
        seen |= em < smallest_em ? suggest_glyph(glyph, pen, em, label.color)
                                 : fill_glyph(label.font.face(), glyph, pen, em, label.color);
    }
    return seen;
}

bool Placer::add_if_shown(const RectangleInstance& instance) {
    if (!shows(instance)) return false;
    batches.add(Brush::Rectangle, instance);
    return true;
}

bool Placer::fill_circle(Point center, double radius, Color color) {
    if (!is_length(radius) || !is_finite(center)) return false;
    if (radius < 1) {
        color = faded(color, radius * radius);
        radius = 1;
    }
    const PixelBox box = pixels_in(Box{center, center}.widened(Point(radius + 0.5)), view);
    if (!has_pixels(box) || color.a == 0) return false;

    const Point to_center = center - Point(box.left + box.right, box.top + box.bottom) * 0.5;
    const double away = magnitude(to_center);
    if (away - radius > view.size().x + view.size().y) return false;
    const double middle = 0.5 + (radius - away) * (0.5 + 0.5 * away / radius);
    batches.add(Brush::Circle, CircleInstance{box, color, glm::vec2(to_center / radius), near(middle),
                                              float(std::sqrt(0.5 / radius))});
    return true;
}

/// Works in the line's own axes, along it and across it, from the middle of the view.
bool Placer::stroke(Point from, Point to, double radius, Color color, Cap cap) {
    if (!is_length(radius) || !is_finite(to - from)) return false;
    const double overhang = cap == Cap::Round ? radius : 0, length = magnitude(to - from);
    if (length + overhang == 0 || !view.touches(Box::between(from, to).widened(Point(radius + 1)))) return false;

    const Point along = length > 0 ? (to - from) / length : Point(1, 0), across(-along.y, along.x);
    const Point origin = view.center();
    const double start = glm::dot(from - origin, along), end = glm::dot(to - origin, along);
    // The nearer end says more precisely where the line passes.
    const double side = glm::dot((std::abs(start) < std::abs(end) ? from : to) - origin, across);
    Box body{{start, side - radius}, {end, side + radius}};

    if (overhang > far_away / 4) {
        // So large a cap is beyond floats, but then the view shows either one circle or straight sides.
        if (start > 0 || end < 0) return fill_circle(start > 0 ? from : to, radius, color);
        body = body.widened({overhang, 0});
        cap = Cap::Butt;
    } else if (cap == Cap::Round && radius < 0.5) {
        // The shader draws caps no smaller than a pixel.
        color = faded(color, (length + radius * std::numbers::pi / 2) / (length + std::numbers::pi / 4));
    }

    const Point half_view = view.size() * 0.5;
    const Point reach(glm::dot(half_view, glm::abs(along)) + 1, glm::dot(half_view, glm::abs(across)) + 1);
    const Box whole = body.widened(Point(overhang, 0) + 0.5);
    const Box quad{glm::max(whole.min, -reach), glm::min(whole.max, reach)};
    if (quad.empty() || color.a == 0) return false;

    const Point middle = quad.center();
    const Point before = middle - body.min, after = body.max - middle;
    batches.add(cap == Cap::Round ? Brush::RoundLine : Brush::ButtLine,
                LineInstance{color,
                             glm::vec2(origin + along * middle.x + across * middle.y),
                             glm::vec2(quad.size() * 0.5),
                             glm::vec2(along),
                             {near(before.x), near(after.x), near(before.y), near(after.y)}});
    return true;
}

bool Placer::fill_glyph(Face& face, const Glyph& glyph, Point pen, double em, Color color) {
    const Atlas::Entry& field = atlas.find(face, glyph.id, em);
    if (field.size.x == 0) return false;
    const double texel_size = em / field.texels_per_em;
    const Point first_center = pen + (Point(field.corner) + 0.5) * texel_size;
    const Point last_center = first_center + Point(field.size - 1) * texel_size;
    const Box ink = Box{pen + glyph.ink.min * em, pen + glyph.ink.max * em}.widened(Point(0.5 + texel_size / 4));
    const PixelBox box = pixels_in({glm::max(ink.min, first_center), glm::min(ink.max, last_center)}, view);
    if (!has_pixels(box)) return false;

    // Counting from the first texel in view keeps the fractions precise when a texel is many pixels wide.
    const Point texel = (Point(box.left, box.top) - first_center) / texel_size;
    const glm::ivec2 skipped(glm::max(texel, 0.0));
    const double pixels_per_step = texel_size * field_spread / field_edge;
    batches.add(Brush::Glyph,
                GlyphInstance{box, faded(color, field.opacity(1 / texel_size)), glm::vec2(texel - Point(skipped)),
                              float(1 / texel_size), near(pixels_per_step),
                              field.first + uint32_t(skipped.y * field.size.x + skipped.x), uint32_t(field.size.x)});
    return true;
}

/// Spreads as much ink as the glyph has over the pixels of its box.
bool Placer::suggest_glyph(const Glyph& glyph, Point pen, double em, Color color) {
    const Point size = glyph.ink.size() * em, middle = pen + glyph.ink.center() * em;
    const Point whole = glm::floor(size + 1.0), corner = glm::floor(middle - whole * 0.5 + 0.5);
    return add_if_shown({pixels_in({corner, corner + whole}, view),
                         faded(color, glyph.darkness * size.x * size.y / (whole.x * whole.y))});
}

}  // namespace tessera::canvas
