// Links a vertex layout and shaders into the tables that the geometry and tile stages follow.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <tessera/core/shader_interface.hpp>
#include <vector>

#include "rasterizer/fragment_program.hpp"

namespace tessera::executor {

struct VertexStream {
    uint32_t stride = 0;
    StepMode step_mode = StepMode::Vertex;

    bool operator==(const VertexStream&) const = default;
};

struct VertexElement {
    uint32_t location = 0;
    uint32_t stream = 0;
    uint32_t offset = 0;
    Format format = Format::Undefined;
};

/// Fills one input of the vertex shader. Without a format, the input reads (0, 0, 0, 1).
struct AttributeFetch {
    VertexElement element{};
    VertexStream stream{};
    ShaderVariable input{};
};

/// Copies one register of a stage's outputs to the next stage's inputs.
struct Wire {
    uint16_t from = 0;
    uint16_t to = 0;
};

/// A stage between the vertex shader and clipping. Inputs without a wire read zeros.
struct LinkedStage {
    ShaderFunction function = nullptr;  ///< Null if the pipeline lacks the stage.
    uint32_t input_registers = 0;
    uint32_t output_registers = 0;
    /// An evaluation shader's come from the control shader's whole output. The others' come from the registers of one
    /// vertex, and are repeated `input_stride` further on for each of `input_vertices`.
    std::vector<Wire> wires;
    uint32_t input_vertices = 0;
    uint32_t input_stride = 0;
    int primitive_id = -1;  ///< This and the stages' other single registers are -1 if unused.

    explicit operator bool() const { return function != nullptr; }
};

struct ControlStage : LinkedStage {
    bool side_effects = false;
    int outer_levels = -1;
    int inner_levels = -1;
};

struct EvaluationStage : LinkedStage {
    TessellationState state;
    int tess_coord = -1;
};

struct GeometryStage : LinkedStage {
    uint32_t invocations = 1;
    uint32_t output_vertices = 0;
    uint32_t output_stride = 0;  ///< The registers of one emitted vertex.
    Topology topology{};
    int invocation_index = -1;
    int emitted = -1;
};

/// One word that stream output writes for each vertex.
struct CapturedWord {
    uint16_t output = 0;
    bool is_float = false;
    uint8_t buffer = 0;
    uint32_t offset = 0;
};

struct Program {
    ShaderFunction vertex_function = nullptr;
    bool vertex_side_effects = false;
    uint32_t input_registers = 0;
    uint32_t output_registers = 0;
    std::vector<AttributeFetch> attributes;
    int vertex_index = -1;  ///< An input register of the vertex shader, or -1.
    int instance_index = -1;

    ControlStage control;  ///< It has both of these stages or neither.
    EvaluationStage evaluation;
    GeometryStage geometry;

    // Registers of one vertex from the last of those stages, or -1.
    int position = -1;
    int point_size = -1;
    int layer = -1;
    int primitive_id = -1;
    std::vector<uint16_t> clip_distances;
    std::vector<uint16_t> cull_distances;

    std::vector<CapturedWord> captured;
    std::array<uint32_t, limits::stream_buffers> stream_strides{};  ///< 0 for a buffer that is not written.

    /// For each of fragment.varyings, four output registers, or -1 for zero.
    std::vector<std::array<int16_t, 4>> varying_sources;
    raster::FragmentProgram fragment;

    [[nodiscard]] bool reads_primitive_ids() const {
        return control.primitive_id >= 0 || evaluation.primitive_id >= 0 || geometry.primitive_id >= 0 ||
               fragment.reads_primitive_id;
    }
    /// The vertices in each primitive that a draw assembles, and in each that is clipped.
    [[nodiscard]] uint32_t assembled_corners(Topology topology) const;

    [[nodiscard]] uint32_t final_corners(Topology topology) const;
};

struct ProgramDescription {
    std::array<const Shader*, stage_count> shaders{};  ///< By stage. All but the vertex shader may be null or empty.
    std::span<const VertexStream> streams{};
    std::span<const VertexElement> elements{};
    TessellationState tessellation{};
    std::span<const StreamOutputLayout> stream_output{};
};

/// Refuses nothing: an input that nothing feeds reads zeros, and outputs that nothing reads are dropped.
Program link_program(const ProgramDescription& description, Isa isa);

}  // namespace tessera::executor
