// Combines a shader's colour with what an attachment holds, in the attachment's own bits.
#pragma once

#include "rasterizer/raster_state.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Turns `words` into the new texels. It reads them first only if the output blends.
using BlendFunction = void (*)(const raster::ColorOutput& output, const Register* outputs, TexelWords& words);

BlendFunction select_blend(const raster::ColorOutput& output);

}  // namespace tessera::inline TESSERA_TARGET
