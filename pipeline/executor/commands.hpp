// Plain commands for the executor. They point into memory that the caller keeps alive and unchanged while they run.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <tessera/core/limits.hpp>
#include <tessera/core/shader_interface.hpp>
#include <tessera/core/state.hpp>
#include <tessera/core/statistics.hpp>
#include <vector>

#include "rasterizer/attachment.hpp"

namespace tessera::executor {

struct Program;

using Bytes = std::span<const std::byte>;

/// Indices into the pass's colour attachments.
struct Subpass {
    std::vector<uint32_t> colors{};  ///< By the fragment shader's output location.
    std::vector<uint32_t> inputs{};  ///< By input attachment location; `depth_input` names the depth attachment.

    static constexpr uint32_t depth_input = ~0U;
};

/// All that a draw needs besides its data. Consecutive draws that share one by address are set up together.
struct DrawState {
    const Program* program = nullptr;
    PrimitiveState primitive{};
    DepthStencilState depth_stencil{};  ///< An Undefined format turns both tests off.
    std::array<ColorTargetState, limits::color_targets> targets{};
    MultisampleState multisample{};
    Viewport viewport{};
    Rect scissor{};
    std::array<float, 4> blend_constant{};
    std::array<uint8_t, 2> stencil_reference{};  ///< Front, back.
    uint32_t subpass = 0;
    /// Extends primitive_restart to lists, but for patches. A restart drops the primitive that is unfinished.
    bool restarts_lists = false;
    /// Measures a line's width along its minor axis, so that a width of 1 covers what Bresenham's algorithm does.
    bool bresenham_lines = false;
};

struct Draw {
    const DrawState* state = nullptr;
    std::array<const Binding*, stage_count> bindings{};  ///< By stage, one for each of its shader's resources.
    const Bytes* vertex_buffers = nullptr;  ///< One for each of the program's streams. Reads outside give zeros.

    bool indexed = false;
    IndexFormat index_format = IndexFormat::Uint32;
    Bytes indices{};  ///< Reads outside give index 0.

    /// For a draw without indices, index_count and first_index count vertices and base_vertex is 0.
    DrawIndexedArguments arguments{};
    /// If given, DrawArguments or DrawIndexedArguments are read from here when the pass starts.
    const std::byte* indirect = nullptr;

    int32_t stream_target = -1;  ///< An index into the pass's, or -1 for no stream output.

    DrawCounters* counters = nullptr;    ///< If given, added to.
    uint64_t* samples_passed = nullptr;  ///< If given, added to: an occlusion query.
};

/// Reads them from memory if the draw is indirect.
inline DrawIndexedArguments arguments_of(const Draw& draw) {
    DrawIndexedArguments arguments = draw.arguments;
    if (draw.indirect != nullptr && draw.indexed) {
        std::memcpy(&arguments, draw.indirect, sizeof arguments);
    } else if (draw.indirect != nullptr) {
        DrawArguments plain;
        std::memcpy(&plain, draw.indirect, sizeof plain);
        arguments = {plain.vertex_count, plain.instance_count, plain.first_vertex, 0, plain.first_instance};
    }
    return arguments;
}

/// Where some draws append their stream output, from the start of each buffer.
struct StreamTarget {
    std::array<std::span<std::byte>, limits::stream_buffers> buffers{};
    std::byte* counts = nullptr;  ///< If given, gets a StreamCounts when the pass ends.
};

struct RenderPass {
    std::vector<raster::Attachment> colors{};
    raster::Attachment depth{};
    raster::Attachment stencil{};  ///< The same surface as `depth`, if its format has stencil.
    uint32_t height = 0;           ///< Of every attachment, for shaders whose origin is at the bottom.
    uint32_t samples = 1;
    uint32_t layers = 1;      ///< Of every attachment. With several, a primitive goes to its Layer output, or nowhere.
    uint32_t view_index = 0;  ///< For shaders, where the same draws are run for several views.
    Rect area{};              ///< Nothing outside it is read or written. It lies within every attachment.
    std::vector<Subpass> subpasses{};  ///< At least one.
    std::vector<Draw> draws{};
    std::vector<StreamTarget> stream_targets{};
    PassCounters* counters = nullptr;  ///< If given, set.
};

}  // namespace tessera::executor
