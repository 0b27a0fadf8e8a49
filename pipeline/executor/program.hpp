// Links a vertex layout and two shaders into the tables that the geometry and tile stages follow.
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

struct Program {
    ShaderFunction vertex_function = nullptr;
    bool vertex_side_effects = false;
    uint32_t input_registers = 0;
    uint32_t output_registers = 0;
    std::vector<AttributeFetch> attributes;

    // Registers of the vertex shader, or -1.
    int vertex_index = -1;
    int instance_index = -1;
    int position = -1;
    int point_size = -1;
    std::vector<uint16_t> clip_distances;
    std::vector<uint16_t> cull_distances;

    /// For each of fragment.varyings, four output registers, or -1 for zero.
    std::vector<std::array<int16_t, 4>> varying_sources;
    raster::FragmentProgram fragment;
};

/// Refuses nothing: an input that nothing feeds reads zeros, and outputs that nothing reads are dropped.
/// `fragment` may be empty.
Program link_program(const Shader& vertex, const Shader& fragment, std::span<const VertexStream> streams,
                     std::span<const VertexElement> elements, Isa isa);

}  // namespace tessera::executor
