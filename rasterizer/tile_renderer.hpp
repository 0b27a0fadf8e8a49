#pragma once

#include <tessera/simd/target.hpp>

#include "rasterizer/tile.hpp"
#include "rasterizer/tile_scratch.hpp"

namespace tessera::inline TESSERA_TARGET {

/// A job that neither resumes nor has shares must be one that finishes.
void render_tile(const raster::TileJob& job, raster::TileScratch& scratch);

}  // namespace tessera::inline TESSERA_TARGET
