// Takes a chunk's segments through the geometry stages, skipping those that they do not need.
#include "pipeline/executor/geometry/stages.hpp"
#include "rasterizer/binning.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using raster::Fate;

void count_fates(const GeometryScratch& scratch, uint32_t primitives, DrawCounters& counters) {
    std::array<uint64_t, size_t(Fate::Binned) + 1> counts{};
    for (uint32_t p = 0; p < primitives; ++p) ++counts[size_t(scratch.fates[p])];
    raster::add_shared(counters.primitives, primitives);
    raster::add_shared(counters.not_finite, counts[size_t(Fate::NotFinite)]);
    raster::add_shared(counters.outside, counts[size_t(Fate::Outside)]);
    raster::add_shared(counters.degenerate, counts[size_t(Fate::Degenerate)]);
    raster::add_shared(counters.culled, counts[size_t(Fate::Culled)]);
    raster::add_shared(counters.missed, counts[size_t(Fate::Missed)]);
    raster::add_shared(counters.clipped, std::count(scratch.was_clipped, scratch.was_clipped + primitives, true));
}

/// Takes shaded vertices and assembled primitives into the bins. A segment of which nothing is left leaves no vertices.
void bin_segment(const PreparedDraw& draw, uint32_t draw_index, GeometryScratch& scratch, raster::Bins& bins) {
    const PreparedState& state = *draw.state;
    const bool counted = draw.command->counters != nullptr;
    const OutcodeSummary outcodes = project_vertices(state, scratch, 0);
    if (outcodes.all != 0 && !counted) return;

    if (state.raster.from_polygon_mode) apply_polygon_mode(state, scratch);
    if (counted || (outcodes.any & (outcode::needs_clipper | ~0U << outcode::cull_distance_shift)) != 0) {
        const uint32_t shaded = packets_for(scratch.vertex_count) * lane_count;
        clip_primitives(state, scratch);
        if (scratch.vertex_count > shaded) project_vertices(state, scratch, shaded);
    }
    if (state.raster.shape == raster::Shape::Point) size_points(state, scratch);

    const size_t binned_before = bins.primitives.size();
    bin_primitives({.state = state.raster,
                    .draw = draw_index,
                    .primitives = scratch.primitives.span(),
                    .positions = scratch.positions.data(),
                    .extras = scratch.extras,
                    .fates = counted ? scratch.fates : nullptr},
                   bins);
    if (bins.primitives.size() > binned_before) export_vertices(*state.program, scratch, bins.vertices);
}

void process_segment(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch, raster::Bins& bins) {
    const uint32_t each = assemble(draw, segment, scratch), primitives = each * segment.instances;
    if (primitives == 0) return;
    shade_vertices(draw, scratch);
    if (draw.state->program->position < 0) return;

    if (draw.state->raster.has_extras) {
        for (uint32_t p = 0; p < primitives; ++p) scratch.extras[p] = {segment.first_primitive + p % each, 0};
    }
    std::fill_n(scratch.fates, primitives, Fate::NotFinite);
    std::fill_n(scratch.was_clipped, primitives, false);
    bin_segment(draw, segment.draw, scratch, bins);
    if (draw.command->counters != nullptr) count_fates(scratch, primitives, *draw.command->counters);
}

}  // namespace

void process_chunk(std::span<const PreparedDraw> draws, std::span<const Segment> segments, GeometryScratch& scratch,
                   raster::Bins& bins) {
    bins.clear();
    for (const Segment& segment : segments) process_segment(draws[segment.draw], segment, scratch, bins);
    bins.sort();
}

}  // namespace tessera::inline TESSERA_TARGET
