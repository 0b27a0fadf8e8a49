// What the sampling kernels offer to the layers above.
#pragma once

#include <span>
#include <tessera/core/sampling.hpp>
#include <tessera/simd/target.hpp>

#include "rasterizer/surface.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Sets the facts and the functions, once the other members are set. They touch no byte outside the view's texels.
void prepare_sampling(SampledImage& image);

/// Fills some rows of `to` with the area average, in linear light, of the next larger level. `from` is one surface,
/// or for a 3D texture the slices that `to` overlaps, each with its share of the result in `weights`.
void downsample(std::span<const Surface> from, std::span<const float> weights, const Surface& to, uint32_t first_row,
                uint32_t rows);

/// Fills the row `to` with the texels of the row `from` that `columns` lists, or without a list with its first ones.
/// Texels of one format keep their bits. The list is padded to whole packets with columns that exist.
void pick_row(const Surface& from, const Register* columns, const Surface& to, Aspect aspect);

/// Fills the row `to` with linear lookups at (u, v, w), for each u in `columns`.
void filter_row(const SampledImage& from, const Register* columns, float v, float w, const Surface& to);

}  // namespace tessera::inline TESSERA_TARGET
