// Shaders and fixed-function state, checked once and then immutable.
#pragma once

#include <cstdint>
#include <string>
#include <tessera/core/shader_interface.hpp>
#include <tessera/core/state.hpp>
#include <tessera/resources.hpp>
#include <type_traits>
#include <vector>

namespace tessera {

namespace detail {
struct PipelineObject;
/// Defined in <tessera/shader.hpp>.
template <class Vertex, class Fragment>
struct ShaderPair;
}  // namespace detail

/// WebGPU's vertex formats, each with the value of the Format that has the same bits. Components that a format lacks
/// read as (0, 0, 0, 1).
enum class VertexFormat : uint8_t {
    Uint8 = uint8_t(Format::R8Uint),
    Uint8x2 = uint8_t(Format::Rg8Uint),
    Uint8x4 = uint8_t(Format::Rgba8Uint),
    Sint8 = uint8_t(Format::R8Sint),
    Sint8x2 = uint8_t(Format::Rg8Sint),
    Sint8x4 = uint8_t(Format::Rgba8Sint),
    Unorm8 = uint8_t(Format::R8Unorm),
    Unorm8x2 = uint8_t(Format::Rg8Unorm),
    Unorm8x4 = uint8_t(Format::Rgba8Unorm),
    Snorm8 = uint8_t(Format::R8Snorm),
    Snorm8x2 = uint8_t(Format::Rg8Snorm),
    Snorm8x4 = uint8_t(Format::Rgba8Snorm),
    Uint16 = uint8_t(Format::R16Uint),
    Uint16x2 = uint8_t(Format::Rg16Uint),
    Uint16x4 = uint8_t(Format::Rgba16Uint),
    Sint16 = uint8_t(Format::R16Sint),
    Sint16x2 = uint8_t(Format::Rg16Sint),
    Sint16x4 = uint8_t(Format::Rgba16Sint),
    Unorm16 = uint8_t(Format::R16Unorm),
    Unorm16x2 = uint8_t(Format::Rg16Unorm),
    Unorm16x4 = uint8_t(Format::Rgba16Unorm),
    Snorm16 = uint8_t(Format::R16Snorm),
    Snorm16x2 = uint8_t(Format::Rg16Snorm),
    Snorm16x4 = uint8_t(Format::Rgba16Snorm),
    Float16 = uint8_t(Format::R16Float),
    Float16x2 = uint8_t(Format::Rg16Float),
    Float16x4 = uint8_t(Format::Rgba16Float),
    Uint32 = uint8_t(Format::R32Uint),
    Uint32x2 = uint8_t(Format::Rg32Uint),
    Uint32x3 = uint8_t(Format::Rgb32Uint),
    Uint32x4 = uint8_t(Format::Rgba32Uint),
    Sint32 = uint8_t(Format::R32Sint),
    Sint32x2 = uint8_t(Format::Rg32Sint),
    Sint32x3 = uint8_t(Format::Rgb32Sint),
    Sint32x4 = uint8_t(Format::Rgba32Sint),
    Float32 = uint8_t(Format::R32Float),
    Float32x2 = uint8_t(Format::Rg32Float),
    Float32x3 = uint8_t(Format::Rgb32Float),
    Float32x4 = uint8_t(Format::Rgba32Float),
    Unorm10_10_10_2 = uint8_t(Format::Rgb10a2Unorm),
    Unorm8x4Bgra = uint8_t(Format::Bgra8Unorm),
};

struct VertexAttribute {
    VertexFormat format{};
    uint32_t offset = 0;
    /// Which of the vertex shader's attributes this feeds. By default, the one after the previous attribute's, counting
    /// through all the buffers from 0.
    std::optional<uint32_t> location{};
};

struct VertexBufferLayout {
    uint32_t stride = 0;  ///< With 0, every vertex reads the same element.
    StepMode step_mode = StepMode::Vertex;
    std::vector<VertexAttribute> attributes{};
};

/// A pipeline's stages: C++ shaders, as in `{place, paint}`, or Shaders made elsewhere by make_vertex_shader(),
/// make_fragment_shader() or compile_shader(). Without a fragment shader, only depth and stencil are drawn.
struct Shaders {
    Shader vertex;
    Shader fragment;

    Shaders() = default;
    template <class Vertex, class Fragment = Shader>
    Shaders(const Vertex& vertex_stage, const Fragment& fragment_stage = {}) {
        if constexpr (std::is_base_of_v<Shader, Vertex> && std::is_base_of_v<Shader, Fragment>) {
            vertex = vertex_stage;
            fragment = fragment_stage;
        } else {
            vertex = detail::ShaderPair<Vertex, Fragment>::vertex(vertex_stage);
            fragment = detail::ShaderPair<Vertex, Fragment>::fragment(fragment_stage);
        }
    }
};

struct Tessellation {
    Shader control{};     ///< From make_control_shader().
    Shader evaluation{};  ///< From make_evaluation_shader().
    TessellationState state{};
};

/// The stages run in this order: vertex, tessellation, geometry, stream output, fragment.
struct RenderPipelineDescriptor {
    Shaders shaders{};
    Tessellation tessellation{};  ///< For a topology of PatchList.
    Shader geometry{};            ///< From make_geometry_shader().
    std::vector<VertexBufferLayout> buffers{};
    std::vector<StreamOutputLayout> stream_output{};  ///< By buffer. It is written inside RenderPass::stream_output().
    std::vector<ColorTargetState> targets{};          ///< By the fragment shader's outputs, in order.
    DepthStencilState depth_stencil{};
    PrimitiveState primitive{};
    MultisampleState multisample{};
    std::string label{};
};

class RenderPipeline : public detail::Handle<detail::PipelineObject> {
public:
    [[nodiscard]] const std::string& label() const;
    /// The slowest instruction set that one of its shaders runs on. It is the device's if their file was added with
    /// CMake's tessera_shader_sources().
    [[nodiscard]] Isa shader_isa() const;
};

}  // namespace tessera
