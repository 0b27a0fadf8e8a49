// From a segment's indices to its primitives and the vertices to shade.
#include <algorithm>
#include <tessera/simd/movement.hpp>
#include <tuple>
#include <utility>

#include "pipeline/executor/geometry/stages.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

template <class Index>
void widen(const std::byte* from, uint32_t count, uint32_t* to) {
    for (uint32_t done = 0; done + lane_count <= count; done += lane_count) {
        if constexpr (sizeof(Index) == sizeof(uint32_t)) {
            UInt::load(from + done * sizeof(Index)).store(to + done);
        } else {
            Index some[lane_count];
            std::memcpy(some, from + done * sizeof(Index), sizeof some);
            for (int lane = 0; lane < lane_count; ++lane) to[done + lane] = some[lane];
        }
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

/// Vulkan's table for a triangle with adjacency whose last vertex is at `last`, as positions in the draw.
std::array<uint32_t, 6> triangle_with_adjacency(const PreparedDraw& draw, uint32_t start, uint32_t last) {
    const auto in_strip = [&](uint64_t position) {
        if (position >= draw.arguments.index_count) return false;
        return !draw.restarts() || draw.index_at(uint32_t(position)) != draw.restart_index();
    };
    const uint32_t first = last - 5;
    const uint32_t before = first == start ? first + 1 : first - 2;
    const uint32_t after = in_strip(uint64_t{last} + 1) && in_strip(uint64_t{last} + 2) ? last + 1 : last;
    if ((first - start) % 4 == 0) return {first, before, first + 2, after, first + 4, first + 3};
    if (draw.state->primitive.provoking_vertex == ProvokingVertex::First)
        return {first, first + 3, first + 4, after, first + 2, before};
    return {first + 2, before, first, first + 3, first + 4, after};
}

/// Writes strips and fans as lists.
uint32_t read_strips(const PreparedDraw& draw, const Segment& segment, uint32_t* corners) {
    const PrimitiveState& state = draw.state->primitive;
    const bool restarts = draw.restarts();
    uint32_t* out = corners;
    const auto write = [&](auto... positions) { ((*out++ = draw.index_at(positions)), ...); };
    for (uint32_t last = segment.begin, start = segment.strip_start; last < segment.end; ++last) {
        if (restarts && draw.index_at(last) == draw.restart_index()) start = last + 1;
        if (!executor::completes_primitive(state.topology, last + 1 - start)) continue;
        if (state.topology == Topology::TriangleStripAdjacency) {
            std::apply(write, triangle_with_adjacency(draw, start, last));
        } else {
            unroll_strip(state.topology, state.provoking_vertex, start, last, write);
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
        (UInt::load(scratch.shaded.corners.data() + i) - range.first).store(scratch.shaded.corners.data() + i);
    for (uint32_t i = 0; i <= range.extent; i += lane_count)
        (UInt::lane_index() + (range.first + i)).store(scratch.vertex_indices + i);
    scratch.vertex_count = range.extent + 1;
}

/// Shades each vertex once, in the order of their indices: marks those that are used, and sweeps the range for marks.
void number_by_sweep(GeometryScratch& scratch, uint32_t count, IndexRange range) {
    uint32_t* const corners = scratch.shaded.corners.data();
    uint32_t* const table = scratch.by_index;
    uint32_t* const distinct = scratch.vertex_indices;
    for (uint32_t i = 0; i < count; i += lane_count) (UInt::load(corners + i) - range.first).store(corners + i);
    for (uint32_t i = 0; i <= range.extent; i += lane_count) UInt(0).store(table + i);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) table[corners[i]] = ~0U;
    uint32_t* end = distinct;
    for (uint32_t i = 0; i <= range.extent; i += lane_count)
        end = compress(end, UInt::lane_index() + i, (Int::load(table + i) < 0).bits());
    const auto vertices = size_t(end - distinct);
#pragma GCC unroll 8
    for (size_t v = 0; v < vertices; ++v) table[distinct[v]] = uint32_t(v);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) corners[i] = table[corners[i]];
    for (size_t v = 0; v < vertices; v += lane_count) (UInt::load(distinct + v) + range.first).store(distinct + v);
    scratch.vertex_count = uint32_t(vertices);
}

/// The same for indices that lie far apart. Separate passes keep every load from waiting on a store just before it, as
/// it would in a vertex cache. Indices that share their low 16 bits with an earlier one are rare, and get a vertex each
/// time.
void number_by_table(GeometryScratch& scratch, uint32_t count, IndexRange range) {
    uint32_t* const corners = scratch.shaded.corners.data();
    uint32_t* const distinct = scratch.vertex_indices;
    const auto entry = [table = scratch.by_index](uint32_t index) -> uint32_t& { return table[uint16_t(index)]; };
#pragma GCC unroll 8
    for (size_t i = count; i-- > 0;) entry(corners[i]) = uint32_t(i);
    size_t vertices = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) {
        const uint32_t index = corners[i];
        distinct[vertices] = index;
        vertices += entry(index) == i ? 1 : 0;
    }
#pragma GCC unroll 4
    for (size_t v = 0; v < vertices; ++v) entry(distinct[v]) = uint32_t(v);
    if (range.extent <= UINT16_MAX) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i) corners[i] = entry(corners[i]);
    } else {
        for (size_t i = 0; i < count; ++i) {
            const uint32_t index = std::exchange(corners[i], entry(corners[i]));
            if (distinct[corners[i]] == index) continue;
            corners[i] = uint32_t(vertices);
            distinct[vertices++] = index;
        }
    }
    scratch.vertex_count = uint32_t(vertices);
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

void repeat_for_instances(Mesh& mesh, uint32_t vertices_each, uint32_t instances) {
    const size_t each = mesh.corners.size();
    uint32_t* const corners = mesh.corners.resize(each * instances);
    for (size_t i = each; i < each * instances; ++i) corners[i] = corners[i - each] + vertices_each;
}

void number_primitives(Mesh& mesh, const Segment& segment) {
    const uint32_t count = mesh.primitive_count(), each = count / segment.instances;
    uint32_t* const ids = mesh.ids.resize(count);
    for (uint32_t p = 0; p < count; ++p) ids[p] = p < each ? segment.first_primitive + p : ids[p - each];
}

}  // namespace

void assemble(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    Mesh& mesh = scratch.shaded;
    mesh.corners_each = draw.state->corners;
    uint32_t* const corners = mesh.corners.start_with_room_for(GeometryScratch::padded_corners);
    const uint32_t count = (is_list(draw.state->primitive.topology) ? read_list : read_strips)(draw, segment, corners);
    mesh.corners.set_size(count);
    if (count == 0) return;

    const IndexRange range = range_of(corners, count);
    // A mesh has at least a vertex for every six corners, so a range this short holds few that are not needed. A shader
    // with side effects must not run on any of those.
    const bool compact =
        range.extent < std::min(count, count / 4 + 2 * lane_count) && !draw.state->program->vertex_side_effects;
    const bool consecutive = !draw.command->indexed && range.extent < count;
    const bool near = range.extent < 4 * count;
    (compact || consecutive ? number_by_range : near ? number_by_sweep : number_by_table)(scratch, count, range);
    repeat_for_instances(mesh, scratch.vertex_count, segment.instances);
    if (draw.state->program->reads_primitive_ids()) number_primitives(mesh, segment);
    list_invocations(draw, segment, scratch);
}

}  // namespace tessera::inline TESSERA_TARGET
