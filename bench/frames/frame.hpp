// One frame as plain data, for any back end to draw. Its conventions and its state are Tessera's.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tessera/commands.hpp>
#include <tessera/image.hpp>
#include <variant>
#include <vector>

#include "bench/frames/program.hpp"

namespace tessera::bench {

// Indices into a Frame's lists.
using BufferId = uint32_t;
using TextureId = uint32_t;
using SamplerId = uint32_t;
using PipelineId = uint32_t;

using Bytes = std::vector<uint8_t>;

/// Uniform blocks start at multiples of this, which suits every API.
inline constexpr uint32_t uniform_alignment = 256;

struct TextureData {
    Extent size{};  ///< Each face of a cube counts as a layer.
    Format format = Format::Rgba8Unorm;
    ViewDimension dimension = ViewDimension::D2;
    uint32_t samples = 1;
    /// Each level's texels, without padding. An empty level holds zeros, and Depth32FloatStencil8 has only such levels.
    std::vector<Bytes> levels = std::vector<Bytes>(1);
};

struct Pipeline {
    Program program{};
    std::vector<VertexBufferLayout> buffers{};
    std::vector<ColorTargetState> targets{};
    DepthStencilState depth_stencil{};
    PrimitiveState primitive{};
    MultisampleState multisample{};
    TessellationState tessellation{};
    std::vector<StreamOutputLayout> stream_output{};
};

struct VertexSource {
    BufferId buffer = 0;
    uint32_t offset = 0;

    bool operator==(const VertexSource&) const = default;
};

struct IndexSource {
    BufferId buffer = 0;
    IndexFormat format = IndexFormat::Uint32;

    bool operator==(const IndexSource&) const = default;
};

struct UniformBlock {
    BufferId buffer = 0;
    uint32_t offset = 0;
    uint32_t size = 0;

    bool operator==(const UniformBlock&) const = default;
};

struct SampledTexture {
    TextureId texture = 0;
    SamplerId sampler = 0;
    Aspect aspect = Aspect::All;

    auto operator<=>(const SampledTexture&) const = default;
};

struct Geometry {
    std::vector<VertexSource> vertices{};
    std::optional<IndexSource> indices{};
    uint32_t count = 0;  ///< Of indices if there are any, or else of vertices; `first` likewise.
    uint32_t first = 0;
    int32_t base_vertex = 0;
    uint32_t instances = 1;
    uint32_t first_instance = 0;
    std::optional<BufferId> indirect{};  ///< DrawArguments that replace the numbers above. Not with indices.
};

/// A draw names all its state. Players find what changes between draws before any timing starts.
struct Draw {
    PipelineId pipeline = 0;
    Geometry geometry{};
    std::vector<UniformBlock> uniforms{};
    std::vector<SampledTexture> textures{};
    std::optional<Viewport> viewport{};  ///< By default the whole attachment, as is the scissor rectangle.
    std::optional<Rect> scissor{};
    std::array<float, 4> blend_constant{};
    uint8_t stencil_reference = 0;
};

/// One 2D picture within a texture.
struct Slice {
    TextureId texture = 0;
    uint32_t level = 0;
    uint32_t layer = 0;  ///< Or the face, or z.

    auto operator<=>(const Slice&) const = default;
};

/// What DontCare loads or stores leave differs between back ends.
struct ColorTarget {
    Slice slice{};
    std::variant<Clear, LoadOp> load{};
    StoreOp store = StoreOp::Store;
    std::optional<Slice> resolve{};
};

struct DepthStencilTarget {
    Slice slice{};
    std::variant<ClearDepth, LoadOp> depth_load{};
    StoreOp depth_store = StoreOp::Store;
    std::variant<ClearStencil, LoadOp> stencil_load{};
    StoreOp stencil_store = StoreOp::Store;
};

struct Stream {
    std::vector<BufferId> buffers{};
    BufferId counts = 0;  ///< Gets a StreamCounts.
};

struct SubpassDraws {
    Subpass attachments{};
    std::vector<Draw> draws{};
    std::optional<Stream> stream{};  ///< The draws append to it. OpenGL needs them to share a pipeline and a viewport.
};

struct Pass {
    std::vector<ColorTarget> colors{};
    std::optional<DepthStencilTarget> depth_stencil{};
    std::optional<Rect> area{};
    std::vector<SubpassDraws> subpasses{};  ///< At least one.
    uint32_t layers = 1;                    ///< Of each attachment, from its slice on.
};

struct Frame {
    std::vector<Bytes> buffers{};
    std::vector<TextureData> textures{};
    std::vector<SamplerState> samplers{};
    std::vector<Pipeline> pipelines{};
    std::vector<Pass> passes{};
    Slice output{};  ///< The finished picture.
};

Extent level_size(const TextureData& texture, uint32_t level);
/// The same, with each level empty.
TextureData without_texels(const TextureData& texture);
/// Zeros, in the size and format that Player::read() gives.
Image image_for(const TextureData& texture, uint32_t level, Aspect aspect);
/// Whether the depth test can fail or writes anything.
bool uses_depth(const DepthStencilState& state);
Rect intersection(const Rect& a, const Rect& b);
/// All of the pass's attachments.
Rect bounds_of(const Frame& frame, const Pass& pass);
/// The draw's own viewport, or else one that fills `bounds`.
Viewport viewport_of(const Draw& draw, const Rect& bounds);

}  // namespace tessera::bench
