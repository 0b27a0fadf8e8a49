// Finds the blocks of the tile that a batch's primitives may cover.
#pragma once

#include "rasterizer/setup.hpp"

namespace tessera::inline TESSERA_TARGET {

/// A block and a primitive of the batch, in one word.
namespace candidate {
inline constexpr uint32_t block_mask = 0xFF;
inline constexpr int lane_shift = 8;
inline constexpr uint32_t lane_mask = 0xF;
/// Every sample of the block lies inside the primitive, except in the lanes that are left out, so no edge is tested.
inline constexpr uint32_t inside_bit = 1U << 12;
inline constexpr int left_out_shift = 16;
}  // namespace candidate

/// Writes the candidates in order of primitive, and returns their end. Making one flat list, which a second loop
/// tests, keeps a primitive's size out of that loop's branches.
uint32_t* find_candidates(const Batch& batch, const RasterState& state, uint32_t* out);

}  // namespace tessera::inline TESSERA_TARGET
