// Tests candidate blocks sample by sample: against the edges, the scissor rectangle and the early tests.
#pragma once

#include <span>

#include "rasterizer/hierarchical_depth.hpp"
#include "rasterizer/setup.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Negative in the lanes that the scissor rectangle leaves out, for each column and row of blocks.
struct ScissorLanes {
    Box box;
    Int column[blocks_across];
    Int row[blocks_across];

    /// `own` is measured from the tile's corner.
    void set(const Box& own);
};

struct CoverageJob {
    const Tile& tile;
    const RasterState& state;
    const Batch& batch;
    const ScissorLanes& scissor;
    HierarchicalDepth& hierarchy;
};

/// Writes a cell for each candidate with samples left, and returns their end.
Cell* test_candidates(const CoverageJob& job, std::span<const uint32_t> candidates, Cell* out);

}  // namespace tessera::inline TESSERA_TARGET
