// The arithmetic on snapped positions that binning and tile setup must agree on.
#pragma once

#include <tessera/simd/movement.hpp>

#include "rasterizer/bins.hpp"
#include "rasterizer/raster_state.hpp"

namespace tessera::inline TESSERA_TARGET {

using namespace raster;

/// In subpixels.
struct Point {
    Int x, y;
};
TESSERA_INLINE Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y}; }
TESSERA_INLINE Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y}; }
TESSERA_INLINE Point min(const Point& a, const Point& b) { return {min(a.x, b.x), min(a.y, b.y)}; }
TESSERA_INLINE Point max(const Point& a, const Point& b) { return {max(a.x, b.x), max(a.y, b.y)}; }

struct ScreenVertex {
    Point at;
    Float z, inverse_w;
};

/// Reads the VertexRecord at address(lane).
TESSERA_INLINE ScreenVertex load_screen_vertices(auto address) {
    const auto words = load_records(address);
    return {{Int(words[0]), Int(words[1])}, Float::from_bits(words[2]), Float::from_bits(words[3])};
}

/// a * b - c * d within two units of the last place, however much cancels (Kahan).
TESSERA_INLINE Float difference_of_products(const Float& a, const Float& b, const Float& c, const Float& d) {
    const Float rounded = c * d;
    return fma(a, b, -rounded) - fma(c, d, -rounded);
}

/// Twice the area of the triangle with sides u and v, positive if it is clockwise in the picture. The sides are exact
/// as floats, so the sign is exact.
TESSERA_INLINE Float doubled_area(const Point& u, const Point& v) {
    return difference_of_products(Float(u.x), Float(v.y), Float(u.y), Float(v.x));
}

/// Pixels from `first` to `last`, both included.
struct PixelBounds {
    Point first, last;

    [[nodiscard]] TESSERA_INLINE Bool empty() const { return ((last.x - first.x) | (last.y - first.y)) < 0; }
};

/// The pixels in `scissor` that have a sample in the rectangle from `low` up to, but without, `high`.
TESSERA_INLINE PixelBounds pixels_within(const Point& low, const Point& high, int samples, const Box& scissor) {
    const int up = subpixels / 2 - 1 - sample_reach(samples), down = subpixels / 2 + 1 - sample_reach(samples);
    return {
        max(Point{(low.x + up) >> subpixel_bits, (low.y + up) >> subpixel_bits}, Point{scissor.x0, scissor.y0}),
        min(Point{(high.x - down) >> subpixel_bits, (high.y - down) >> subpixel_bits}, Point{scissor.x1, scissor.y1})};
}

/// What to add to the depth of a triangle with these slopes per pixel and this largest depth.
TESSERA_INLINE Float depth_bias(const DepthState& depth, const Float& dz_dx, const Float& dz_dy, const Float& largest) {
    const Float step =
        depth.unorm16 ? Float(1.0F / 65535) : Float::from_bits(largest.raw_bits() & 0x7F800000) * 0x1p-23F;
    const Float bias = fma(max(abs(dz_dx), abs(dz_dy)), depth.bias.slope_scale, step * depth.bias.constant);
    if (depth.bias.clamp == 0) return bias;
    return depth.bias.clamp > 0 ? min(bias, depth.bias.clamp) : max(bias, depth.bias.clamp);
}

}  // namespace tessera::inline TESSERA_TARGET
