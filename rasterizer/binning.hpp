// Drops primitives that face away or can hit no sample, 16 at a time, and adds the rest to a chunk's draft.
#pragma once

#include <span>
#include <tessera/simd/target.hpp>

#include "rasterizer/bin_draft.hpp"
#include "rasterizer/primitive.hpp"
#include "rasterizer/raster_state.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Some primitives of one draw, whose vertices will be added to the draft next if any primitive is kept.
struct BinningInput {
    const raster::RasterState& state;
    uint32_t draw;
    std::span<const raster::Primitive> primitives;
    const raster::VertexRecord* positions;  ///< By vertex.
    const raster::PrimitiveExtras* extras;  ///< By origin, if the state has_extras.
    raster::Fate* fates;                    ///< By origin; raised if given.
};

/// Returns whether it kept any.
bool bin_primitives(const BinningInput& input, raster::BinDraft& draft);

}  // namespace tessera::inline TESSERA_TARGET
