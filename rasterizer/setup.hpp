// Works out, for 16 primitives at once, their bounds, edges and planes within one tile. Each step is left out if no
// primitive gets as far as needing it.
#pragma once

#include "rasterizer/edges.hpp"
#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

inline constexpr int block_shift = std::countr_zero(unsigned{block_size});

template <class T>
struct alignas(Register) PerLane {
    T value[lane_count];

    TESSERA_INLINE T operator[](size_t lane) const { return value[lane]; }
};

/// A triangle, or three corners of a parallelogram whose fourth lies opposite the first.
using Corners = std::array<ScreenVertex, 3>;

/// Up to 16 consecutive primitives of the tile's list that share a state.
struct Batch {
    // Given.
    uint32_t first = 0;  ///< In the tile's list.
    uint32_t count = 0;
    PerLane<uint32_t> draw;  ///< As in BinnedPrimitive.
    PerLane<int32_t> point_reach;
    PerLane<float> given_bias;

    // Found by set_up_bounds().
    LaneBits present;  ///< Those that may cover a sample of the tile.
    Corners corners;   ///< Measured from the tile's corner.
    Float area;        ///< Doubled, and negative if the corners run counter-clockwise.
    Int extent;        ///< The whole primitive's width plus its height.
    PixelBounds pixels;
    /// For each sample, a byte each: the pixels that lie left of the primitive, above it, right of it and below it.
    /// These also do the work of the scissor rectangle, the sample mask and horizontal edges.
    Register margins[limits::samples];
    PerLane<float> x0, y0, z0, dz_dx, dz_dy, z_low, z_high;

    // Found by set_up_edges().
    int edge_count;       ///< Three for triangles, four for the parallelograms of lines, and none for rectangles.
    bool has_long_edges;  ///< Which of the two arrays holds them.
    Register from_right;  ///< Byte k is all ones if edge k cuts rows from the right.
    ShortEdge short_edges[4];
    LongEdge long_edges[4];

    /// The first and last column and row of blocks.
    [[nodiscard]] TESSERA_INLINE Point first_block() const {
        return {pixels.first.x >> block_shift, pixels.first.y >> block_shift};
    }
    [[nodiscard]] TESSERA_INLINE Point last_block() const {
        return {pixels.last.x >> block_shift, pixels.last.y >> block_shift};
    }
    /// How many blocks follow the first, across or down, whichever is more.
    [[nodiscard]] TESSERA_INLINE Int more_blocks() const {
        const Point more = last_block() - first_block();
        return max(more.x, more.y);
    }
};

void set_up_bounds(const Tile& tile, const RasterState& state, Batch& batch);
/// May find that some primitives are not present after all.
void set_up_edges(const RasterState& state, Batch& batch);
/// Completes the primitives' entries in the tile's lists, for shading.
void set_up_planes(const Tile& tile, const RasterState& state, const Batch& batch);

}  // namespace tessera::inline TESSERA_TARGET
