// A draw as the geometry stages see it, and the pieces into which draws are cut.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "pipeline/executor/commands.hpp"
#include "pipeline/executor/program.hpp"
#include "rasterizer/bins.hpp"
#include "rasterizer/raster_state.hpp"

namespace tessera::executor {

/// An interval of x / w, y / w or z / w.
struct Interval {
    float low = 0;
    float high = 0;
};

/// A DrawState, worked out once for all the draws that share it.
struct PreparedState {
    const Program* program = nullptr;
    PrimitiveState primitive{};
    uint32_t corners = 3;  ///< Of an assembled primitive.
    uint32_t weight = 1;   ///< How much of a chunk's room such a primitive takes.
    /// If tessellation and a geometry shader together could make too much for one chunk, the same patches are given
    /// to this many chunks, and each passes on its own share of the tessellated primitives.
    uint32_t slices = 1;
    /// From NDC to subpixels in x and y, and to depth.
    std::array<float, 3> scale{};
    std::array<float, 3> offset{};
    /// Primitives are clipped to the guard band in x and y, and to the depth range unless depth is clamped.
    std::array<Interval, 3> clip{};
    /// One that lies beyond these, in x or y, cannot reach the viewport.
    std::array<Interval, 2> view{};
    raster::RasterState raster;
};

/// All the vertices of a draw, shaded ahead of its chunks. None of them needs the clipper.
struct SharedVertices {
    uint32_t count = 0;
    raster::VertexRecord* positions = nullptr;
    raster::VertexRecord* records = nullptr;  ///< As in the bins.
};

/// A draw with this many elements shares no chunk with another.
inline constexpr uint32_t large_draw = 48 << 10;

struct PreparedDraw {
    const Draw* command;
    const PreparedState* state;
    DrawIndexedArguments arguments;
    const SharedVertices* shared = nullptr;
    bool broken_list = false;  ///< It is a list that holds a restart, and so is walked like a strip.

    /// The vertex that the draw's element number `position` names, before base_vertex is added.
    [[nodiscard]] uint32_t index_at(uint32_t position) const {
        const uint64_t element = uint64_t{arguments.first_index} + position;
        if (!command->indexed) return uint32_t(element);
        const size_t size = command->index_format == IndexFormat::Uint16 ? 2 : 4;
        if ((element + 1) * size > command->indices.size()) return 0;
        uint16_t halves[2]{};
        std::memcpy(&halves[0], &command->indices[element * size], 2);
        if (size == 4) std::memcpy(&halves[1], &command->indices[element * size + 2], 2);
        return halves[0] | uint32_t{halves[1]} << 16;
    }
    /// The rest of the index buffer from that element on.
    [[nodiscard]] Bytes indices_from(uint32_t position) const {
        const uint64_t size = command->index_format == IndexFormat::Uint16 ? 2 : 4;
        const uint64_t first = (uint64_t{arguments.first_index} + position) * size;
        return command->indices.subspan(std::min<uint64_t>(first, command->indices.size()));
    }
    [[nodiscard]] uint32_t restart_index() const { return command->index_format == IndexFormat::Uint16 ? 0xFFFF : ~0U; }
    /// The first position from `begin` that holds the restart index, or else `end`.
    [[nodiscard]] uint32_t find_restart(uint32_t begin, uint32_t end) const;
    /// Primitive number n starts at element n * corners.
    [[nodiscard]] bool is_plain_list() const { return is_list(state->primitive.topology) && !broken_list; }
    [[nodiscard]] bool restarts() const {
        return command->indexed && state->primitive.primitive_restart && !is_plain_list();
    }
};

/// How many primitives a strip, fan or list of this many vertices has. It does not take patches.
constexpr uint32_t primitives_in_strip(Topology topology, uint32_t length) {
    if (length < vertices_per_primitive(topology)) return 0;
    if (is_list(topology)) return length / vertices_per_primitive(topology);
    return topology == Topology::TriangleStripAdjacency ? (length - 4) / 2
                                                        : length + 1 - vertices_per_primitive(topology);
}
/// Whether its last vertex completed one.
constexpr bool completes_primitive(Topology topology, uint32_t length) {
    return length > 0 && primitives_in_strip(topology, length) != primitives_in_strip(topology, length - 1);
}

/// In some instances of a draw, the primitives whose last element is from `begin` up to `end`.
struct Segment {
    uint32_t draw = 0;
    uint32_t first_instance = 0;
    uint32_t instances = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
    uint32_t strip_start = 0;      ///< Where the strip or fan that is open at `begin` started.
    uint32_t first_primitive = 0;  ///< How many an instance has assembled before `begin`.
    uint32_t slice = 0;
};

/// A chunk, which is some segments, has room for this many plain primitives, or one packet of patches.
inline constexpr uint32_t chunk_primitives = 1024;
inline constexpr uint32_t chunk_patches = lane_count;
inline constexpr uint32_t most_tessellated =
    chunk_patches * 2 * limits::tessellation_level * limits::tessellation_level;

}  // namespace tessera::executor
