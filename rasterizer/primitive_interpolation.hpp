// Interpolation for blocks that lie in a few large triangles. All that comes from a triangle's vertices is loaded once,
// and stays in registers while its blocks go by. The bits are those of the general path.
#pragma once

#include "rasterizer/shading_run.hpp"

namespace tessera::inline TESSERA_TARGET {

/// The groups are sorted by sampling.
TESSERA_INLINE bool can_interpolate_by_primitive(const RasterState& state) {
    const std::vector<VaryingGroup>& groups = state.program->varyings;
    return state.shape == Shape::Triangle && !groups.empty() &&
           (state.samples == 1 || groups.back().sampling == Sampling::Center);
}

void interpolate_by_primitive(const ShadingRun<BlockPacket>& run);

}  // namespace tessera::inline TESSERA_TARGET
