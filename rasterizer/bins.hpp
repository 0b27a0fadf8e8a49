// What one chunk of geometry leaves for the tiles. Chunks share nothing, so they are filled without atomics, and a
// tile that reads them in order sees its primitives in submission order.
#pragma once

#include <cstdint>
#include <span>

#include "rasterizer/grid.hpp"
#include "rasterizer/scratch_array.hpp"

namespace tessera::raster {

/// A vertex is one of these holding snapped x and y, depth and 1 / w, followed by one for each VaryingGroup.
struct alignas(16) VertexRecord {
    uint32_t word[4];
};

/// A triangle's corners; a line's two ends and its provoking vertex; or a point, half its size in subpixels and its
/// provoking vertex. Flat varyings always come from the third.
struct alignas(16) BinnedPrimitive {
    uint32_t vertex[3];  ///< Indices of VertexRecords.
    uint32_t draw;       ///< The draw's index in the pass, with the two bits below.
};
inline constexpr uint32_t back_facing_bit = 1U << 31;
/// The triangle stands for its whole bounding box.
inline constexpr uint32_t rectangle_bit = 1U << 30;
inline constexpr uint32_t index_bits = rectangle_bit - 1;

/// What few draws need to know of a primitive.
struct PrimitiveExtras {
    uint32_t id;
    float depth_bias;  ///< For the lines and points of a polygon mode.
    uint32_t layer;
};

/// The tiles that a primitive's bounding box touches.
struct TileRange {
    uint8_t x0, y0, x1, y1;
};
static_assert(limits::texture_size / tile_size <= 256);

class Bins {
public:
    ScratchArray<VertexRecord> vertices;
    ScratchArray<BinnedPrimitive> primitives;
    ScratchArray<TileRange> ranges;        ///< By primitive.
    ScratchArray<PrimitiveExtras> extras;  ///< By primitive, where its state has_extras.

    void clear();
    /// Sorts the primitives into bins, once they are all there.
    void sort();

    /// The tiles for which primitives_for() may be called.
    [[nodiscard]] const Box& tiles() const { return tiles_; }
    /// In order, the primitives that may touch a tile.
    [[nodiscard]] std::span<const uint32_t> primitives_for(int32_t tile_x, int32_t tile_y) const {
        const size_t bin = bin_index(tile_x >> shift_, tile_y >> shift_);
        return {entries_.data() + starts_[bin], entries_.data() + starts_[bin + 1]};
    }

    [[nodiscard]] size_t bytes() const;
    [[nodiscard]] size_t reserved_bytes() const;

private:
    [[nodiscard]] size_t bin_index(int32_t x, int32_t y) const {
        return size_t(y - bins_.y0) * bins_.width() + (x - bins_.x0);
    }
    size_t choose_bin_size();
    void for_each_entry(auto visit) const;

    Box tiles_;
    Box bins_;
    int shift_ = 0;  ///< A bin is 2^shift_ tiles a side.
    ScratchArray<uint32_t> starts_;
    ScratchArray<uint32_t> entries_;
};

}  // namespace tessera::raster
