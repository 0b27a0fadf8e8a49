// Finds the blocks of the tile that a batch's primitives cover, and which samples of them.
#pragma once

#include <span>

#include "rasterizer/setup.hpp"

namespace tessera::inline TESSERA_TARGET {

/// A block, a primitive of the batch and what it covers there, in one word.
namespace candidate {
inline constexpr uint32_t block_mask = 0xFF;
inline constexpr int lane_shift = 8;
inline constexpr uint32_t lane_mask = 0xF;
/// With one sample, the covered lanes. With more, an index into the scratch's `candidate_samples`.
inline constexpr int coverage_shift = 16;
}  // namespace candidate

/// Writes the scratch's `candidates` in order of primitive, and returns their end. Each covers some sample.
uint32_t* find_candidates(const Batch& batch, int samples, TileScratch& scratch);

/// Turns the scratch's candidates up to `end` into cells at `out`, and may write 15 more.
std::span<Cell> make_cells(const Batch& batch, const RasterState& state, const TileScratch& scratch,
                           const uint32_t* end, Cell* out);

}  // namespace tessera::inline TESSERA_TARGET
