// How the pipeline calls a shader, whether a C++ template or a compiler made it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <tessera/core/state.hpp>
#include <tessera/simd/isa.hpp>
#include <tessera/simd/register.hpp>
#include <vector>

namespace tessera {

/// A range of a buffer, or one SampledImage or SamplerState.
struct Binding {
    void* data = nullptr;
    size_t size = 0;
};

/// What a shader can learn of the fixed-function state.
struct DrawConstants {
    uint32_t view_index = 0;
    float min_depth = 0;  ///< The viewport's.
    float max_depth = 1;
    /// The way that rows run as y grows in clip space: 1 if the viewport's height is negative.
    float y_direction = -1;
};

/// Some packets of one draw. Packet p reads inputs from p * input_registers on, and writes outputs likewise.
struct ShaderBatch {
    const Binding* bindings;  ///< One for each of the shader's resources, in their order.
    const Register* inputs;
    Register* outputs;
    /// For each packet, the lanes whose side effects count; the rest are helpers or padding. Discarding clears bits.
    LaneBits* live;
    size_t packets;
    const DrawConstants* constants = nullptr;  ///< Null for a compute shader.
};

/// A compute shader's "packets" are whole workgroups, each with one input register that starts with this. It has no
/// outputs and no `live`.
struct Workgroup {
    std::array<uint32_t, 3> id;
    std::array<uint32_t, 3> count;  ///< The dispatch's.
};

using ShaderFunction = void (*)(const ShaderBatch&);

/// A lane is a vertex, a whole patch, a point of the tessellated domain, one invocation on a primitive, or a pixel.
enum class ShaderStage : uint8_t { Vertex, TessControl, TessEvaluation, Geometry, Fragment, Compute };
inline constexpr size_t stage_count = 5;  ///< Those of a render pipeline.

enum class Semantic : uint8_t {
    User,  ///< An attribute, a varying or a colour, found by its location.
    VertexIndex,
    InstanceIndex,
    Position,
    PointSize,
    ClipDistance,
    CullDistance,
    FragCoord,
    FrontFacing,
    PointCoord,
    PrimitiveId,
    SampleIndex,
    SamplePosition,
    SampleMask,
    SampleCount,
    FragDepth,
    InputAttachment,  ///< The location is an index into the subpass's inputs.
    PerPatch,         ///< Like User, but once for a patch.
    OuterLevels,
    InnerLevels,
    TessCoord,
    InvocationIndex,
    Layer,
    Emitted,  ///< An Emitted value, beside each vertex that a geometry shader can emit.
};

/// The pipeline sets all of these to None before it calls the shader. Each lane fills its vertices from the first on.
enum class Emitted : uint8_t { None, ContinuesStrip, StartsStrip };

enum class Interpolation : uint8_t { Perspective, Linear, Flat };
/// Where in the pixel a varying is evaluated.
enum class Sampling : uint8_t { Center, Centroid, Sample };

/// An input or output: one register for each component.
struct ShaderVariable {
    Semantic semantic = Semantic::User;
    ScalarType type = ScalarType::Float;
    uint8_t components = 1;
    Interpolation interpolation = Interpolation::Perspective;
    Sampling sampling = Sampling::Center;
    uint16_t location = 0;
    uint16_t first_register = 0;
    /// If not 0, there is one for each of the shader's input or output vertices, this many registers apart.
    uint16_t vertex_stride = 0;
};

enum class ResourceKind : uint8_t {
    UniformBuffer,
    StorageBuffer,
    WritableStorageBuffer,
    PushConstants,
    Texture,
    WritableTexture,
    Sampler,
    ComparisonSampler,
};

struct ShaderResource {
    ResourceKind kind{};
    uint32_t group = 0;
    uint32_t binding = 0;
    /// The shader reads this many bytes without checking, and needs them at this alignment.
    uint32_t min_size = 0;
    uint32_t alignment = 1;
    ViewDimension dimension = ViewDimension::D2;
    ScalarType type = ScalarType::Float;
    bool multisampled = false;
    uint32_t element = 0;  ///< In a binding that is an array.
    bool atomic = false;   ///< A WritableTexture whose texels must be single 32-bit integers.
};

/// What the pipeline must know beyond the variables, which tell it of written depth and per-sample shading.
struct ShaderTraits {
    bool uses_derivatives = false;  ///< Lanes must be 2x2 quads of pixels.
    bool may_discard = false;
    bool has_side_effects = false;      ///< Runs for fragments that are hidden or fail a test.
    bool early_fragment_tests = false;  ///< Depth and stencil are tested and written before it runs, whatever it does.
    /// FragCoord's y grows with y in clip space, as in OpenGL: from the attachments' lower edge, unless the viewport's
    /// height is negative.
    bool origin_at_bottom = false;
};

/// A compiled stage. An empty one has no function.
struct Shader {
    ShaderStage stage{};
    /// Indexed by Isa. Entries for which there is no special build hold the plainly compiled function.
    std::array<ShaderFunction, isa_count> functions{};
    /// The instruction set that each of `functions` was compiled for.
    std::array<Isa, isa_count> compiled_for{};
    std::vector<ShaderVariable> inputs{};
    std::vector<ShaderVariable> outputs{};
    uint32_t input_registers = 0;
    uint32_t output_registers = 0;
    std::vector<ShaderResource> resources{};
    ShaderTraits traits{};

    /// The points of a patch or the vertices of a primitive, for the stages that see several. A geometry shader's
    /// output_vertices is the most that it emits.
    uint32_t input_vertices = 0;
    uint32_t output_vertices = 0;
    uint32_t invocations = 1;
    Topology output_topology = Topology::PointList;  ///< A geometry shader's: points, a line strip or a triangle strip.

    std::array<uint32_t, 3> workgroup_size{1, 1, 1};

    /// Owns `functions`, if they were compiled at run time. Pipelines keep it.
    std::shared_ptr<const void> code{};

    explicit operator bool() const { return functions[0] != nullptr; }
};

}  // namespace tessera
