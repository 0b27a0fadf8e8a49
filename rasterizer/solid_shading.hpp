#pragma once

#include <span>

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Shades cells of one deferred draw, in order, for as long as each primitive has one colour. Returns how many it
/// shaded.
size_t shade_solid(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells);

/// How many cells come before the next large primitive that is likely to have one colour. It is at least one.
size_t cells_before_solid(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells);

}  // namespace tessera::inline TESSERA_TARGET
