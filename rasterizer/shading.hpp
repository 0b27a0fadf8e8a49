// Packs one draw's cells into packets, and shades them.
#pragma once

#include <span>

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Shades cells of one draw, which may overlap, in their order. If `drawn` is given, it gains for each block the
/// samples that were written.
void shade_in_order(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells, Coverage* drawn = nullptr);

/// Shades cells of one opaque, deferred draw, no two of which share a sample. It overwrites them.
void shade_disjoint(const Tile& tile, const TileDraw& draw, std::span<Cell> cells);

}  // namespace tessera::inline TESSERA_TARGET
