// Takes a mesh into the bins, skipping the steps that it does not need.
#include <tessera/simd/movement.hpp>

#include "pipeline/executor/geometry/screen_stages.hpp"
#include "rasterizer/binning.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using raster::Fate;

/// Four primitives at a time, each of which takes its corners A, B and C.
template <int Corners, int A, int B, int C>
void list_corners(const uint32_t* corners, size_t count, raster::Primitive* primitives) {
    const Bool is_origin = (UInt::lane_index() & 3) == 3;
    UInt origins = UInt::lane_index() >> 2;
    for (size_t p = 0; p < count; p += 4, origins += 4) {
        const UInt own = load_quads([&](int q) { return corners + (p + q) * Corners; });
        select(is_origin, origins, shuffle_quads<A, B, C, 3>(own)).store(primitives + p);
    }
}

void list_extras(const Program& program, const Mesh& mesh, GeometryScratch& scratch) {
    raster::PrimitiveExtras* const extras = scratch.extras.resize(mesh.primitive_count());
    for (const raster::Primitive& primitive : scratch.primitives.span()) {
        const auto provoking = [&](int output, uint32_t otherwise) {
            return output < 0 ? otherwise : mesh.word(primitive.vertex[2], output);
        };
        const uint32_t assembled_id = program.reads_primitive_ids() ? mesh.ids[primitive.origin] : 0;
        extras[primitive.origin] = {
            .id = provoking(program.primitive_id, assembled_id), .depth_bias = 0, .layer = provoking(program.layer, 0)};
    }
}

std::vector<uint32_t> list_rectangles(const GeometryScratch& scratch) {
    std::vector<uint32_t> origins;
    for (const raster::Primitive& primitive : scratch.primitives.span()) {
        if ((primitive.origin & raster::rectangle_bit) != 0) origins.push_back(primitive.origin & raster::index_bits);
    }
    return origins;
}

void count_fates(const GeometryScratch& scratch, DrawCounters& counters) {
    std::array<uint64_t, size_t(Fate::Binned) + 1> counts{};
    for (const Fate fate : scratch.fates.span()) ++counts[size_t(fate)];
    raster::add_shared(counters.not_finite, counts[size_t(Fate::NotFinite)]);
    raster::add_shared(counters.outside, counts[size_t(Fate::Outside)]);
    raster::add_shared(counters.degenerate, counts[size_t(Fate::Degenerate)]);
    raster::add_shared(counters.culled, counts[size_t(Fate::Culled)]);
    raster::add_shared(counters.missed, counts[size_t(Fate::Missed)]);
    raster::add_shared(counters.clipped, std::ranges::count(scratch.was_clipped.span(), true));
}

}  // namespace

// Primitives have their provoking vertex third, which turning a triangle gives without changing its winding.
void list_primitives(ProvokingVertex provoking_vertex, Mesh& mesh, GeometryScratch& scratch) {
    const bool first_provokes = provoking_vertex == ProvokingVertex::First;
    auto* list = list_corners<1, 0, 0, 0>;
    if (mesh.corners_each == 2) list = first_provokes ? list_corners<2, 0, 1, 0> : list_corners<2, 0, 1, 1>;
    if (mesh.corners_each == 3) list = first_provokes ? list_corners<3, 1, 2, 0> : list_corners<3, 0, 1, 2>;
    const size_t count = mesh.primitive_count();
    mesh.corners.room_for(lane_count);
    list(mesh.corners.data(), count, scratch.primitives.start_with_room_for(count + 4));
    scratch.primitives.set_size(count);
}

void bin_mesh(const PreparedDraw& draw, uint32_t draw_index, Mesh& mesh, GeometryScratch& scratch) {
    const PreparedState& state = *draw.state;
    DrawCounters* const counters = draw.command->counters;
    const OutcodeSummary outcodes = project_vertices(state, mesh, scratch, 0);
    if (outcodes.all != 0 && counters == nullptr) return;

    list_primitives(state.primitive.provoking_vertex, mesh, scratch);
    if (state.raster.has_extras) list_extras(*state.program, mesh, scratch);
    const bool clipping = counters != nullptr || (outcodes.any & outcode::not_plain) != 0;
    if (const size_t count = scratch.primitives.size(); clipping || state.raster.from_polygon_mode) {
        std::fill_n(scratch.fates.resize(count), count, Fate::NotFinite);
        std::fill_n(scratch.was_clipped.resize(count), count, false);
    }
    if (state.raster.from_polygon_mode) apply_polygon_mode(state, mesh, scratch);
    if (state.raster.joins_rectangles) join_rectangles(*state.program, mesh, outcodes, scratch);
    const std::vector<uint32_t> rectangles = counters != nullptr ? list_rectangles(scratch) : std::vector<uint32_t>();
    if (clipping) {
        const uint32_t shaded = packets_for(mesh.vertex_count) * lane_count;
        clip_primitives(state, mesh, scratch);
        if (mesh.vertex_count > shaded) project_vertices(state, mesh, scratch, shaded);
    }
    if (state.raster.shape == raster::Shape::Point) size_points(state, mesh, scratch);

    const bool any_kept = bin_primitives({.state = state.raster,
                                          .draw = draw_index,
                                          .primitives = scratch.primitives.span(),
                                          .positions = scratch.positions.data(),
                                          .extras = scratch.extras.data(),
                                          .fates = counters != nullptr ? scratch.fates.data() : nullptr},
                                         scratch.draft);
    if (any_kept) export_vertices(*state.program, mesh, scratch, scratch.draft.vertices);
    for (const uint32_t first : rectangles) scratch.fates[first + 1] = scratch.fates[first];
    if (counters != nullptr) count_fates(scratch, *counters);
}

}  // namespace tessera::inline TESSERA_TARGET
