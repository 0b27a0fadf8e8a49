// From a segment's indices to its primitives and the vertices to shade.
#include <algorithm>
#include <tessera/simd/movement.hpp>

#include "pipeline/executor/geometry/stages.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using executor::is_list;
using executor::vertices_per_primitive;

template <class Index>
void widen(const std::byte* from, uint32_t count, uint32_t* to) {
    for (uint32_t done = 0; done + lane_count <= count; done += lane_count) {
        Index some[lane_count];
        std::memcpy(some, from + done * sizeof(Index), sizeof some);
        for (int lane = 0; lane < lane_count; ++lane) to[done + lane] = some[lane];
    }
    for (uint32_t i = count / lane_count * lane_count; i < count; ++i) {
        Index one = 0;
        std::memcpy(&one, from + i * sizeof one, sizeof one);
        to[i] = one;
    }
}

/// Each of these returns the number of corners that it wrote.
uint32_t read_list(const PreparedDraw& draw, const Segment& segment, uint32_t* corners) {
    const uint32_t count = segment.end - segment.begin;
    const uint64_t first = uint64_t{draw.arguments.first_index} + segment.begin;
    if (!draw.command->indexed) {
        for (uint32_t i = 0; i < count; i += lane_count) (UInt::lane_index() + (first + i)).store(corners + i);
        return count;
    }
    const executor::Bytes bytes = draw.command->indices;
    const bool narrow = draw.command->index_format == IndexFormat::Uint16;
    const size_t size = narrow ? 2 : 4, available = narrow ? bytes.size() / 2 : bytes.size() / 4;
    const auto readable = uint32_t(std::min<uint64_t>(count, available - std::min<uint64_t>(first, available)));
    if (readable > 0) (narrow ? widen<uint16_t> : widen<uint32_t>)(&bytes[first * size], readable, corners);
    std::fill(corners + readable, corners + count, 0);
    return count;
}

/// Writes strips and fans as lists that keep their winding, and whose first and last vertex provoke as Vulkan says.
uint32_t read_strips(const PreparedDraw& draw, const Segment& segment, uint32_t* corners) {
    const Topology topology = draw.state->primitive.topology;
    const bool first_provokes = draw.state->primitive.provoking_vertex == ProvokingVertex::First,
               restarts = draw.restarts();
    uint32_t* out = corners;
    const auto write = [&](auto... positions) { ((*out++ = draw.index_at(positions)), ...); };
    for (uint32_t last = segment.begin, start = segment.strip_start; last < segment.end; ++last) {
        if (restarts && draw.index_at(last) == draw.restart_index()) start = last + 1;
        if (last + 1 - start < vertices_per_primitive(topology)) continue;
        const uint32_t odd = (last - start) % 2;
        if (topology == Topology::LineStrip) {
            write(last - 1, last);
        } else if (topology == Topology::TriangleFan) {
            first_provokes ? write(last - 1, last, start) : write(start, last - 1, last);
        } else {
            first_provokes ? write(last - 2, last - 1 + odd, last - odd) : write(last - 2 + odd, last - 1 - odd, last);
        }
    }
    return uint32_t(out - corners);
}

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
    for (uint32_t i = 0; i < count; i += lane_count)
        (UInt::load(scratch.corners + i) - range.first).store(scratch.corners + i);
    for (uint32_t i = 0; i <= range.extent; i += lane_count)
        (UInt::lane_index() + (range.first + i)).store(scratch.vertex_indices + i);
    scratch.vertex_count = range.extent + 1;
}

TESSERA_INLINE UInt look_up(const GeometryScratch& scratch, const UInt& indices) {
    return gather<4>(scratch.by_index, spill(indices & 0xFFFF).lane);
}

/// Shades each vertex once. Separate passes keep every load from waiting on a store just before it, as it would in a
/// vertex cache. Indices that share their low 16 bits with an earlier one are rare, and get a vertex each time.
[[gnu::flatten]] void number_by_table(GeometryScratch& scratch, uint32_t count, IndexRange range) {
    uint32_t* const corners = scratch.corners;
#pragma GCC unroll 8
    for (uint32_t i = count; i-- > 0;) scratch.by_index[uint16_t(corners[i])] = i;
    uint32_t* end = scratch.vertex_indices;
    for (uint32_t i = 0; i < count; i += lane_count) {
        const UInt indices = UInt::load(corners + i);
        end = compress(end, indices, (look_up(scratch, indices) == UInt::lane_index() + i).bits());
    }
    auto vertices = uint32_t(end - scratch.vertex_indices);
#pragma GCC unroll 4
    for (uint32_t v = 0; v < vertices; ++v) scratch.by_index[uint16_t(scratch.vertex_indices[v])] = v;
    for (uint32_t i = 0; i < count; i += lane_count) {
        const Register indices = spill(UInt::load(corners + i));
        look_up(scratch, UInt::load(&indices)).store(corners + i);
        if (range.extent <= 0xFFFF) continue;
        const Bool mistaken = gather<4>(scratch.vertex_indices, corners + i) != UInt::load(&indices);
        for_each_lane(mistaken.bits() & first_lanes(count - i), [&](int lane) {
            corners[i + lane] = vertices;
            scratch.vertex_indices[vertices++] = indices.lane[lane];
        });
    }
    scratch.vertex_count = vertices;
}

/// Vertices of all the instances share packets. The last packet is padded with the last vertex.
void list_invocations(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    const uint32_t each = scratch.vertex_count, total = each * segment.instances;
    uint32_t* const vertices = scratch.vertex_indices;
    for (uint32_t i = 0; i < each; i += lane_count)
        (UInt::load(vertices + i) + draw.arguments.base_vertex).store(vertices + i);
    for (uint32_t i = each; i < total; ++i) vertices[i] = vertices[i - each];
    uint32_t instance = draw.arguments.first_instance + segment.first_instance;
    for (uint32_t start = 0; start < total; start += each, ++instance) {
        for (uint32_t i = 0; i < each; i += lane_count) UInt(instance).store(scratch.instance_indices + start + i);
    }
    UInt(vertices[total - 1]).store(vertices + total);
    UInt(instance - 1).store(scratch.instance_indices + total);
    scratch.vertex_count = total;
}

/// Primitives have their provoking vertex third, which turning a triangle gives without changing its winding.
void list_primitives(const PrimitiveState& state, uint32_t count, uint32_t instances, GeometryScratch& scratch) {
    const uint32_t corners = vertices_per_primitive(state.topology);
    const bool first_provokes = state.provoking_vertex == ProvokingVertex::First;
    raster::Primitive* const primitives =
        scratch.primitives.start_with_room_for(size_t{count} * instances + lane_count);
    scratch.primitives.set_size(size_t{count} * instances);

    const bool turned = corners == 3 && first_provokes;
    const size_t first = turned ? 1 : 0, second = first + (corners > 1 ? 1 : 0),
                 provoking = first_provokes ? 0 : corners - 1;
    const uint32_t* own = scratch.corners;
    for (uint32_t p = 0; p < count; ++p, own += corners) primitives[p] = {{own[first], own[second], own[provoking]}, p};

    const uint32_t vertices = scratch.vertex_count;
    for (uint32_t p = count; p < count * instances; ++p) {
        const raster::Primitive& earlier = primitives[p - count];
        primitives[p] = {{earlier.vertex[0] + vertices, earlier.vertex[1] + vertices, earlier.vertex[2] + vertices},
                         earlier.origin + count};
    }
}

}  // namespace

uint32_t assemble(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    const PrimitiveState& state = draw.state->primitive;
    const uint32_t corners = (is_list(state.topology) ? read_list : read_strips)(draw, segment, scratch.corners);
    if (corners == 0) return 0;
    const IndexRange range = range_of(scratch.corners, corners);
    // A mesh has at least a vertex for every six corners, so a range this short holds few that are not needed. A shader
    // with side effects must not run on any of those.
    const bool compact =
        range.extent < std::min(corners, corners / 4 + 2 * lane_count) && !draw.state->program->vertex_side_effects;
    const bool consecutive = !draw.command->indexed && range.extent < corners;
    (compact || consecutive ? number_by_range : number_by_table)(scratch, corners, range);
    const uint32_t count = corners / vertices_per_primitive(state.topology);
    list_primitives(state, count, segment.instances, scratch);
    list_invocations(draw, segment, scratch);
    return count;
}

}  // namespace tessera::inline TESSERA_TARGET
