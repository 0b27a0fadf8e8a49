// What a thread keeps while it takes one segment from indices to bins.
#pragma once

#include <cstdint>

#include "pipeline/executor/chunk_output.hpp"
#include "pipeline/executor/draw_plan.hpp"
#include "pipeline/executor/geometry/mesh.hpp"
#include "pipeline/executor/geometry/numbering_cache.hpp"
#include "pipeline/executor/geometry/tessellator.hpp"
#include "rasterizer/activity_clock.hpp"
#include "rasterizer/bin_draft.hpp"
#include "rasterizer/primitive.hpp"

namespace tessera::executor {

struct GeometryScratch {
    /// Assembly's lists have room to be read and written a whole packet at a time.
    static constexpr size_t padded_corners = size_t{3} * chunk_primitives + size_t{2} * lane_count;

    /// What the vertex shader is run on.
    uint32_t vertex_indices[padded_corners];
    uint32_t instance_indices[padded_corners];
    uint32_t vertex_count = 0;
    bool vertices_in_order = false;
    // For numbering a segment's vertices. Only entries that the segment has written are read.
    uint32_t owners[padded_corners];
    uint32_t owning_corners[padded_corners];
    uint32_t by_index[1 << 16];
    NumberingCache numbered;
    ScratchArray<Register> inputs;  ///< For one shader call at a time.
    Mesh shaded;

    Tessellator tessellator;
    ScratchArray<Register> patches;  ///< The control shader's outputs.
    ScratchArray<uint32_t> domain_u, domain_v, domain_patch;
    Mesh tessellated;
    Mesh emitted;

    // The last of those meshes, on its way to the bins.
    ScratchArray<uint32_t> outcodes;
    ScratchArray<uint32_t> half_sizes;  ///< Of points, by vertex.
    ScratchArray<raster::VertexRecord> positions;
    ScratchArray<raster::Primitive> primitives;
    ScratchArray<raster::Primitive> rewritten;     ///< A step writes here, and swaps it with `primitives`.
    ScratchArray<raster::PrimitiveExtras> extras;  ///< These three are by origin.
    ScratchArray<raster::Fate> fates;
    ScratchArray<bool> was_clipped;
    raster::BinDraft draft;

    raster::ActivityClock clock;
};

}  // namespace tessera::executor
