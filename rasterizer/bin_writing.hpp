// Writes a chunk's draft out, bin by bin.
#pragma once

#include <functional>
#include <tessera/simd/target.hpp>

#include "rasterizer/bin_draft.hpp"

namespace tessera::inline TESSERA_TARGET {

using BinAllocator = std::function<raster::BinRoom(size_t bytes)>;

/// The bins lie in memory from one call of `allocate`, and do not refer to the draft.
raster::Bins write_bins(raster::BinDraft& draft, const BinAllocator& allocate);

}  // namespace tessera::inline TESSERA_TARGET
