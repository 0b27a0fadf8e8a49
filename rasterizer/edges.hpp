// A primitive's edges, in a form that tells how many pixels each cuts from the left or right end of a row of the tile.
//
// An edge is held for 16 primitives. `pick` reads one of its registers, and gives each lane its own primitive's word.
#pragma once

#include <tessera/simd/bytes.hpp>

#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

/// The function a * x + b * y + bias of a position in subpixels, which is not negative on the inside.
///
/// Moving by a pixel adds 256 * a to it, so its sign at every pixel is that of its quotient by 256, rounded down, plus
/// whole steps of a and b. With x counted from the end of the row that the edge cuts, pixel (x, y) is inside if
/// |a| * x + b * y + quotient is not negative, and so the cut is -(b * y + quotient) / |a|, rounded up.
struct EdgeFunction {
    Point from;
    Int a, b;
    /// All ones where it cuts from the right. This is also the bias: by the top-left rule, a sample on such an edge is
    /// outside.
    Int from_right;

    /// `flip` is all ones where the outline runs counter-clockwise.
    TESSERA_INLINE EdgeFunction(const Point& start, const Point& end, const Int& flip)
        : from(start),
          a(((start.y - end.y) ^ flip) - flip),
          b(((end.x - start.x) ^ flip) - flip),
          from_right(a >> 31) {}

    /// The way from the edge to a sample of the pixel from which x and y count.
    [[nodiscard]] TESSERA_INLINE Point way_to(SampleOffset sample) const {
        const Int x = (from_right & ((tile_size - 1) * subpixels)) + (subpixels / 2 + sample.x);
        return Point{x, subpixels / 2 + sample.y} - from;
    }
    /// Modulo 2^24.
    [[nodiscard]] TESSERA_INLINE Int quotient_at(const Point& way) const {
        return (a * way.x + b * way.y + from_right) >> subpixel_bits;
    }
};

/// An edge of a primitive whose width and height add up to at most `reach`, for which floats are exact enough.
///
/// The cut is rounded down from a value that lies at least 1 / (2 |a|) from any whole number. Where the cut is within
/// the tile, the five roundings move that value by less than 270 (|a| + |b|) / (2^24 |a|), which is less.
struct ShortEdge {
    static constexpr int32_t reach = 120 * subpixels;
    static_assert(270 * reach < 1 << 23);

    Register slope, start[limits::samples];

    /// Lanes that are `idle` cut nothing.
    TESSERA_INLINE void set(const EdgeFunction& edge, const Bool& idle, int samples) {
        const Float a(abs(edge.a)), scale = select(idle, 0.0F, -1.0F / a);
        (Float(edge.b) * scale).store(&slope);
        for (int s = 0; s < samples; ++s) {
            ((Float(edge.quotient_at(edge.way_to(sample_offset(samples, s)))) + (0.5F - a)) * scale).store(&start[s]);
        }
    }

    /// Byte j is for row y + j.
    [[nodiscard]] TESSERA_INLINE UInt cuts(const Int& y, int sample, auto pick) const {
        const Float per_row = Float::from_bits(pick(slope));
        const Float first = fma(Float(y), per_row, Float::from_bits(pick(start[sample])));
        return pack_bytes(truncate_in_range(first), truncate_in_range(first + per_row),
                          truncate_in_range(fma(2.0F, per_row, first)), truncate_in_range(fma(3.0F, per_row, first)));
    }
};

/// Any edge. Floats give each cut to within one pixel, and the edge function settles it.
///
/// a and b are below 2^23, and over a tile they add less than 2^30: a quotient beyond that can be clamped to it, and
/// the sum fits 32 bits. The quotient itself needs 39, so it is found modulo 2^32, with floats to tell whether it is
/// beyond.
struct LongEdge {
    Register across, down, start[limits::samples];

    /// Lanes that are `idle` cut nothing.
    TESSERA_INLINE void set(const EdgeFunction& edge, const Bool& idle, int samples) {
        max(abs(edge.a), 1).store(&across);
        select(idle, 0, edge.b).store(&down);
        for (int s = 0; s < samples; ++s) {
            select(idle, 0, clamped_quotient(edge, edge.way_to(sample_offset(samples, s)))).store(&start[s]);
        }
    }

    /// Byte j is for row y + j.
    [[nodiscard]] TESSERA_INLINE UInt cuts(const Int& y, int sample, auto pick) const {
        const Int a(pick(across)), b(pick(down)), first = Int(pick(start[sample])) + b * y;
        const Float scale = -1.0F / Float(a);
        const auto cut = [&](const Int& value) {
            const Int nearest = round_in_range(Float(value) * scale);
            return nearest - ((value + a * nearest) >> 31);
        };
        return pack_bytes(cut(first), cut(first + b), cut(first + b + b), cut(first + b + b + b));
    }

    /// Negative where all of the pixels lie outside. Most tiles in a long, thin primitive's box are such.
    [[nodiscard]] TESSERA_INLINE Int best_within(const PixelBounds& pixels, const Int& from_right, int samples) const {
        Int best = Int::load(&start[0]);
        for (int s = 1; s < samples; ++s) best = max(best, Int::load(&start[s]));
        const Int b = Int::load(&down), x = select(from_right < 0, tile_size - 1 - pixels.first.x, pixels.last.x);
        return best + Int::load(&across) * x + b * select(b < 0, pixels.first.y, pixels.last.y);
    }

private:
    TESSERA_INLINE static Int clamped_quotient(const EdgeFunction& edge, const Point& way) {
        const Point pixels{(way.x + subpixels / 2) >> subpixel_bits, (way.y + subpixels / 2) >> subpixel_bits};
        const Point rest = way - Point{pixels.x << subpixel_bits, pixels.y << subpixel_bits};
        const Int wrapped = edge.a * pixels.x + edge.b * pixels.y + edge.quotient_at(rest);
        const Float rough = fma(Float(edge.a), Float(way.x), Float(edge.b) * Float(way.y));
        return select(abs(rough) < 0x1p38F, wrapped, (Int(rough.raw_bits()) >> 31) ^ (1 << 30));
    }
};

}  // namespace tessera::inline TESSERA_TARGET
