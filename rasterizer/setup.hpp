// Works out, for 16 primitives at once, their edges, bounds and planes within one tile.
#pragma once

#include "rasterizer/edges.hpp"
#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

template <class T>
struct alignas(Register) PerLane {
    T value[lane_count];

    TESSERA_INLINE T operator[](size_t lane) const { return value[lane]; }
};

/// Up to 16 consecutive primitives of the tile's list that share a state.
struct Batch {
    // Given.
    uint32_t first = 0;  ///< In the tile's list.
    uint32_t count = 0;
    LaneBits rectangles = 0;  ///< Those that cover exactly their bounds.
    PerLane<uint32_t> cell_draw;
    PerLane<int32_t> point_reach;
    PerLane<float> given_bias;

    // Found by set_up().
    LaneBits present;                           ///< Those that may cover a sample of the tile.
    PerLane<int32_t> left, top, right, bottom;  ///< The first and last pixels.
    /// For each sample, a byte each: the pixels that lie left of the primitive, above it, right of it and below it.
    /// These also do the work of the scissor rectangle, the sample mask and horizontal edges.
    Register margins[limits::samples];
    int edge_count;  ///< Three for triangles, four for the parallelograms of lines, and none if all are rectangles.
    bool has_long_edges;  ///< Which of the two arrays holds them.
    Register from_right;  ///< Byte k is all ones if edge k cuts rows from the right.
    ShortEdge short_edges[4];
    LongEdge long_edges[4];
    PerLane<float> x0, y0, z0, dz_dx, dz_dy, z_low, z_high;
};

/// Also completes the primitives' entries in the tile's lists, if the state shades.
void set_up(const Tile& tile, const RasterState& state, Batch& batch);

}  // namespace tessera::inline TESSERA_TARGET
