// The farthest depth in each block of a tile, to drop hidden primitives and blocks 16 at a time without reading their
// depths.
#pragma once

#include "rasterizer/setup.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Ordered depth tests only ever bring depths nearer, so a stale bound is still a bound. It is brought up to date when
/// enough blocks have been tested in vain, and a tile without overdraw never pays for it.
class HierarchicalDepth {
public:
    /// Call before each state's primitives.
    void begin(const DepthState& depth);
    /// Tells how many blocks failed the depth test at every pixel, and which rows of blocks were written.
    void note(uint32_t hidden_blocks, uint32_t written_rows) {
        wasted_ += hidden_blocks;
        stale_rows_ |= written_rows;
    }
    /// For an ordered test: takes the primitives that cannot pass it out of the batch's `present`.
    void drop_primitives(const Tile& tile, const DepthState& depth, Batch& batch);
    /// Then the same for their candidates. It returns the new end.
    uint32_t* drop_candidates(const DepthState& depth, const Batch& batch, uint32_t* candidates, uint32_t* end) const;

    static constexpr uint32_t all_rows = (1U << blocks_across) - 1;

private:
    static constexpr int levels = 5;

    void refresh(const Tile& tile);
    void refresh_row(const Tile& tile, int row);
    [[nodiscard]] Int nearest(const DepthState& depth, const Batch& batch) const;

    bool built_ = false;
    int32_t flip_ = 0;  ///< All ones if greater is nearer. Depth bits XOR this grow with distance.
    uint32_t wasted_ = 0;
    uint32_t stale_rows_ = all_rows;
    /// By level and block: within the square of 2^level blocks a side that starts there, if it lies in the tile.
    alignas(Register) int32_t farthest_[levels][tile_blocks];
};

}  // namespace tessera::inline TESSERA_TARGET
