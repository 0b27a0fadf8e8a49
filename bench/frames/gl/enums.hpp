// OpenGL's names for Tessera's formats and states.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <array>
#include <cstddef>
#include <tessera/core/state.hpp>

namespace tessera::bench::gl {

/// A constant for each of Enum's values, in their order.
template <class Enum, size_t Count>
struct Table {
    std::array<GLenum, Count> values;

    constexpr GLenum operator[](Enum key) const { return values.at(size_t(key)); }
};

template <class Enum, class... Values>
constexpr Table<Enum, sizeof...(Values)> table(Values... values) {
    return {{GLenum(values)...}};
}

inline constexpr auto topologies = table<Topology>(GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP,
                                                   GL_TRIANGLE_FAN, GL_LINES_ADJACENCY, GL_LINE_STRIP_ADJACENCY,
                                                   GL_TRIANGLES_ADJACENCY, GL_TRIANGLE_STRIP_ADJACENCY, GL_PATCHES);
inline constexpr auto index_types = table<IndexFormat>(GL_UNSIGNED_SHORT, GL_UNSIGNED_INT);
/// Reversed, because the picture's top row is OpenGL's bottom row.
inline constexpr auto front_faces = table<FrontFace>(GL_CW, GL_CCW);
inline constexpr auto cull_modes = table<CullMode>(GL_NONE, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK);
inline constexpr auto polygon_modes = table<PolygonMode>(GL_FILL, GL_LINE, GL_POINT);
inline constexpr auto polygon_offsets =
    table<PolygonMode>(GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT);
inline constexpr auto provoking_vertices =
    table<ProvokingVertex>(GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION);
inline constexpr auto depth_ranges = table<DepthRange>(GL_ZERO_TO_ONE, GL_NEGATIVE_ONE_TO_ONE);
inline constexpr auto comparisons =
    table<Compare>(GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS);
inline constexpr auto stencil_ops =
    table<StencilOp>(GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP);
inline constexpr auto blend_factors = table<BlendFactor>(
    GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA,
    GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
    GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE);
inline constexpr auto blend_ops =
    table<BlendOp>(GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX);
inline constexpr auto address_modes =
    table<AddressMode>(GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER, GL_MIRROR_CLAMP_TO_EDGE);
inline constexpr auto mag_filters = table<Filter>(GL_NEAREST, GL_LINEAR);
/// By the filter between levels, then by the filter within a level.
inline constexpr std::array min_filters{table<Filter>(GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST),
                                        table<Filter>(GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR)};
inline constexpr auto texture_targets = table<ViewDimension>(
    GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_3D);

// clang-format off
inline constexpr auto internal_formats = table<Format>(
    GL_NONE,
    GL_R8, GL_R8_SNORM, GL_R8UI, GL_R8I,
    GL_RG8, GL_RG8_SNORM, GL_RG8UI, GL_RG8I,
    GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA8_SNORM, GL_RGBA8UI, GL_RGBA8I, GL_RGBA8, GL_SRGB8_ALPHA8,
    GL_R16, GL_R16_SNORM, GL_R16UI, GL_R16I, GL_R16F,
    GL_RG16, GL_RG16_SNORM, GL_RG16UI, GL_RG16I, GL_RG16F,
    GL_RGBA16, GL_RGBA16_SNORM, GL_RGBA16UI, GL_RGBA16I, GL_RGBA16F,
    GL_R32UI, GL_R32I, GL_R32F,
    GL_RG32UI, GL_RG32I, GL_RG32F,
    GL_RGB32UI, GL_RGB32I, GL_RGB32F,
    GL_RGBA32UI, GL_RGBA32I, GL_RGBA32F,
    GL_RGB10_A2, GL_RGB10_A2UI, GL_R11F_G11F_B10F, GL_RGB9_E5,
    GL_RGB565, GL_RGB5_A1, GL_RGBA4,
    GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8);
// clang-format on
static_assert(internal_formats.values.size() == size_t(Format::Bc1RgbUnorm), "frames hold no compressed textures");

constexpr bool is_blue_first(const FormatInfo& format) { return format.channels[0].offset != 0; }

/// The channels of a texel in memory.
constexpr GLenum pixel_format(const FormatInfo& format) {
    constexpr std::array<GLenum, 4> real{GL_RED, GL_RG, GL_RGB, GL_RGBA};
    constexpr std::array<GLenum, 4> integer{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER, GL_RGBA_INTEGER};
    if (format.depth) return format.stencil ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT;
    if (is_blue_first(format) && format.channel_count == 4) return GL_BGRA;
    return (format.scalar_type() == ScalarType::Float ? real : integer).at(format.channel_count - 1);
}

/// The type of each channel of a texel or a vertex attribute in memory, or of all of them if they are packed.
constexpr GLenum data_type(const FormatInfo& format) {
    const bool is_signed = format.encoding == Encoding::Snorm || format.encoding == Encoding::Sint;
    const int bits = format.channels[0].bits;
    if (format.stencil) return GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
    if (format.encoding == Encoding::Float) return bits == 16 ? GL_HALF_FLOAT : GL_FLOAT;
    switch (bits) {
        case 4: return GL_UNSIGNED_SHORT_4_4_4_4;
        case 5: return format.channel_count == 3 ? GL_UNSIGNED_SHORT_5_6_5 : GL_UNSIGNED_SHORT_1_5_5_5_REV;
        case 8: return is_signed ? GL_BYTE : GL_UNSIGNED_BYTE;
        case 9: return GL_UNSIGNED_INT_5_9_9_9_REV;
        case 10: return GL_UNSIGNED_INT_2_10_10_10_REV;
        case 11: return GL_UNSIGNED_INT_10F_11F_11F_REV;
        case 16: return is_signed ? GL_SHORT : GL_UNSIGNED_SHORT;
        default: return is_signed ? GL_INT : GL_UNSIGNED_INT;
    }
}

}  // namespace tessera::bench::gl
