// From a segment's indices to its primitives and the vertices to shade.
#include <algorithm>
#include <tessera/simd/movement.hpp>
#include <tuple>

#include "pipeline/executor/geometry/stages.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

template <class Index>
void widen(const std::byte* from, size_t count, uint32_t* to) {
    constexpr size_t at_once = sizeof(Register) / sizeof(Index);
    size_t done = 0;
    for (; done + at_once <= count; done += at_once) {
        const UInt words = UInt::load(from + done * sizeof(Index));
        if constexpr (sizeof(Index) == sizeof(uint32_t)) {
            words.store(to + done);
        } else {
            const auto halves = zip(words & 0xFFFF, words >> 16);
            halves[0].store(to + done), halves[1].store(to + done + lane_count);
        }
    }
    for (; done < count; ++done) {
        Index one = 0;
        std::memcpy(&one, from + done * sizeof one, sizeof one);
        to[done] = one;
    }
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
    if (draw.state->primitive.provoking_vertex == ProvokingVertex::First) {
        return {first, first + 3, first + 4, after, first + 2, before};
    }
    return {first + 2, before, first, first + 3, first + 4, after};
}

/// Writes strips, fans and broken lists as plain lists, and returns the number of corners.
uint32_t read_strips(const PreparedDraw& draw, const Segment& segment, uint32_t* corners) {
    const PrimitiveState& state = draw.state->primitive;
    const bool restarts = draw.restarts();
    uint32_t* out = corners;
    const auto write = [&](auto... positions) { ((*out++ = draw.index_at(positions)), ...); };
    for (uint32_t last = segment.begin, start = segment.strip_start; last < segment.end; ++last) {
        if (restarts && draw.index_at(last) == draw.restart_index()) start = last + 1;
        if (!executor::completes_primitive(state.topology, last + 1 - start)) continue;
        if (draw.broken_list) {
            for (uint32_t at = last + 1 - draw.state->corners; at <= last; ++at) write(at);
        } else if (state.topology == Topology::TriangleStripAdjacency) {
            std::apply(write, triangle_with_adjacency(draw, start, last));
        } else {
            unroll_strip(state.topology, state.provoking_vertex, start, last, write);
        }
    }
    return uint32_t(out - corners);
}

/// Vertices of all the instances share packets. The last packet is padded with the last vertex.
void list_invocations(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    const uint32_t each = scratch.vertex_count, total = each * segment.instances;
    const uint32_t first_instance = draw.arguments.first_instance + segment.first_instance;
    uint32_t *const vertices = scratch.vertex_indices, *const instances = scratch.instance_indices;
    for (uint32_t i = 0; i < each; i += lane_count) {
        (UInt::load(vertices + i) + draw.arguments.base_vertex).store(vertices + i);
        UInt(first_instance).store(instances + i);
    }
    repeat(vertices, each, total, 0);
    repeat(instances, each, total, 1);
    UInt(vertices[total - 1]).store(vertices + total);
    UInt(first_instance + segment.instances - 1).store(instances + total);
    scratch.vertex_count = total;
}

void remember(const GeometryScratch& scratch, executor::NumberedSegment& known) {
    std::ranges::copy(scratch.shaded.corners.span(), known.corners.resize(scratch.shaded.corners.size()));
    std::copy_n(scratch.vertex_indices, scratch.vertex_count, known.vertices.resize(scratch.vertex_count));
    known.in_order = scratch.vertices_in_order;
}

void recall(const executor::NumberedSegment& known, GeometryScratch& scratch) {
    std::ranges::copy(known.corners.span(), scratch.shaded.corners.resize(known.corners.size()));
    std::ranges::copy(known.vertices.span(), scratch.vertex_indices);
    scratch.vertex_count = uint32_t(known.vertices.size());
    scratch.vertices_in_order = known.in_order;
}

void number_primitives(Mesh& mesh, const Segment& segment) {
    const uint32_t count = mesh.primitive_count(), each = count / segment.instances;
    uint32_t* const ids = mesh.ids.resize(count);
    for (uint32_t p = 0; p < count; ++p) ids[p] = p < each ? segment.first_primitive + p : ids[p - each];
}

}  // namespace

uint32_t read_list(const PreparedDraw& draw, const Segment& segment, uint32_t* corners) {
    const uint32_t count = segment.end - segment.begin;
    const uint64_t first = uint64_t{draw.arguments.first_index} + segment.begin;
    if (!draw.command->indexed) {
        for (uint32_t i = 0; i < count; i += lane_count) (UInt::lane_index() + (first + i)).store(corners + i);
        return count;
    }
    const executor::Bytes bytes = draw.indices_from(segment.begin);
    const bool narrow = draw.command->index_format == IndexFormat::Uint16;
    const size_t readable = std::min<size_t>(count, narrow ? bytes.size() / 2 : bytes.size() / 4);
    (narrow ? widen<uint16_t> : widen<uint32_t>)(bytes.data(), readable, corners);
    std::fill(corners + readable, corners + count, 0);
    return count;
}

void assemble(const PreparedDraw& draw, const Segment& segment, GeometryScratch& scratch) {
    Mesh& mesh = scratch.shaded;
    mesh.corners_each = draw.state->corners;
    uint32_t* const corners = mesh.corners.start_with_room_for(GeometryScratch::padded_corners);
    executor::NumberedSegment* const known = scratch.numbered.seen_before(draw, segment);
    if (known != nullptr && known->corners.size() > 0) {
        recall(*known, scratch);
    } else {
        mesh.corners.set_size((draw.is_plain_list() ? read_list : read_strips)(draw, segment, corners));
        if (mesh.corners.size() == 0) return;
        number_vertices(draw, segment, scratch);
        if (known != nullptr) remember(scratch, *known);
    }
    const size_t count = mesh.corners.size();
    mesh.corners.set_size(count * segment.instances);
    repeat(corners, count, mesh.corners.size(), scratch.vertex_count);
    if (draw.state->program->reads_primitive_ids()) number_primitives(mesh, segment);
    list_invocations(draw, segment, scratch);
}

}  // namespace tessera::inline TESSERA_TARGET
