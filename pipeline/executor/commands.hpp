// Plain commands for the executor. They point into memory that the caller keeps alive and unchanged while they run.
#pragma once

#include <array>
#include <cstdint>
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
    std::vector<uint32_t> colors;  ///< By the fragment shader's output location.
    std::vector<uint32_t> inputs;  ///< By input attachment location; `depth_input` names the depth attachment.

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
};

struct Draw {
    const DrawState* state = nullptr;
    const Binding* vertex_bindings = nullptr;  ///< One for each of the shader's resources.
    const Binding* fragment_bindings = nullptr;
    const Bytes* vertex_buffers = nullptr;  ///< One for each of the program's streams. Reads outside give zeros.

    bool indexed = false;
    IndexFormat index_format = IndexFormat::Uint32;
    Bytes indices{};  ///< Reads outside give index 0.

    /// For a draw without indices, index_count and first_index count vertices and base_vertex is 0.
    DrawIndexedArguments arguments{};
    /// If given, DrawArguments or DrawIndexedArguments are read from here when the pass starts.
    const std::byte* indirect = nullptr;

    DrawCounters* counters = nullptr;    ///< If given, added to.
    uint64_t* samples_passed = nullptr;  ///< If given, added to: an occlusion query.
};

struct RenderPass {
    std::vector<raster::Attachment> colors;
    raster::Attachment depth{};
    raster::Attachment stencil{};  ///< The same surface as `depth`, if its format has stencil.
    uint32_t samples = 1;
    Rect area{};                     ///< Nothing outside it is read or written. It lies within every attachment.
    std::vector<Subpass> subpasses;  ///< At least one.
    std::vector<Draw> draws;
    PassCounters* counters = nullptr;  ///< If given, set.
};

}  // namespace tessera::executor
