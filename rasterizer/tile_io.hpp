// Moves attachments between memory and a tile's planes.
#pragma once

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Loads or clears every attachment.
void begin_tile(const Tile& tile);
/// Stores and resolves the attachments that ask for it.
void end_tile(const Tile& tile);
/// Has the effect of both on a tile in which nothing is drawn. A clear then goes straight to memory.
void finish_empty_tile(const Tile& tile);

}  // namespace tessera::inline TESSERA_TARGET
