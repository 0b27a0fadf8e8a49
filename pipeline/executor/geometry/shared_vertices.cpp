// The two halves of a draw whose vertices are shaded ahead of its chunks: see vertex_sharing.hpp.
#include <algorithm>
#include <tessera/simd/movement.hpp>

#include "pipeline/executor/geometry/screen_stages.hpp"
#include "rasterizer/binning.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// Enough to fill the shader's runs, and few enough to stay in the first cache.
constexpr uint32_t shared_at_once = 256;

bool shade_some(const PreparedDraw& draw, const executor::SharedVertices& shared, uint32_t first, uint32_t count,
                GeometryScratch& scratch) {
    for (uint32_t i = 0; i < count; i += lane_count) {
        (min(UInt::lane_index() + i, count - 1) + first).store(scratch.vertex_indices + i);
        UInt(draw.arguments.first_instance).store(scratch.instance_indices + i);
    }
    scratch.vertex_count = count;
    scratch.vertices_in_order = true;
    shade_vertices(draw, scratch);
    if ((project_vertices(*draw.state, scratch.shaded, scratch, 0).any & outcode::not_plain) != 0) return false;

    const Program& program = *draw.state->program;
    scratch.draft.clear();
    export_vertices(program, scratch.shaded, scratch, scratch.draft.vertices);
    std::copy_n(scratch.positions.data(), count, shared.positions + first);
    // Binning needs the caches for the positions.
    raster::VertexRecord* out = shared.records + size_t{first} * program.fragment.records_per_vertex();
#pragma GCC unroll 4
    for (const raster::VertexRecord& record : scratch.draft.vertices.span()) stream_quad(out++, &record);
    return true;
}

/// Adds base_vertex to the corners, and returns whether they all name shared vertices.
bool find_in_shared(const PreparedDraw& draw, uint32_t* corners, uint32_t count) {
    UInt(corners[0]).store(corners + count);
    UInt largest = 0;
    for (uint32_t i = 0; i < count; i += lane_count) {
        const UInt vertices = UInt::load(corners + i) + draw.arguments.base_vertex;
        vertices.store(corners + i);
        largest = max(largest, vertices);
    }
    return all(largest < draw.shared->count);
}

}  // namespace

bool shade_shared(const PreparedDraw& draw, const executor::SharedVertices& shared, uint32_t first, uint32_t end,
                  GeometryScratch& scratch) {
    scratch.clock.enter(Activity::Vertices);
    while (first < end && shade_some(draw, shared, first, std::min(end - first, shared_at_once), scratch)) {
        first += shared_at_once;
    }
    finish_streaming();
    scratch.clock.enter(Activity::Idle);
    return first >= end;
}

bool bin_shared(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    const PreparedState& state = *draw.state;
    Mesh& mesh = scratch.shaded;
    mesh.corners_each = state.corners;
    uint32_t* const corners = mesh.corners.start_with_room_for(GeometryScratch::padded_corners);
    const uint32_t count = read_list(draw, segment, corners);
    mesh.corners.set_size(count);
    if (!find_in_shared(draw, corners, count)) return false;

    list_primitives(state.primitive.provoking_vertex, mesh, scratch);
    const std::span<const raster::Primitive> primitives = scratch.primitives.span();
    if (state.raster.joins_rectangles && may_hold_rectangles(primitives, draw.shared->positions)) return false;
    scratch.draft.shared = draw.shared->records;
    bin_primitives({state.raster, segment.draw, primitives, draw.shared->positions, nullptr, nullptr}, scratch.draft);
    return true;
}

}  // namespace tessera::inline TESSERA_TARGET
