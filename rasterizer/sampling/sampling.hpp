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

}  // namespace tessera::inline TESSERA_TARGET
