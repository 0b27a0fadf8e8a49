// Sorts a chunk's draft into bins.
#pragma once

#include <tessera/simd/target.hpp>

#include "rasterizer/bin_draft.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Fills the `order` and `bin_starts` of a draft that has kept some primitive, and returns bins that have only their
/// grid.
raster::Bins sort_into_bins(raster::BinDraft& draft);

}  // namespace tessera::inline TESSERA_TARGET
