// Finds the vertices that a segment's indices name, so that each is shaded once.
#include <algorithm>
#include <tessera/simd/movement.hpp>

#include "pipeline/executor/geometry/stages.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The lowest index, and how far above it the highest lies.
struct IndexRange {
    uint32_t first, extent;
};

/// Also pads the last packet with an index that is in the range.
IndexRange range_of(uint32_t* corners, uint32_t count) {
    UInt(corners[0]).store(corners + count);
    Int low = INT32_MAX, high = INT32_MIN;
    for (uint32_t i = 0; i < count; i += lane_count) {
        const Int some = Int::load(corners + i);
        low = min(low, some), high = max(high, some);
    }
    const auto first = uint32_t(reduce_min(low));
    return {first, uint32_t(reduce_max(high)) - first};
}

/// Shades the whole range, which needs no search.
void number_by_range(GeometryScratch& scratch, uint32_t count, IndexRange range) {
    for (uint32_t i = 0; i < count; i += lane_count) {
        (UInt::load(scratch.shaded.corners.data() + i) - range.first).store(scratch.shaded.corners.data() + i);
    }
    for (uint32_t i = 0; i <= range.extent; i += lane_count) {
        (UInt::lane_index() + (range.first + i)).store(scratch.vertex_indices + i);
    }
    scratch.vertex_count = range.extent + 1;
}

/// Gives each corner the first corner that has its index as its owner, and lists the corners that own themselves.
/// Separate passes keep every load from waiting on a store just before it, as it would in a vertex cache. Indices that
/// share their low 16 bits with an earlier one are rare, and their corners own themselves.
size_t find_owners(GeometryScratch& scratch, uint32_t count, IndexRange range, executor::Bytes upcoming) {
    const uint32_t* const corners = scratch.shaded.corners.data();
    uint32_t *const table = scratch.by_index, *const owners = scratch.owners;
    for (size_t i = 0; i < count; i += lane_count) (UInt::load(corners + i) & UINT16_MAX).store(owners + i);
#pragma GCC unroll 8
    for (size_t i = count; i-- > 0;) table[owners[i]] = uint32_t(i);
    for (size_t i = 0; i < count; i += lane_count) {
        // The draw's next segment is likely to follow.
        __builtin_prefetch(upcoming.data() + std::min(i * sizeof(uint32_t), upcoming.size()));
        gather<4>(table, owners + i).store(owners + i);
    }
    for (size_t i = 0; range.extent > UINT16_MAX && i < count; i += lane_count) {
        const Bool same_index = gather<4>(corners, owners + i) == UInt::load(corners + i);
        select(same_index, UInt::load(owners + i), UInt::lane_index() + i).store(owners + i);
    }
    uint32_t* end = scratch.owning_corners;
    for (size_t i = 0; i < count; i += lane_count) {
        const UInt places = UInt::lane_index() + i;
        end = compress(end, places, (UInt::load(owners + i) == places).bits() & first_lanes(count - i));
    }
    return size_t(end - scratch.owning_corners);
}

/// Shades each vertex once, in the order of their first uses.
void number_by_owners(GeometryScratch& scratch, uint32_t count, size_t vertices) {
    uint32_t* const corners = scratch.shaded.corners.data();
    uint32_t* const numbers = scratch.instance_indices;  // It is free until list_invocations().
#pragma GCC unroll 4
    for (size_t v = 0; v < vertices; ++v) {
        const uint32_t corner = scratch.owning_corners[v];
        scratch.vertex_indices[v] = corners[corner];
        numbers[corner] = uint32_t(v);
    }
    for (uint32_t i = 0; i < count; i += lane_count) gather<4>(numbers, scratch.owners + i).store(corners + i);
    scratch.vertex_count = uint32_t(vertices);
}

}  // namespace

void number_vertices(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    const auto count = uint32_t(scratch.shaded.corners.size());
    const IndexRange range = range_of(scratch.shaded.corners.data(), count);
    // A shader with side effects must not run on a vertex that is not needed.
    const bool may_waste = !draw.state->program->vertex_side_effects;
    scratch.vertices_in_order = true;
    if (!draw.command->indexed && range.extent < count) return number_by_range(scratch, count, range);
    // A mesh has at least a vertex for every six corners, so a range this short holds few that are not needed.
    if (may_waste && range.extent < std::min(count, count / 4 + 2 * lane_count)) {
        return number_by_range(scratch, count, range);
    }
    const size_t vertices = find_owners(scratch, count, range, draw.indices_from(segment.end));
    if (may_waste && range.extent < std::min<size_t>(count, vertices + vertices / 16)) {
        return number_by_range(scratch, count, range);
    }
    scratch.vertices_in_order = false;
    number_by_owners(scratch, count, vertices);
}

}  // namespace tessera::inline TESSERA_TARGET
