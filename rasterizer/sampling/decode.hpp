// The values that filters work on. An unsigned normalised or sRGB channel stays an "unscaled" whole number until all
// filtering is done, which saves a multiplication for each texel; every other channel is what the shader would see.
#pragma once

#include <functional>
#include <tessera/simd/bytes.hpp>

#include "rasterizer/sampling/lookup.hpp"
#include "rasterizer/sampling/srgb.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

constexpr bool has_scale(const FormatInfo& format) {
    return format.encoding == Encoding::Unorm || format.encoding == Encoding::Srgb;
}

constexpr bool is_srgb(const FormatInfo& format, int c) { return format.encoding == Encoding::Srgb && c < 3; }

/// Rgba8 or Bgra8, unsigned normalised or sRGB.
constexpr bool has_four_bytes(const FormatInfo& format) { return has_scale(format) && format.channels[3].bits == 8; }

/// Whether a texel can be infinite, NaN or a negative zero.
constexpr bool is_floating(const FormatInfo& format) {
    return format.encoding == Encoding::Float || format.encoding == Encoding::Ufloat;
}

/// How many bits up an unscaled code lies. It is masked where it is, unless it would reach the sign.
constexpr int code_shift(FormatInfo::Channel channel) {
    return channel.offset % 32 + channel.bits < 32 ? channel.offset % 32 : 0;
}

TESSERA_INLINE Float unscaled_channel(const FormatInfo& format, const TexelWords& words, int c) {
    const FormatInfo::Channel channel = format.channels[c];
    const UInt& word = words[channel.offset / 32];
    const int shift = channel.offset % 32;

    if (!has_scale(format)) return unpack_channel(format, words, c);
    if (is_srgb(format, c)) return Float(Int(srgb_light<0>((word >> shift) & 0xFF)));
    return Float(Int(code_shift(channel) == shift ? word & (low_bits(channel.bits) << shift) : word >> shift));
}

/// What the shader sees for an unscaled value.
TESSERA_INLINE Float scaled_channel(const FormatInfo& format, const Float& value, int c) {
    if (!has_scale(format)) return value;
    if (is_srgb(format, c)) return value * (1.0F / srgb_white);
    return value * (1.0F / float(low_bits(format.channels[c].bits) << code_shift(format.channels[c])));
}

/// Channel `c` of an unscaled colour as the shader sees it.
TESSERA_INLINE Float visible_channel(const FormatInfo& format, bool compared, const Vec4& color, int c) {
    if (compared) return c == 0 ? color.x : missing_channel(ScalarType::Float, c);
    return c < format.channel_count ? scaled_channel(format, color[c], c) : missing_channel(format.scalar_type(), c);
}

/// Replaces each of `count` unscaled depths with 1 if the reference passes the comparison with it, or else 0.
TESSERA_INLINE void compare_depths(const Lookup& lookup, const Register* references, const FormatInfo& format,
                                   int count, Vec4& depths) {
    const Float given = Float::load(references);
    const Float reference = has_scale(format) ? clamp(given, 0.0F, 1.0F) : given;
    const auto each = [&](auto passes) __attribute__((always_inline)) {
        TESSERA_EACH_COMPONENT(k, count) {
            depths[k] = select(passes(reference, scaled_channel(format, depths[k], 0)), 1.0F, 0.0F);
        }
    };
    switch (lookup.sampler.compare.value_or(Compare::Never)) {
        case Compare::Never: each([](const Float&, const Float&) { return Bool(false); }); break;
        case Compare::Less: each(std::less()); break;
        case Compare::Equal: each(std::equal_to()); break;
        case Compare::LessEqual: each(std::less_equal()); break;
        case Compare::Greater: each(std::greater()); break;
        case Compare::NotEqual: each(std::not_equal_to()); break;
        case Compare::GreaterEqual: each(std::greater_equal()); break;
        case Compare::Always: each([](const Float&, const Float&) { return Bool(true); }); break;
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
