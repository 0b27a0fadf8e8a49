// What every step of drawing one tile works with.
#pragma once

#include <tessera/simd/movement.hpp>

#include "rasterizer/tile.hpp"
#include "rasterizer/tile_scratch.hpp"

namespace tessera::inline TESSERA_TARGET {

using namespace raster;

struct Tile {
    const TilePass& pass;
    TileScratch& scratch;
    Plane* planes;
    int32_t x;  ///< Of its first pixel.
    int32_t y;
    uint32_t layer;

    [[nodiscard]] Plane& depth(int sample) const { return planes[pass.depth_plane + sample]; }
    [[nodiscard]] Plane& stencil(int sample) const { return planes[pass.stencil_plane + sample]; }
    void enter(Activity activity) const { scratch.clock.enter(activity); }
    /// The part of a box of pixels that lies in the tile, measured from the tile's corner.
    [[nodiscard]] Box own_part(const Box& box) const { return intersection(box.moved(-x, -y), whole_tile); }
};

/// The coordinates in the tile of each lane's pixel, for each column or row of blocks.
template <class T>
struct BlockCoordinates {
    alignas(Register) T x[blocks_across][lane_count]{};
    alignas(Register) T y[blocks_across][lane_count]{};

    constexpr BlockCoordinates() {
        for (int block = 0; block < blocks_across; ++block) {
            for (int lane = 0; lane < lane_count; ++lane) {
                x[block][lane] = T(block * block_size + lane_x(lane));
                y[block][lane] = T(block * block_size + lane_y(lane));
            }
        }
    }
};
inline constexpr BlockCoordinates<float> float_coordinates;

/// A block's two halves have the same x. Saying so spares a narrow target half of the work on it.
TESSERA_INLINE UInt load_columns(const auto& coordinates, uint32_t column) {
    const auto* const half = reinterpret_cast<const uint32_t*>(coordinates.x[column]);
    return load_halves(half, half);
}

/// The lanes in which a cell has a sample. Reading them from memory spares moving them out of a scalar register.
TESSERA_INLINE Bool covered_in(const Cell& cell, int sample) {
    const UInt word = reinterpret_cast<const uint32_t*>(&cell.coverage)[sample / 2];
    const UInt bit = UInt(1U << (sample % 2 * lane_count)) << UInt::lane_index();
    return (word & bit) == bit;
}

}  // namespace tessera::inline TESSERA_TARGET
