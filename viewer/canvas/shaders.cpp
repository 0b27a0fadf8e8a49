#include <tessera/shader.hpp>

#include "canvas/bitmap.hpp"
#include "canvas/instances.hpp"

namespace tessera::canvas {

namespace {

using Target = Uniform<TargetConstants, 0, 0>;

TESSERA_INLINE Vec4 clip_position(const Vec2& pixel, Target target) {
    return Vec4(fma(pixel.x, target->pixel_size.x, -1.0F), fma(pixel.y, -target->pixel_size.y, 1.0F), 0, 1);
}

TESSERA_INLINE Vec4 ink(const Vec4& color, Target target) {
    if (!target->linear) return color;
    const auto decode = [&](const Float& value) { return element_at(target->decoded, UInt(value * 255.0F + 0.5F)); };
    return Vec4(decode(color.x), decode(color.y), decode(color.z), color.w);
}

TESSERA_INLINE Vec4 covered(const Vec4& color, const Float& coverage) { return Vec4(color.rgb(), color.w * coverage); }

struct BoxCorner {
    TESSERA_INLINE BoxCorner(const Vec2& corner, const UVec4& box)
        : start(IVec2(box.xy())), size(IVec2(box.zw() - box.xy())), offset(corner * size) {}
    [[nodiscard]] TESSERA_INLINE Vec4 position(Target target) const { return clip_position(start + offset, target); }

    Vec2 start, size, offset;
};

struct RectangleVaryings {
    Flat<Vec4> color;
};

constexpr auto place_rectangle = [](Vec2 corner, UVec4 box, Vec4 color, Target target) {
    return VertexOutput{BoxCorner(corner, box).position(target), RectangleVaryings{ink(color, target)}};
};
constexpr auto paint_rectangle = [](RectangleVaryings in) { return Vec4(in.color); };

struct CircleVaryings {
    Flat<Vec4> color;
    Linear<Vec2> bend;
    Linear<Float> plane;
};

constexpr auto place_circle = [](Vec2 corner, UVec4 box, Vec4 color, Vec2 slope, Float middle, Float curvature,
                                 Target target) {
    const BoxCorner at(corner, box);
    const Vec2 offset = at.offset - at.size * 0.5F;
    return VertexOutput{at.position(target),
                        CircleVaryings{ink(color, target), offset * curvature, middle + dot(slope, offset)}};
};
constexpr auto paint_circle = [](CircleVaryings in) {
    const Vec2 bend = in.bend;
    return covered(in.color, saturate(in.plane - dot(bend, bend)));
};

struct LineVaryings {
    Flat<Vec4> color;
    Linear<Vec4> margins;  ///< As in LineInstance, in widths of the filter.
};

constexpr auto place_line = [](Vec2 corner, Vec4 color, Vec2 middle, Vec2 half_size, Vec2 direction, Vec4 margins,
                               Target target) {
    const Vec2 offset = (corner * 2.0F - 1.0F) * half_size;
    const Vec2 pixel = middle + direction * offset.x + Vec2(-direction.y, direction.x) * offset.y;
    // With a filter of this width, each row or column across the line gets the same ink, so thin lines do not rope.
    const Float per_filter = 1.0F / max(abs(direction.x), abs(direction.y));
    const Vec4 own = (margins + Vec4(offset.x, -offset.x, offset.y, -offset.y)) * per_filter;
    return VertexOutput{clip_position(pixel, target), LineVaryings{ink(color, target), own}};
};

/// The share of a box filter that lies inside two opposite edges.
TESSERA_INLINE Float between(const Float& margin, const Float& other_margin) {
    return max(min(margin, 0.5F) + min(other_margin, 0.5F), 0.0F);
}

constexpr auto paint_butt_line = [](LineVaryings in) {
    return covered(in.color, between(in.margins.x, in.margins.y) * between(in.margins.z, in.margins.w));
};
constexpr auto paint_round_line = [](LineVaryings in) {
    const Float radius = (in.margins.z + in.margins.w) * 0.5F;
    const Float away = length(Vec2(min(min(in.margins.x, in.margins.y), 0.0F), in.margins.z - radius));
    return covered(in.color, between(radius - away, radius + away));
};

struct GlyphVaryings {
    Flat<Vec4> color;
    Linear<Vec2> texel;
    Flat<Float> pixels_per_step;
    UInt first;
    UInt stride;
};

constexpr auto place_glyph = [](Vec2 corner, UVec4 box, Vec4 color, Vec2 texel, Float texels_per_pixel,
                                Float pixels_per_step, UInt first, UInt stride, Target target) {
    const BoxCorner at(corner, box);
    return VertexOutput{at.position(target), GlyphVaryings{ink(color, target), texel + at.offset * texels_per_pixel,
                                                           pixels_per_step, first, stride}};
};
constexpr auto paint_glyph = [](GlyphVaryings in, Storage<uint32_t, 0, 1> atlas) {
    const Vec2 texel = in.texel;
    const IVec2 whole(texel);
    const Vec2 weight = texel - Vec2(whole);
    const UInt four = atlas[in.first + UInt(whole.y) * in.stride + UInt(whole.x)];
    const auto value = [&](int shift) { return Float(Int((four >> shift) & 0xFF) - field_edge); };
    const Float steps = mix(mix(value(0), value(8), weight.x), mix(value(16), value(24), weight.x), weight.y);
    return covered(in.color, saturate(fma(steps, in.pixels_per_step, 0.5F)));
};

}  // namespace

Shaders shaders_of(Brush brush) {
    switch (brush) {
        case Brush::Rectangle: return {place_rectangle, paint_rectangle};
        case Brush::Circle: return {place_circle, paint_circle};
        case Brush::ButtLine: return {place_line, paint_butt_line};
        case Brush::RoundLine: return {place_line, paint_round_line};
        case Brush::Glyph: break;
    }
    return {place_glyph, paint_glyph};
}

}  // namespace tessera::canvas
