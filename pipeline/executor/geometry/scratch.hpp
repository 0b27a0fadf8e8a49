// What a thread keeps while it takes one segment from indices to bins.
#pragma once

#include <array>
#include <cstdint>

#include "pipeline/executor/draw_plan.hpp"
#include "rasterizer/bins.hpp"
#include "rasterizer/primitive.hpp"

namespace tessera::executor {

struct GeometryScratch {
    static constexpr size_t most_corners = size_t{3} * chunk_primitives;
    /// Lists have room to be read and written a whole packet at a time.
    static constexpr size_t padded_corners = most_corners + size_t{2} * lane_count;

    /// Each primitive's corners: first as the draw's vertex indices, then as positions in `vertex_indices`.
    uint32_t corners[padded_corners];
    /// What the vertex shader is run on.
    uint32_t vertex_indices[padded_corners];
    uint32_t instance_indices[padded_corners];
    uint32_t vertex_count = 0;

    /// By the low 16 bits of a vertex index. Only entries that the segment has written are read, so it is never
    /// cleared.
    uint32_t by_index[1 << 16];

    ScratchArray<Register> inputs;
    ScratchArray<Register> outputs;  ///< The vertex shader's, packet by packet, followed by the clipper's vertices.
    ScratchArray<uint32_t> outcodes;
    ScratchArray<raster::VertexRecord> positions;

    ScratchArray<raster::Primitive> primitives;
    ScratchArray<raster::Primitive> rewritten;  ///< A stage writes here, and swaps it with `primitives`.
    /// By origin.
    raster::PrimitiveExtras extras[chunk_primitives];
    raster::Fate fates[chunk_primitives];
    bool was_clipped[chunk_primitives];
};

/// One vertex shader output of one vertex.
inline uint32_t& output_word(const GeometryScratch& scratch, const Program& program, uint32_t vertex, int output) {
    return scratch.outputs[size_t{vertex / lane_count} * program.output_registers + output].lane[vertex % lane_count];
}

}  // namespace tessera::executor
