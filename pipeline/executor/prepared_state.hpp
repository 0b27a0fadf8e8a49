// Works one DrawState out into what the geometry stages and the tiles read.
#pragma once

#include <algorithm>

#include "pipeline/executor/draw_plan.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::executor {

/// As much of it as lies within the largest attachment.
raster::Box box_of(const Rect& rect);

/// One that the pass lacks counts as its last.
inline uint32_t subpass_of(const RenderPass& pass, const DrawState& state) {
    return std::min(state.subpass, uint32_t(pass.subpasses.size() - 1));
}

/// Leaves out the colour outputs, the input attachments and the choice of paths, which depend on the whole pass.
void convert_state(const RenderPass& pass, const raster::TilePass& tiles, const DrawState& state,
                   PreparedState& prepared);

}  // namespace tessera::executor
