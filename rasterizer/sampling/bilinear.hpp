// Bilinear and trilinear filtering at a plan's sites, for a format that is known when compiling.
#pragma once

#include "rasterizer/sampling/decode.hpp"
#include "rasterizer/sampling/plan.hpp"
#include "rasterizer/sampling/read.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

template <int Bytes, bool Interior>
TESSERA_INLINE std::array<TexelWords, 4> read_corner_words(const std::byte* texels, const Site& site) {
    const auto& index = site.footprint.index;
    if (Interior || site.interior) [[likely]] {
        const auto upper = read_word_pairs<Bytes>(texels, index[0]), lower = read_word_pairs<Bytes>(texels, index[2]);
        return {upper[0], upper[1], lower[0], lower[1]};
    }
    return {read_words(Bytes, texels, index[0]), read_words(Bytes, texels, index[1]),
            read_words(Bytes, texels, index[2]), read_words(Bytes, texels, index[3])};
}

/// Filters four 8-bit channels in integers. Floats would round no sooner, so the bits are theirs; byte_scale() takes
/// out the powers of two that the weights leave in.
template <Format Known, bool Interior>
TESSERA_INLINE Vec4 filter_bytes(const std::byte* texels, const Site& site) {
    static_assert(fraction_bits == 8);
    const auto& index = site.footprint.index;
    const auto word = [&](int k) { return gather<4>(texels, index[k].lane); };
    const auto channels = Interior || site.interior ? gather_transposed_bytes(texels, index[0].lane, index[2].lane)
                                                    : transpose_bytes(word(0), word(2), word(1), word(3));
    // A weight of 256 does not fit a byte; but then both rows are the same, and 255 and 1 do as well.
    const UInt down = max(UInt(site.position.y) & 255, 1), right = UInt(site.position.x) & 255;
    const UInt row_weights = down * 0x00FF00FF + 0x01000100, column_weights = right * 0xFFFF + 0x100;
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    Vec4 color;
    TESSERA_EACH_COMPONENT(c, 4) {
        const UInt& codes = channels[format.channels[c].offset / 8];
        if (is_srgb(format, c)) {
            const Float upper(dot_halves(srgb_light<0>(codes), column_weights));
            const Float lower(dot_halves(srgb_light<1>(codes), column_weights));
            color[c] = lerp(upper, lower, fraction_of(site.position.y));
        } else {
            // The codes are the signed operand, so they go through 128 too low.
            const UInt columns = dot_bytes(row_weights, codes ^ 0x80808080U);
            color[c] = Float(dot_halves(columns, column_weights) + (128 << 16));
        }
    }
    return color;
}

constexpr float byte_scale(const FormatInfo& format, int c) {
    return is_srgb(format, c) ? 0x1p-8F / srgb_white : 0x1p-16F / 255;
}

/// `Interior` says that the site is known to be.
template <Format Known, bool Interior = false>
TESSERA_INLINE Vec4 filter_site(const Lookup& lookup, bool compared, const Site& site) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    if constexpr (has_four_bytes(format)) return filter_bytes<Known, Interior>(lookup.image.texels, site);
    const auto words = read_corner_words<format.bytes, Interior>(lookup.image.texels, site);
    const Float right = fraction_of(site.position.x), down = fraction_of(site.position.y);
    Vec4 color(0.0F);
    TESSERA_EACH_COMPONENT(c, format.channel_count) {
        Vec4 corners;
        TESSERA_EACH_COMPONENT(k, 4) corners[k] = unscaled_channel(format, words[k], c);
        if (compared) compare_depths(lookup, format, 4, corners);
        color[c] = lerp(lerp(corners[0], corners[1], right), lerp(corners[2], corners[3], right), down);
    }
    return color;
}

TESSERA_INLINE Vec4 between_levels(const FormatInfo& format, Vec4 color, const Vec4& next, const Int& lod) {
    TESSERA_EACH_COMPONENT(c, format.channel_count) color[c] = lerp(color[c], next[c], fraction_of(lod));
    return color;
}

/// A ReadFunction.
template <Format Known>
TESSERA_INLINE void read_known(const FormatInfo& /*format*/, const std::byte* texels, const Register& index,
                               Vec4& color) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    const TexelWords words = read_words(format.bytes, texels, index);
    TESSERA_EACH_COMPONENT(c, format.channel_count) color[c] = unscaled_channel(format, words, c);
}

/// Returns false for results that are not finite, which need blend()'s care.
TESSERA_INLINE bool finish_color(const FormatInfo& format, bool compared, Vec4 unscaled, Vec4& color) {
    const bool may_overflow = is_floating(format) && !compared;
    if (may_overflow) unscaled += Float(0.0F);  // as filter_levels() does
    TESSERA_EACH_COMPONENT(c, 4) color[c] = visible_channel(format, compared, unscaled, c);
    return !may_overflow || all(is_finite((unscaled.x + unscaled.y) + (unscaled.z + unscaled.w)));
}

/// The same for what filter_site() gives.
template <Format Known>
TESSERA_INLINE bool finish_filtered(bool compared, const Vec4& filtered, Vec4& color) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    if constexpr (!has_four_bytes(format)) return finish_color(format, compared, filtered, color);
    TESSERA_EACH_COMPONENT(c, 4) color[c] = filtered[c] * byte_scale(format, c);
    return true;
}

/// A SiteFunction. It compares only for depth formats.
template <Format Known>
[[gnu::flatten, gnu::noinline]] bool filter_sites(const Lookup& lookup, const Plan& plan, Vec4& color) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    const bool compared = format.depth && lookup.request.reference != nullptr;
    if (plan.linear == 0) {
        Vec4 texel(0.0F);
        read_known<Known>(format, lookup.image.texels, plan.sites[0].footprint.index[0], texel);
        if (compared) compare_depths(lookup, format, 1, texel);
        return finish_color(format, compared, texel, color);
    }
    // The next level comes first, so that a lone level's colour never has to wait in memory.
    Vec4 next;
    if (plan.reads_next_level) next = filter_site<Known>(lookup, compared, plan.sites[1]);
    Vec4 filtered = filter_site<Known>(lookup, compared, plan.sites[0]);
    if (plan.reads_next_level) filtered = between_levels(format, filtered, next, plan.lod);
    return finish_filtered<Known>(compared, filtered, color);
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
