// Packs one draw's cells into packets, and shades them.
#pragma once

#include <span>

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Shades cells of one draw, which may overlap, in their order. If `drawn` is given, it gains for each block the
/// samples that were written.
void shade_in_order(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells, Coverage* drawn = nullptr);

/// Shades what is left of one deferred draw's cells once the hidden samples are gone. It overwrites them.
void shade_visible(const Tile& tile, const TileDraw& draw, std::span<Cell> cells);

}  // namespace tessera::inline TESSERA_TARGET
