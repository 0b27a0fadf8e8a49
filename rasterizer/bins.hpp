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

/// One tile's share of a chunk: in order, the primitives that may touch it.
struct TileShare {
    const VertexRecord* vertices;
    std::span<const BinnedPrimitive> primitives;
    const PrimitiveExtras* extras;  ///< By primitive, where its state has_extras; null if none has.
};

/// Memory for a chunk's bins.
struct BinRoom {
    std::byte* bytes;   ///< Aligned as a Register.
    bool beyond_cache;  ///< The wave is so large that they will not stay in the cache.
};

/// A view of a chunk's primitives, which lie bin by bin. One that touches several bins is in each of them.
struct Bins {
    Box tiles;                         ///< Those for which share_of() may be called.
    Box cells;                         ///< The same in bins, which lie row by row.
    int shift = 0;                     ///< A bin is 2^shift tiles a side.
    const uint32_t* starts = nullptr;  ///< Each bin's first primitive, and then the end of the last bin.
    std::span<const BinnedPrimitive> primitives;
    const PrimitiveExtras* extras = nullptr;
    const VertexRecord* vertices = nullptr;

    [[nodiscard]] TileShare share_of(int32_t tile_x, int32_t tile_y) const {
        const size_t bin = size_t((tile_y >> shift) - cells.y0) * cells.width() + ((tile_x >> shift) - cells.x0);
        const uint32_t first = starts[bin];
        return {vertices, primitives.subspan(first, starts[bin + 1] - first),
                extras == nullptr ? nullptr : extras + first};
    }
};

}  // namespace tessera::raster
