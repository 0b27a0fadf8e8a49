// Texels that are named by integer coordinates, as fetches and storage images do.
#pragma once

#include "rasterizer/sampling/lookup.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// A LocateFunction. Lanes that are out of range get the view's first texel.
LaneBits locate_texels(const SampledImage& image, const SampleRequest& request, Register& index);

/// A WriteFunction.
void write_texels(const SampledImage& image, const SampleRequest& request, const Register* color, LaneBits lanes);

}  // namespace tessera::inline TESSERA_TARGET::sampling
