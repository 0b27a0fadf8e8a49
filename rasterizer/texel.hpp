// Converts between the bits of any format and the four components that shaders see, by following the format table.
// Vertex fetch, sampling, blending and copies all go through here.
#pragma once

#include <array>
#include <tessera/core/format.hpp>
#include <tessera/simd/bytes.hpp>
#include <tessera/simd/movement.hpp>
#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET {

/// A texel's bytes as up to four little-endian words.
using TexelWords = std::array<UInt, 4>;

/// From a code of 0 to 255. It is within 0.02 of a code of the standard's curve, and exact at both ends.
TESSERA_INLINE Float srgb_to_linear(const Float& code) {
    // The straight toe, plus a polynomial in the distance past its end.
    const Float t = max(code - 10.0F, 0.0F);
    const Float curve = fma(fma(fma(fma(t, 8.02432122e-14F, -6.87615936e-11F), t, 3.7528217e-08F), t, 9.13536405e-06F),
                            t, -2.9782118e-06F);
    return fma(curve, t, code * 0.000303526991F);
}

/// To a code of 0 to 255, not yet rounded, from a value in 0..1. It is within 0.01 of the standard's curve.
TESSERA_INLINE Float linear_to_srgb(const Float& value) {
    const Float t = sqrt(sqrt(value));
    const Float curve =
        fma(fma(fma(fma(t, 20.7393398F, -85.5536804F), t, 286.28479F), t, 50.0141754F), t, -16.4758663F);
    return select(value <= 0.0031308F, value * (12.92F * 255), curve);
}

/// Widens a float with five exponent bits, `mantissa` mantissa bits and no sign.
TESSERA_INLINE Float small_float_to_float(const UInt& bits, int mantissa) {
    const UInt shifted = bits << (23 - mantissa);
    const UInt rebiased = shifted + (112U << 23);
    const Float denormal = Float::from_bits(rebiased + (1U << 23)) - 0x1p-14F;
    const Float normal = Float::from_bits(select(Int(shifted) < (31 << 23), rebiased, shifted | 0x7F800000U));
    return select(Int(shifted) < (1 << 23), denormal, normal);
}

/// The inverse, for a value that is not negative. It rounds to nearest even, and overflows to infinity.
TESSERA_INLINE UInt float_to_small_float(const Float& value, int mantissa) {
    const int dropped = 23 - mantissa;
    const UInt bits = value.raw_bits();
    // Adding a number whose last place is the smallest denormal makes the hardware round there.
    const UInt magic = uint32_t(113 + dropped) << 23;
    const UInt denormal = (value + Float::from_bits(magic)).raw_bits() - magic;
    const UInt normal = (bits - (112U << 23) + ((1U << (dropped - 1)) - 1) + ((bits >> dropped) & 1)) >> dropped;
    const UInt finite = select(value < 0x1p-14F, denormal, min(normal, 31U << mantissa));
    return select(is_nan(value), 63U << (mantissa - 1), finite);
}

/// For the unsigned formats, in which a negative value becomes 0 and a finite one stays finite.
TESSERA_INLINE UInt float_to_ufloat(const Float& value, int mantissa) {
    const Float size = abs(max(0.0F, value));
    const UInt bits = float_to_small_float(size, mantissa);
    return select(is_finite(size), min(bits, (31U << mantissa) - 1), bits);
}

constexpr uint32_t low_bits(int count) { return count >= 32 ? ~0U : (1U << count) - 1; }

/// Rounds a value in 0..2^23 to the nearest whole number.
TESSERA_INLINE UInt round_code(const Float& code) { return UInt(round_in_range(code)); }

/// The format's channel `c`. Integers travel as the bits of a Float. Bits of `words` outside the texel are ignored.
TESSERA_INLINE Float unpack_channel(const FormatInfo& format, const TexelWords& words, int c) {
    const int bits = format.channels[c].bits, shift = format.channels[c].offset % 32;
    const UInt& word = words[format.channels[c].offset / 32];
    const auto field = [&]() __attribute__((always_inline)) {
        return bits == 8 ? byte_at(word, shift / 8) : (word >> shift) & low_bits(bits);
    };
    const auto signed_field = [&] { return Int(word << (32 - shift - bits)) >> (32 - bits); };
    switch (format.encoding) {
        case Encoding::Srgb:
            if (c < 3) return srgb_to_linear(Float(Int(field())));
            [[fallthrough]];
        case Encoding::Unorm: return Float(Int(field())) * (1.0F / float(low_bits(bits)));
        case Encoding::Snorm: return max(Float(signed_field()) * (1.0F / float(low_bits(bits - 1))), -1.0F);
        case Encoding::Uint: return Float::from_bits(field());
        case Encoding::Sint: return Float::from_bits(UInt(signed_field()));
        case Encoding::Float: return bits == 32 ? Float::from_bits(word) : halves_to_floats(word)[shift / 16];
        case Encoding::Ufloat: return small_float_to_float(field(), bits - 5);
        case Encoding::SharedExponent: return Float(Int(field())) * Float::from_bits(((word >> 27) + (127 - 24)) << 23);
    }
    __builtin_unreachable();
}

/// What a format without channel `c` reads there: 0, or 1 for alpha.
TESSERA_INLINE Float missing_channel(ScalarType type, int c) {
    if (c < 3) return 0.0F;
    return type == ScalarType::Float ? Float(1.0F) : Float::from_bits(1U);
}

TESSERA_INLINE Vec4 unpack_texel(const FormatInfo& format, const TexelWords& words) {
    TESSERA_RETURN_COMPONENTS(
        Vec4, i < format.channel_count ? unpack_channel(format, words, i) : missing_channel(format.scalar_type(), i));
}

/// The bits of channel `c`, not yet shifted into place. Values out of range saturate, and NaN gives a normalised 0.
TESSERA_INLINE UInt pack_channel(const FormatInfo& format, const Float& value, int c) {
    const int bits = format.channels[c].bits;
    const auto largest_signed = int32_t(low_bits(bits - 1));
    switch (format.encoding) {
        case Encoding::Srgb:
            if (c < 3) return round_code(linear_to_srgb(clamp(value, 0.0F, 1.0F)));
            [[fallthrough]];
            // Clamping from below as an integer spares the multipliers. No target converts NaN, or a number too low, to
            // more than 0.
        case Encoding::Unorm: return UInt(max(round_in_range(min(1.0F, value) * float(low_bits(bits))), 0));
        case Encoding::Snorm:
            return round_code(select(is_nan(value), 0.0F, clamp(value, -1.0F, 1.0F)) * float(largest_signed)) &
                   low_bits(bits);
        case Encoding::Uint: return min(value.raw_bits(), low_bits(bits));
        case Encoding::Sint:
            return UInt(clamp(Int(value.raw_bits()), ~largest_signed, largest_signed)) & low_bits(bits);
        case Encoding::Float: return bits == 32 ? float_bits(value) : floats_to_halves(value, 0.0F);
        case Encoding::Ufloat: return float_to_ufloat(value, bits - 5);
        case Encoding::SharedExponent: break;
    }
    return 0;
}

/// Follows "RGB to Shared Exponent Conversion" in the Vulkan specification.
inline UInt pack_shared_exponent(const Vec3& color) {
    const Vec3 clamped = clamp(color, 0.0F, 65408.0F);
    const Float largest = max(max(clamped.x, clamped.y), max(clamped.z, 0x1p-16F));
    // Adding half a step of the 9-bit mantissa carries into the exponent exactly when rounding would.
    const UInt exponent = ((largest.raw_bits() + 0x4000) >> 23) - (127 - 16);
    // Counting in half steps rounds exactly, whereas adding 0.5 to a float could itself round up.
    const Float half_steps = Float::from_bits((127 + 25 - exponent) << 23);
    UInt word = exponent << 27;
    for (int c = 0; c < 3; ++c) word |= UInt((truncate_in_range(clamped[c] * half_steps) + 1) >> 1) << (9 * c);
    return word;
}

/// Rgba8Unorm, for which packing does the clamping from below.
TESSERA_INLINE UInt pack_unorm_bytes(const Vec4& color) {
    const auto code = [&](int c) { return round_in_range(min(1.0F, color[c]) * 255.0F); };
    return pack_bytes(code(0), code(1), code(2), code(3));
}

TESSERA_INLINE TexelWords pack_texel(const FormatInfo& format, const Vec4& color) {
    if (format.format == Format::Rgba8Unorm) return {pack_unorm_bytes(color), 0, 0, 0};
    if (format.format == Format::Rgba16Float) {
        return {floats_to_halves(color.x, color.y), floats_to_halves(color.z, color.w), 0, 0};
    }
    if (format.encoding == Encoding::SharedExponent) return {pack_shared_exponent(color.xyz()), 0, 0, 0};
    TexelWords words{0, 0, 0, 0};
    TESSERA_EACH_COMPONENT(c, 4) {
        const int offset = format.channels[c].offset;
        if (c < format.channel_count) words[offset / 32] |= pack_channel(format, color[c], c) << (offset % 32);
    }
    return words;
}

/// The same two for a format that is known only at run time, compiled once.
void unpack_any(const FormatInfo& format, const TexelWords& words, Vec4& color);
void pack_any(const FormatInfo& format, const Vec4& color, TexelWords& words);

/// A format that is known when compiling, so that the table folds away.
template <Format Known>
struct FixedCodec {
    static constexpr FormatInfo info = format_info(Known);
    TESSERA_INLINE static Vec4 unpack(const TexelWords& words) { return unpack_texel(info, words); }
    TESSERA_INLINE static TexelWords pack(const Vec4& color) { return pack_texel(info, color); }
};

/// Any format, with FixedCodec's members and results.
struct AnyCodec {
    const FormatInfo& info;
    [[nodiscard]] TESSERA_INLINE Vec4 unpack(const TexelWords& words) const {
        Vec4 color;
        unpack_any(info, words, color);
        return color;
    }
    [[nodiscard]] TESSERA_INLINE TexelWords pack(const Vec4& color) const {
        TexelWords words;
        pack_any(info, color, words);
        return words;
    }
};

/// Reads `count` texels, at most 16, that lie side by side. The other lanes get zeros. Not for the Rgb32 formats.
TexelWords load_texels(const FormatInfo& format, const std::byte* from, size_t count);
/// Writes the first `count` lanes side by side.
void store_texels(const FormatInfo& format, std::byte* to, size_t count, const TexelWords& words);

}  // namespace tessera::inline TESSERA_TARGET
