// Combines a shader's colour with what an attachment holds, in the attachment's own bits.
#pragma once

#include "rasterizer/raster_state.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

/// The colour that a packet's `outputs` hold for the attachment.
TESSERA_INLINE Vec4 source_color(const raster::ColorOutput& output, const Register* outputs) {
    TESSERA_RETURN_COMPONENTS(Vec4, output.source[i] >= 0
                                        ? Float::load(outputs + output.source[i])
                                        : missing_channel(format_info(output.format).scalar_type(), i));
}

/// Turns `words` into the new texels. It reads them first only if the output blends.
using BlendFunction = void (*)(const raster::ColorOutput& output, const Register* outputs, TexelWords& words);

BlendFunction select_blend(const raster::ColorOutput& output);

}  // namespace tessera::inline TESSERA_TARGET
