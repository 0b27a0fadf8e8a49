// A draw as the geometry stages see it, and the pieces into which draws are cut.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "pipeline/executor/commands.hpp"
#include "pipeline/executor/program.hpp"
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
    /// From NDC to subpixels in x and y, and to depth.
    std::array<float, 3> scale{};
    std::array<float, 3> offset{};
    /// Primitives are clipped to the guard band in x and y, and to the depth range unless depth is clamped.
    std::array<Interval, 3> clip{};
    /// One that lies beyond these, in x or y, cannot reach the viewport.
    std::array<Interval, 2> view{};
    raster::RasterState raster;
};

struct PreparedDraw {
    const Draw* command;
    const PreparedState* state;
    DrawIndexedArguments arguments;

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
    [[nodiscard]] uint32_t restart_index() const { return command->index_format == IndexFormat::Uint16 ? 0xFFFF : ~0U; }
    [[nodiscard]] bool restarts() const;
};

constexpr uint32_t vertices_per_primitive(Topology topology) {
    if (topology == Topology::PointList) return 1;
    return topology == Topology::LineList || topology == Topology::LineStrip ? 2 : 3;
}
constexpr bool is_list(Topology topology) {
    return topology == Topology::PointList || topology == Topology::LineList || topology == Topology::TriangleList;
}

inline bool PreparedDraw::restarts() const {
    return command->indexed && state->primitive.primitive_restart && !is_list(state->primitive.topology);
}

/// In some instances of a draw, the primitives whose last element is from `begin` up to `end`.
struct Segment {
    uint32_t draw;
    uint32_t first_instance;
    uint32_t instances;
    uint32_t begin;
    uint32_t end;
    uint32_t strip_start;      ///< Where the strip or fan that is open at `begin` started.
    uint32_t first_primitive;  ///< How many an instance has assembled before `begin`.
};

/// A chunk, which is some segments, has at most this many primitives.
inline constexpr uint32_t chunk_primitives = 1024;

}  // namespace tessera::executor
