// Fixed-function state as plain data. Names and defaults are WebGPU's, or Vulkan's where WebGPU lacks the feature.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <tessera/core/format.hpp>
#include <vector>

namespace tessera {

/// Pixels, from the top left.
struct Rect {
    int32_t x = 0;
    int32_t y = 0;
    uint32_t width = 0;
    uint32_t height = 0;

    bool operator==(const Rect&) const = default;
};

/// Maps NDC (-1, 1) to pixel (x, y) and (1, -1) to (x + width, y + height). A negative height turns the picture
/// upside down, and with it the winding.
struct Viewport {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
    float min_depth = 0;
    float max_depth = 1;

    bool operator==(const Viewport&) const = default;
};

/// Only a geometry shader sees adjacent vertices. A patch has as many points as the control shader takes.
// clang-format off
enum class Topology : uint8_t {
    PointList, LineList, LineStrip, TriangleList, TriangleStrip, TriangleFan,
    LineListAdjacency, LineStripAdjacency, TriangleListAdjacency, TriangleStripAdjacency, PatchList,
};
// clang-format on

/// Including adjacent ones; 0 for patches.
constexpr uint32_t vertices_per_primitive(Topology topology) {
    constexpr uint8_t counts[]{1, 2, 2, 3, 3, 3, 4, 4, 6, 6, 0};
    return counts[size_t(topology)];
}
constexpr bool is_list(Topology topology) {
    using enum Topology;
    return topology != LineStrip && topology != TriangleStrip && topology != TriangleFan &&
           topology != LineStripAdjacency && topology != TriangleStripAdjacency;
}

enum class IndexFormat : uint8_t { Uint16, Uint32 };
enum class StepMode : uint8_t { Vertex, Instance };
/// The winding of a front face as it appears in the picture.
enum class FrontFace : uint8_t { Ccw, Cw };
enum class CullMode : uint8_t { None, Front, Back, FrontAndBack };
enum class PolygonMode : uint8_t { Fill, Line, Point };
enum class ProvokingVertex : uint8_t { First, Last };
/// The range of clip-space z, in units of w, that is kept and mapped to the viewport's depths.
enum class DepthRange : uint8_t { ZeroToOne, NegativeOneToOne };

struct PrimitiveState {
    Topology topology = Topology::TriangleList;
    /// In strips and fans, an index of all ones starts a new one. Lists ignore this.
    bool primitive_restart = true;
    FrontFace front_face = FrontFace::Ccw;
    CullMode cull_mode = CullMode::None;
    PolygonMode polygon_mode = PolygonMode::Fill;
    ProvokingVertex provoking_vertex = ProvokingVertex::First;
    DepthRange depth_range = DepthRange::ZeroToOne;
    /// Clamps depth to the viewport's range instead of clipping at the near and far planes.
    bool depth_clamp = false;
    /// A line is a rectangle this many pixels wide that ends at its two vertices.
    float line_width = 1;
    /// Primitives end after stream output, and nothing is drawn.
    bool rasterizer_discard = false;
};

enum class Domain : uint8_t { Triangles, Quads, Isolines };
enum class Spacing : uint8_t { Equal, FractionalOdd, FractionalEven };

struct TessellationState {
    Domain domain = Domain::Triangles;
    Spacing spacing = Spacing::Equal;
    /// Of the triangles that it makes, seen with u to the right and v up. With Ccw, a triangle patch whose position is
    /// u * p0 + v * p1 + w * p2 keeps the winding of p0, p1, p2.
    FrontFace winding = FrontFace::Ccw;
    bool point_mode = false;  ///< Each vertex once, as a point.

    bool operator==(const TessellationState&) const = default;
};

constexpr uint32_t vertices_per_primitive(const TessellationState& state) {
    if (state.point_mode) return 1;
    return state.domain == Domain::Isolines ? 2 : 3;
}

/// One output of the last stage before clipping, written for each vertex as 32-bit components.
struct StreamOutputElement {
    /// Which of the stage's outputs, counting members in order: 0 is a VertexOutput's position, 1 its first varying.
    uint32_t output = 0;
    uint32_t offset = 0;
};

/// Bytes of the stride that no element covers are left as they were.
struct StreamOutputLayout {
    uint32_t stride = 0;
    std::vector<StreamOutputElement> elements{};
};

/// Bit 0 passes "less", bit 1 "equal" and bit 2 "greater".
enum class Compare : uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };

enum class StencilOp : uint8_t {
    Keep,
    Zero,
    Replace,
    IncrementClamp,
    DecrementClamp,
    Invert,
    IncrementWrap,
    DecrementWrap
};

struct StencilFace {
    Compare compare = Compare::Always;
    StencilOp fail_op = StencilOp::Keep;
    StencilOp depth_fail_op = StencilOp::Keep;
    StencilOp pass_op = StencilOp::Keep;
    uint8_t read_mask = 0xFF;
    uint8_t write_mask = 0xFF;
};

/// Applies to triangles, in every polygon mode.
struct DepthBias {
    float constant = 0;  ///< In the format's smallest steps.
    float slope_scale = 0;
    float clamp = 0;  ///< The largest bias if positive, the smallest if negative.
};

struct DepthStencilState {
    Format format = Format::Undefined;  ///< Undefined for a pass without a depth attachment.
    bool depth_write = true;
    Compare depth_compare = Compare::Less;
    StencilFace stencil_front{};
    StencilFace stencil_back{};
    DepthBias bias{};
};

/// Src1 is the fragment shader's second colour, in a pipeline with one target.
// clang-format off
enum class BlendFactor : uint8_t {
    Zero, One, Src, OneMinusSrc, Dst, OneMinusDst, SrcAlpha, OneMinusSrcAlpha, DstAlpha, OneMinusDstAlpha,
    Constant, OneMinusConstant, ConstantAlpha, OneMinusConstantAlpha, SrcAlphaSaturated,
    Src1, OneMinusSrc1, Src1Alpha, OneMinusSrc1Alpha,
};
// clang-format on

/// Min and Max ignore the factors.
enum class BlendOp : uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendComponent {
    BlendFactor src_factor = BlendFactor::One;
    BlendFactor dst_factor = BlendFactor::Zero;
    BlendOp operation = BlendOp::Add;

    bool operator==(const BlendComponent&) const = default;
};

struct BlendState {
    BlendComponent color{};
    BlendComponent alpha{};

    bool operator==(const BlendState&) const = default;
};

/// "Over", for a shader that returns straight alpha.
inline constexpr BlendState alpha_blending{{BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha},
                                           {BlendFactor::One, BlendFactor::OneMinusSrcAlpha}};
inline constexpr BlendState premultiplied_blending{alpha_blending.alpha, alpha_blending.alpha};
inline constexpr BlendState additive_blending{{BlendFactor::One, BlendFactor::One},
                                              {BlendFactor::One, BlendFactor::One}};

enum class ColorWrite : uint8_t { None = 0, Red = 1, Green = 2, Blue = 4, Color = 7, Alpha = 8, All = 15 };
constexpr ColorWrite operator|(ColorWrite a, ColorWrite b) { return ColorWrite(uint8_t(a) | uint8_t(b)); }

struct ColorTargetState {
    Format format = Format::Undefined;
    std::optional<BlendState> blend{};
    ColorWrite write_mask = ColorWrite::All;
};

struct MultisampleState {
    uint32_t count = 1;  ///< 1 or 4, at Vulkan's standard positions.
    uint32_t mask = ~0U;
    bool alpha_to_coverage = false;
};

enum class Filter : uint8_t { Nearest, Linear };
enum class AddressMode : uint8_t { ClampToEdge, Repeat, MirrorRepeat, ClampToBorder, MirrorClampToEdge };
enum class BorderColor : uint8_t { TransparentBlack, OpaqueBlack, OpaqueWhite };

struct SamplerState {
    AddressMode address_u = AddressMode::ClampToEdge;
    AddressMode address_v = AddressMode::ClampToEdge;
    AddressMode address_w = AddressMode::ClampToEdge;
    Filter mag_filter = Filter::Nearest;
    Filter min_filter = Filter::Nearest;
    Filter mipmap_filter = Filter::Nearest;
    float lod_min = 0;
    float lod_max = 32;
    float lod_bias = 0;
    std::optional<Compare> compare{};
    uint32_t max_anisotropy = 1;
    BorderColor border = BorderColor::TransparentBlack;
    /// Coordinates count texels of the view's first level. It applies to 1D and 2D views.
    bool unnormalized_coordinates = false;
};

enum class ViewDimension : uint8_t { D1, D2, D2Array, Cube, CubeArray, D3 };
enum class Aspect : uint8_t { All, Depth, Stencil };

enum class Component : uint8_t { Red, Green, Blue, Alpha, Zero, One };
/// Where each component of a lookup's result comes from.
using Swizzle = std::array<Component, 4>;
inline constexpr Swizzle identity_swizzle{Component::Red, Component::Green, Component::Blue, Component::Alpha};

/// The arguments of a draw, laid out as WebGPU and Vulkan read them from an indirect buffer.
struct DrawArguments {
    uint32_t vertex_count = 0;
    uint32_t instance_count = 1;
    uint32_t first_vertex = 0;
    uint32_t first_instance = 0;
};

struct DrawIndexedArguments {
    uint32_t index_count = 0;
    uint32_t instance_count = 1;
    uint32_t first_index = 0;
    int32_t base_vertex = 0;
    uint32_t first_instance = 0;
};

/// What stream output wrote. An indirect draw from it draws those primitives, as a list.
struct StreamCounts {
    DrawArguments draw{};
    uint32_t primitives_written = 0;
    uint32_t primitives_dropped = 0;  ///< For want of room in some buffer. It saturates.
};

/// Settings that change speed and memory use, and never a byte of any picture.
struct Tuning {
    /// Finds what is visible in a tile before shading it.
    bool deferred_shading = true;
    bool hierarchical_depth = true;
    /// Bytes of binned geometry at which a pass draws what it has and starts afresh; 0 lets Tessera choose.
    uint64_t bin_memory = 0;
    /// Measures where each pass's time goes, into PassCounters::profile. Reading the clock slows the pass.
    bool profile = false;
};

}  // namespace tessera
