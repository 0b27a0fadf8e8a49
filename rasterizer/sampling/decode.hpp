// The values that filters work on. An unsigned normalised channel stays an "unscaled" whole number until all filtering
// is done, which saves a multiplication for each texel; every other channel is what the shader would see.
#pragma once

#include <tessera/core/state.hpp>

#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

constexpr bool has_scale(const FormatInfo& format, int c) {
    return format.encoding == Encoding::Unorm || (format.encoding == Encoding::Srgb && c == 3);
}

/// Whether a texel can be infinite, NaN or a negative zero.
constexpr bool is_floating(const FormatInfo& format) {
    return format.encoding == Encoding::Float || format.encoding == Encoding::Ufloat;
}

/// How many bits up an unscaled code lies. It is masked where it is, unless it would reach the sign.
constexpr int code_shift(FormatInfo::Channel channel) {
    return channel.offset % 32 + channel.bits < 32 ? channel.offset % 32 : 0;
}

TESSERA_INLINE Float unscaled_channel(const FormatInfo& format, const TexelWords& words, int c) {
    if (!has_scale(format, c)) return unpack_channel(format, words, c);
    const FormatInfo::Channel channel = format.channels[c];
    const UInt& word = words[channel.offset / 32];
    const int shift = channel.offset % 32;
    return Float(Int(code_shift(channel) == shift ? word & (low_bits(channel.bits) << shift) : word >> shift));
}

/// What unpack_channel() gives for the texel whose unscaled channel is `value`.
TESSERA_INLINE Float scaled_channel(const FormatInfo& format, const Float& value, int c) {
    if (!has_scale(format, c)) return value;
    return value * (1.0F / float(low_bits(format.channels[c].bits) << code_shift(format.channels[c])));
}

/// 1 where `reference` passes the comparison with an unscaled depth, and 0 elsewhere.
TESSERA_INLINE Float compare_depth(const FormatInfo& format, Compare compare, const Float& reference,
                                   const Float& unscaled) {
    const Float a = has_scale(format, 0) ? clamp(reference, 0.0F, 1.0F) : reference;
    const Float b = scaled_channel(format, unscaled, 0);
    const auto one_if = [](const Bool& passes) { return select(passes, 1.0F, 0.0F); };
    switch (compare) {
        case Compare::Never: return 0.0F;
        case Compare::Less: return one_if(a < b);
        case Compare::Equal: return one_if(a == b);
        case Compare::LessEqual: return one_if(a <= b);
        case Compare::Greater: return one_if(a > b);
        case Compare::NotEqual: return one_if(a != b);
        case Compare::GreaterEqual: return one_if(a >= b);
        case Compare::Always: break;
    }
    return 1.0F;
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
