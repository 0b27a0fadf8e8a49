// A chunk's primitives before they are sorted into bins. Each thread has one draft, which stays in its cache.
#pragma once

#include <array>

#include "rasterizer/bins.hpp"

namespace tessera::raster {

/// A box of tiles in one word: a byte each for x0, y0, x1 and y1, from the lowest.
using TileRange = uint32_t;
static_assert(limits::texture_size / tile_size <= 256);

/// What a primitive's vertices amount to.
struct VertexShape {
    uint32_t records = 0;  ///< In each vertex.
    uint32_t corners = 0;  ///< 1 for a point that is its own provoking vertex, and otherwise 3.

    bool operator==(const VertexShape&) const = default;
};

struct BinDraft {
    static constexpr uint32_t triangle_bit = 1U << 31;

    ScratchArray<VertexRecord> vertices;
    const VertexRecord* shared = nullptr;  ///< If given, it stands for `vertices`, and outlives the bins.
    /// They come in whole packets, so some are dropped ones, which `kept` does not name.
    ScratchArray<BinnedPrimitive> primitives;
    ScratchArray<PrimitiveExtras> extras;  ///< By primitive, where its state has_extras.
    ScratchArray<uint32_t> kept;           ///< With triangle_bit.
    ScratchArray<TileRange> ranges;        ///< For each of `kept`, the tiles that its bounding box touches.
    VertexShape shape;                     ///< Of all the primitives, or zeros if they differ.

    // For sorting.
    std::array<ScratchArray<uint32_t>, 4> entries;
    ScratchArray<uint32_t> run_starts;
    ScratchArray<uint32_t> order;       ///< Indices of primitives, bin by bin.
    ScratchArray<uint32_t> bin_starts;  ///< In `order`, and then its end.

    [[nodiscard]] const VertexRecord* records() const { return shared != nullptr ? shared : vertices.data(); }

    void clear() {
        shared = nullptr;
        vertices.set_size(0);
        primitives.set_size(0);
        extras.set_size(0);
        kept.set_size(0);
        ranges.set_size(0);
    }
};

}  // namespace tessera::raster
