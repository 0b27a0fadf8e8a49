// Works out, for 16 primitives at once, their edges, bounds and planes within one tile.
#pragma once

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

template <class T>
struct alignas(Register) PerLane {
    T value[lane_count];

    TESSERA_INLINE T operator[](uint32_t lane) const { return value[lane]; }
};

/// Pixel (x, y) of the tile has sample s on the inside if a * x + b * y + c[s] is not negative.
struct Edges {
    PerLane<int32_t> a, b, c[limits::samples];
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
    LaneBits present;  ///< Those that may cover a sample of the tile.
    Edges edges[4];    ///< Three for a triangle, four for the parallelogram of a line or point.
    PerLane<int32_t> left, top, right, bottom;  ///< The first and last pixels.
    PerLane<float> x0, y0, z0, dz_dx, dz_dy, z_low, z_high;
};

constexpr int edge_count(Shape shape) { return shape == Shape::Triangle ? 3 : 4; }

/// Also completes the primitives' entries in the tile's lists, if the state shades.
void set_up(const Tile& tile, const RasterState& state, Batch& batch);

}  // namespace tessera::inline TESSERA_TARGET
