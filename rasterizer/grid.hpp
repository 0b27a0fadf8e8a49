// The fixed-point screen, and its division into tiles, blocks and quads.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tessera/core/limits.hpp>
#include <tessera/simd/register.hpp>

namespace tessera::raster {

inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

/// Vertices are clipped to this range of pixels in x and y. With room for the widest point on either side, it spans
/// less than 2^15 pixels, so that any two snapped coordinates differ by less than 2^23.
inline constexpr float guard_band_low = -7168;
inline constexpr float guard_band_high = 23552;
static_assert(guard_band_high - guard_band_low + limits::point_size < 0x1p15F);
static_assert(limits::line_width <= limits::point_size && guard_band_high > limits::texture_size + limits::point_size);

/// A tile holds 16x16 blocks, row by row. A block is one packet: 2x2 quads of 2x2 pixels, each row by row.
inline constexpr int tile_shift = 6;
inline constexpr int tile_size = 1 << tile_shift;
inline constexpr int block_size = 4;
inline constexpr int blocks_across = tile_size / block_size;
inline constexpr int tile_blocks = blocks_across * blocks_across;
inline constexpr int tile_pixels = tile_size * tile_size;

/// Where a lane lies in its block. These work on integers and on lanes of them.
template <class T>
constexpr T lane_x(const T& lane) {
    return ((lane >> 1) & 2) | (lane & 1);
}
template <class T>
constexpr T lane_y(const T& lane) {
    return ((lane >> 2) & 2) | ((lane >> 1) & 1);
}

/// A block's samples: bit 16 * sample + lane.
using Coverage = uint64_t;
/// Multiplying LaneBits by this gives all the samples of those lanes.
inline constexpr Coverage every_sample = 0x0001'0001'0001'0001;

constexpr LaneBits lanes_of_sample(Coverage coverage, int sample) {
    return (coverage >> (lane_count * sample)) & all_lanes;
}
constexpr LaneBits lanes_with_any_sample(Coverage coverage) {
    coverage |= coverage >> 32;
    return (coverage | (coverage >> 16)) & all_lanes;
}

/// From the pixel's centre, in subpixels.
struct SampleOffset {
    int x = 0;
    int y = 0;
};
constexpr SampleOffset sample_offset(int samples, int sample) {
    constexpr std::array<SampleOffset, 4> standard{{{-32, -96}, {96, -32}, {-96, 32}, {32, 96}}};
    return samples == 1 ? SampleOffset{} : standard[sample];
}
/// How far the outermost sample lies from the centre, along either axis.
constexpr int sample_reach(int samples) { return samples == 1 ? 0 : 96; }

/// Pixels or tiles from (x0, y0) to (x1, y1), both included.
struct Box {
    int32_t x0 = 0;
    int32_t y0 = 0;
    int32_t x1 = -1;
    int32_t y1 = -1;

    bool operator==(const Box&) const = default;
    [[nodiscard]] bool empty() const { return x1 < x0 || y1 < y0; }
    [[nodiscard]] int32_t width() const { return x1 - x0 + 1; }
    [[nodiscard]] int32_t height() const { return y1 - y0 + 1; }
    [[nodiscard]] size_t area() const { return empty() ? 0 : size_t(width()) * size_t(height()); }
    [[nodiscard]] bool contains(int32_t x, int32_t y) const { return x >= x0 && x <= x1 && y >= y0 && y <= y1; }
    [[nodiscard]] Box moved(int32_t dx, int32_t dy) const { return {x0 + dx, y0 + dy, x1 + dx, y1 + dy}; }
    /// The cells of 2^shift units a side that it touches.
    [[nodiscard]] Box coarser(int shift) const { return {x0 >> shift, y0 >> shift, x1 >> shift, y1 >> shift}; }
};

inline Box intersection(const Box& a, const Box& b) {
    return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}
inline Box hull(const Box& a, const Box& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

inline constexpr Box whole_tile{0, 0, tile_size - 1, tile_size - 1};

}  // namespace tessera::raster
