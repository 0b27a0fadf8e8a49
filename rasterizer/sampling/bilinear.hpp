// The linear tap of 2D and cube images for a format that is known when compiling. It gives the bits of tap_any().
#pragma once

#include "rasterizer/sampling/decode.hpp"
#include "rasterizer/sampling/footprint.hpp"
#include "rasterizer/sampling/read.hpp"
#include "rasterizer/sampling/taps.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

using CornerWords = std::array<TexelWords, 4>;

/// Returns false if the result is not finite, and so needs blend()'s care.
template <Format Known>
TESSERA_INLINE bool filter_corners(const Lookup& lookup, const CornerWords& words, const IVec2& position, Vec4& color) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    const Float right = fraction_of(position.x), down = fraction_of(position.y);
    Float sum = 0.0F;
    TESSERA_EACH_COMPONENT(c, format.channel_count) {
        Vec4 corners;
        TESSERA_EACH_COMPONENT(k, 4) corners[k] = unscaled_channel(format, words[k], c);
        if (format.depth && lookup.request.reference != nullptr) {
            const Compare compare = lookup.sampler.compare.value_or(Compare::Never);
            const Float reference = Float::load(lookup.request.reference);
            TESSERA_EACH_COMPONENT(k, 4) corners[k] = compare_depth(format, compare, reference, corners[k]);
        }
        color[c] = lerp(lerp(corners[0], corners[1], right), lerp(corners[2], corners[3], right), down);
        sum += color[c];
    }
    return !is_floating(format) || all(is_finite(sum));
}

/// A TapFunction. It compares only for depth formats.
template <Format Known>
[[gnu::noinline]] void tap_bilinear(const Lookup& lookup, const Place& place, const Int& level, Vec4& color) {
    constexpr int bytes = format_info(Known).bytes;
    const std::byte* const texels = lookup.image.texels;
    const LevelShape shape(lookup.image, level);
    const IVec2 position(linear_position(place.at.x, shape.width), linear_position(place.at.y, shape.height));
    IVec2 first(position.x >> fraction_bits, position.y >> fraction_bits);
    if ((lookup.request.offset[0] | lookup.request.offset[1]) != 0) first += IVec2(lookup.offset(0), lookup.offset(1));

    CornerWords words;
    const Int negative_at_edge = first.x | first.y | (shape.width - 2 - first.x) | (shape.height - 2 - first.y);
    if (!any(negative_at_edge < 0)) [[likely]] {
        const Int index = shape.index(first.x, first.y, place.slice);
        const Register upper_index = spill(index), lower_index = spill(index + shape.pitch);
        const auto upper = read_word_pairs<bytes>(texels, upper_index),
                   lower = read_word_pairs<bytes>(texels, lower_index);
        words = {upper[0], upper[1], lower[0], lower[1]};
    } else {
        Footprint footprint;
        find_footprint(lookup, place, level, IVec2(first.x, first.y), footprint);
        if (!footprint.is_complete()) return tap_any(lookup, place, level, all_lanes, color);
        TESSERA_EACH_COMPONENT(k, 4) words[k] = read_words(bytes, texels, footprint.index[k]);
    }
    if (!filter_corners<Known>(lookup, words, position, color)) tap_any(lookup, place, level, all_lanes, color);
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
