// The depth and stencil tests that happen before shading.
#pragma once

#include <span>

#include "rasterizer/hierarchical_depth.hpp"
#include "rasterizer/setup.hpp"

namespace tessera::inline TESSERA_TARGET {

struct TestJob {
    const Tile& tile;
    const RasterState& state;
    const Batch& batch;
    HierarchicalDepth& hierarchy;
};

/// Takes the samples that fail out of a batch's cells, drops the cells that have none left, and returns the new end.
Cell* test_cells(const TestJob& job, std::span<Cell> cells);

}  // namespace tessera::inline TESSERA_TARGET
