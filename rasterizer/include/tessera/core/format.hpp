// Every texel and vertex format, described once.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tessera {

/// WebGPU's texture formats, and the 16-bit ones that Vulkan demands, all named from the lowest bits up. Rgb32 formats
/// are for vertices only. Rgb9e5Ufloat and the Bc formats cannot be rendered to.
// clang-format off
enum class Format : uint8_t {
    Undefined,
    R8Unorm, R8Snorm, R8Uint, R8Sint,
    Rg8Unorm, Rg8Snorm, Rg8Uint, Rg8Sint,
    Rgba8Unorm, Rgba8UnormSrgb, Rgba8Snorm, Rgba8Uint, Rgba8Sint, Bgra8Unorm, Bgra8UnormSrgb,
    R16Unorm, R16Snorm, R16Uint, R16Sint, R16Float,
    Rg16Unorm, Rg16Snorm, Rg16Uint, Rg16Sint, Rg16Float,
    Rgba16Unorm, Rgba16Snorm, Rgba16Uint, Rgba16Sint, Rgba16Float,
    R32Uint, R32Sint, R32Float,
    Rg32Uint, Rg32Sint, Rg32Float,
    Rgb32Uint, Rgb32Sint, Rgb32Float,
    Rgba32Uint, Rgba32Sint, Rgba32Float,
    Rgb10a2Unorm, Rgb10a2Uint, Rg11b10Ufloat, Rgb9e5Ufloat,
    B5g6r5Unorm, Bgr5a1Unorm, Argb4Unorm,
    Depth16Unorm, Depth32Float, Depth32FloatStencil8,
    Bc1RgbUnorm, Bc1RgbUnormSrgb, Bc1RgbaUnorm, Bc1RgbaUnormSrgb, Bc2RgbaUnorm, Bc2RgbaUnormSrgb,
    Bc3RgbaUnorm, Bc3RgbaUnormSrgb, Bc4RUnorm, Bc4RSnorm, Bc5RgUnorm, Bc5RgSnorm,
    Bc6hRgbUfloat, Bc6hRgbFloat, Bc7RgbaUnorm, Bc7RgbaUnormSrgb,
};
// clang-format on

/// What a shader sees in each component.
enum class ScalarType : uint8_t { Float, Sint, Uint };

/// How a channel's bits stand for a number. Srgb leaves alpha as Unorm; Ufloat is a float with five exponent bits and
/// no sign; SharedExponent has three mantissas under the texel's top five bits.
enum class Encoding : uint8_t { Unorm, Snorm, Srgb, Uint, Sint, Float, Ufloat, SharedExponent };

struct FormatInfo {
    /// A bit field of the little-endian texel. None crosses a 32-bit word.
    struct Channel {
        uint8_t offset = 0;
        uint8_t bits = 0;
    };

    Format format{};
    std::string_view name;
    Encoding encoding{};
    uint8_t bytes = 0;
    uint8_t channel_count = 0;
    std::array<Channel, 4> channels{};  ///< Red (or depth), green, blue, alpha.
    bool depth = false;
    bool stencil = false;  ///< The low byte of the texel's second word.
    /// A compressed format has blocks of 4x4 texels, of `bytes` each. It is sampled from a copy in this format.
    Format decoded = Format::Undefined;

    [[nodiscard]] constexpr bool compressed() const { return decoded != Format::Undefined; }
    [[nodiscard]] constexpr int words() const { return (bytes + 3) / 4; }
    [[nodiscard]] constexpr ScalarType scalar_type() const {
        if (encoding == Encoding::Uint) return ScalarType::Uint;
        return encoding == Encoding::Sint ? ScalarType::Sint : ScalarType::Float;
    }
};

namespace detail {

/// Channels in order, lowest bits first.
constexpr FormatInfo packed(Format format, std::string_view name, Encoding encoding, std::array<uint8_t, 4> bits) {
    FormatInfo info{.format = format, .name = name, .encoding = encoding};
    uint8_t offset = 0;
    for (const uint8_t width : bits) {
        if (width != 0) info.channels[info.channel_count++] = {offset, width};
        offset += width;
    }
    info.bytes = uint8_t((offset + 7) / 8);
    return info;
}
constexpr FormatInfo blue_first(FormatInfo info) {
    std::swap(info.channels[0], info.channels[2]);
    return info;
}
constexpr FormatInfo alpha_first(FormatInfo info) {
    info.channels = {info.channels[1], info.channels[2], info.channels[3], info.channels[0]};
    return info;
}
constexpr FormatInfo as_depth(FormatInfo info) {
    info.depth = true;
    return info;
}
constexpr FormatInfo with_stencil(FormatInfo info) {
    info.stencil = true;
    info.bytes = 8;
    return info;
}

#define TESSERA_BLOCKS(name, encoding, bytes, channels, decoded) \
    FormatInfo { Format::name, #name, Encoding::encoding, bytes, channels, {}, false, false, Format::decoded }
#define TESSERA_FORMAT(name, encoding, ...) packed(Format::name, #name, Encoding::encoding, {__VA_ARGS__})
inline constexpr std::array format_table{
    TESSERA_FORMAT(Undefined, Unorm, 0),
    TESSERA_FORMAT(R8Unorm, Unorm, 8),
    TESSERA_FORMAT(R8Snorm, Snorm, 8),
    TESSERA_FORMAT(R8Uint, Uint, 8),
    TESSERA_FORMAT(R8Sint, Sint, 8),
    TESSERA_FORMAT(Rg8Unorm, Unorm, 8, 8),
    TESSERA_FORMAT(Rg8Snorm, Snorm, 8, 8),
    TESSERA_FORMAT(Rg8Uint, Uint, 8, 8),
    TESSERA_FORMAT(Rg8Sint, Sint, 8, 8),
    TESSERA_FORMAT(Rgba8Unorm, Unorm, 8, 8, 8, 8),
    TESSERA_FORMAT(Rgba8UnormSrgb, Srgb, 8, 8, 8, 8),
    TESSERA_FORMAT(Rgba8Snorm, Snorm, 8, 8, 8, 8),
    TESSERA_FORMAT(Rgba8Uint, Uint, 8, 8, 8, 8),
    TESSERA_FORMAT(Rgba8Sint, Sint, 8, 8, 8, 8),
    blue_first(TESSERA_FORMAT(Bgra8Unorm, Unorm, 8, 8, 8, 8)),
    blue_first(TESSERA_FORMAT(Bgra8UnormSrgb, Srgb, 8, 8, 8, 8)),
    TESSERA_FORMAT(R16Unorm, Unorm, 16),
    TESSERA_FORMAT(R16Snorm, Snorm, 16),
    TESSERA_FORMAT(R16Uint, Uint, 16),
    TESSERA_FORMAT(R16Sint, Sint, 16),
    TESSERA_FORMAT(R16Float, Float, 16),
    TESSERA_FORMAT(Rg16Unorm, Unorm, 16, 16),
    TESSERA_FORMAT(Rg16Snorm, Snorm, 16, 16),
    TESSERA_FORMAT(Rg16Uint, Uint, 16, 16),
    TESSERA_FORMAT(Rg16Sint, Sint, 16, 16),
    TESSERA_FORMAT(Rg16Float, Float, 16, 16),
    TESSERA_FORMAT(Rgba16Unorm, Unorm, 16, 16, 16, 16),
    TESSERA_FORMAT(Rgba16Snorm, Snorm, 16, 16, 16, 16),
    TESSERA_FORMAT(Rgba16Uint, Uint, 16, 16, 16, 16),
    TESSERA_FORMAT(Rgba16Sint, Sint, 16, 16, 16, 16),
    TESSERA_FORMAT(Rgba16Float, Float, 16, 16, 16, 16),
    TESSERA_FORMAT(R32Uint, Uint, 32),
    TESSERA_FORMAT(R32Sint, Sint, 32),
    TESSERA_FORMAT(R32Float, Float, 32),
    TESSERA_FORMAT(Rg32Uint, Uint, 32, 32),
    TESSERA_FORMAT(Rg32Sint, Sint, 32, 32),
    TESSERA_FORMAT(Rg32Float, Float, 32, 32),
    TESSERA_FORMAT(Rgb32Uint, Uint, 32, 32, 32),
    TESSERA_FORMAT(Rgb32Sint, Sint, 32, 32, 32),
    TESSERA_FORMAT(Rgb32Float, Float, 32, 32, 32),
    TESSERA_FORMAT(Rgba32Uint, Uint, 32, 32, 32, 32),
    TESSERA_FORMAT(Rgba32Sint, Sint, 32, 32, 32, 32),
    TESSERA_FORMAT(Rgba32Float, Float, 32, 32, 32, 32),
    TESSERA_FORMAT(Rgb10a2Unorm, Unorm, 10, 10, 10, 2),
    TESSERA_FORMAT(Rgb10a2Uint, Uint, 10, 10, 10, 2),
    TESSERA_FORMAT(Rg11b10Ufloat, Ufloat, 11, 11, 10),
    TESSERA_FORMAT(Rgb9e5Ufloat, SharedExponent, 9, 9, 9),
    blue_first(TESSERA_FORMAT(B5g6r5Unorm, Unorm, 5, 6, 5)),
    blue_first(TESSERA_FORMAT(Bgr5a1Unorm, Unorm, 5, 5, 5, 1)),
    alpha_first(TESSERA_FORMAT(Argb4Unorm, Unorm, 4, 4, 4, 4)),
    as_depth(TESSERA_FORMAT(Depth16Unorm, Unorm, 16)),
    as_depth(TESSERA_FORMAT(Depth32Float, Float, 32)),
    with_stencil(as_depth(TESSERA_FORMAT(Depth32FloatStencil8, Float, 32))),
    TESSERA_BLOCKS(Bc1RgbUnorm, Unorm, 8, 3, Rgba8Unorm),
    TESSERA_BLOCKS(Bc1RgbUnormSrgb, Srgb, 8, 3, Rgba8UnormSrgb),
    TESSERA_BLOCKS(Bc1RgbaUnorm, Unorm, 8, 4, Rgba8Unorm),
    TESSERA_BLOCKS(Bc1RgbaUnormSrgb, Srgb, 8, 4, Rgba8UnormSrgb),
    TESSERA_BLOCKS(Bc2RgbaUnorm, Unorm, 16, 4, Rgba8Unorm),
    TESSERA_BLOCKS(Bc2RgbaUnormSrgb, Srgb, 16, 4, Rgba8UnormSrgb),
    TESSERA_BLOCKS(Bc3RgbaUnorm, Unorm, 16, 4, Rgba8Unorm),
    TESSERA_BLOCKS(Bc3RgbaUnormSrgb, Srgb, 16, 4, Rgba8UnormSrgb),
    TESSERA_BLOCKS(Bc4RUnorm, Unorm, 8, 1, R8Unorm),
    TESSERA_BLOCKS(Bc4RSnorm, Snorm, 8, 1, R8Snorm),
    TESSERA_BLOCKS(Bc5RgUnorm, Unorm, 16, 2, Rg8Unorm),
    TESSERA_BLOCKS(Bc5RgSnorm, Snorm, 16, 2, Rg8Snorm),
    TESSERA_BLOCKS(Bc6hRgbUfloat, Ufloat, 16, 3, Rgba16Float),
    TESSERA_BLOCKS(Bc6hRgbFloat, Float, 16, 3, Rgba16Float),
    TESSERA_BLOCKS(Bc7RgbaUnorm, Unorm, 16, 4, Rgba8Unorm),
    TESSERA_BLOCKS(Bc7RgbaUnormSrgb, Srgb, 16, 4, Rgba8UnormSrgb),
};
#undef TESSERA_FORMAT
#undef TESSERA_BLOCKS

constexpr bool format_table_is_in_order() {
    for (size_t i = 0; i < format_table.size(); ++i) {
        if (size_t(format_table[i].format) != i) return false;
    }
    return true;
}
static_assert(format_table_is_in_order());

}  // namespace detail

inline constexpr size_t format_count = detail::format_table.size();

constexpr const FormatInfo& format_info(Format format) { return detail::format_table[size_t(format)]; }

}  // namespace tessera
