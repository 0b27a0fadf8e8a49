// Bilinear and trilinear filtering at a plan's sites, for a format that is known when compiling.
#pragma once

#include "rasterizer/sampling/decode.hpp"
#include "rasterizer/sampling/plan.hpp"
#include "rasterizer/sampling/read.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

template <int Bytes>
TESSERA_INLINE std::array<TexelWords, 4> read_corner_words(const std::byte* texels, const Site& site) {
    const auto& index = site.footprint.index;
    if (site.interior) [[likely]] {
        const auto upper = read_word_pairs<Bytes>(texels, index[0]), lower = read_word_pairs<Bytes>(texels, index[2]);
        return {upper[0], upper[1], lower[0], lower[1]};
    }
    return {read_words(Bytes, texels, index[0]), read_words(Bytes, texels, index[1]),
            read_words(Bytes, texels, index[2]), read_words(Bytes, texels, index[3])};
}

TESSERA_INLINE Float lerp_corners(const Vec4& corners, const Float& right, const Float& down) {
    return lerp(lerp(corners[0], corners[1], right), lerp(corners[2], corners[3], right), down);
}

/// Filters four 8-bit channels in integers. Floats would round no sooner, so the bits are theirs, once byte_offset() is
/// added and byte_scale() has taken out the powers of two that the weights leave in.
template <Format Known>
TESSERA_INLINE Vec4 filter_bytes(const std::byte* texels, const Site& site) {
    static_assert(fraction_bits == 8);
    const auto& index = site.footprint.index;
    const auto word = [&](int k) { return gather<4>(texels, index[k].lane); };
    const auto channels = site.interior ? gather_transposed_bytes(texels, index[0].lane, index[2].lane)
                                        : transpose_bytes(word(0), word(2), word(1), word(3));
    // A weight of 256 does not fit a byte; but then both rows are the same, and 255 and 1 do as well.
    const UInt down = max(UInt(site.position.y) & 255, 1);
    const UInt row_weights = shuffle_bytes<0, 1, 0, 1>((down << 8) - down + 0x100);
    const UInt column_weights =
        shuffle_bytes<-1, -1, 0, -1>(UInt(site.position.x)) + (0x100 - (UInt(site.position.x) & 255));
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    Vec4 color;
    TESSERA_EACH_COMPONENT(c, 4) {
        const UInt& codes = channels[format.channels[c].offset / 8];
        if (is_srgb(format, c)) {
            const Float upper(dot_halves(srgb_light<0>(codes), column_weights));
            const Float lower(dot_halves(srgb_light<1>(codes), column_weights));
            color[c] = lerp(upper, lower, fraction_of(site.position.y));
        } else {
            // The codes are the signed operand, so they come out 128 too low.
            const UInt columns = dot_bytes(row_weights, codes ^ 0x80808080U);
            color[c] = Float(dot_halves(columns, column_weights));
        }
    }
    return color;
}

constexpr float byte_offset(const FormatInfo& format, int c) { return is_srgb(format, c) ? 0 : 128 << 16; }

constexpr float byte_scale(const FormatInfo& format, int c) {
    return is_srgb(format, c) ? 0x1p-8F / srgb_white : 0x1p-16F / 255;
}

/// Filters each lane's four channels side by side, so that only the results need transposing. `index(k, lane)` is a
/// corner's texel.
TESSERA_INLINE Vec4 filter_half_floats(const std::byte* texels, const Site& site, auto index) {
    const Float right = fraction_of(site.position.x), down = fraction_of(site.position.y);
    std::array<UInt, 4> colors;
    TESSERA_EACH_COMPONENT(i, 4) {
        Vec4 corners;
        TESSERA_EACH_COMPONENT(k, 4) {
            corners[k] = load_half_float_quads([&](int q) { return texels + index(k, 4 * q + i) * 8; });
        }
        colors[i] = lerp_corners(corners, spread(right, i), spread(down, i)).raw_bits();
    }
    transpose_quads(colors);
    TESSERA_RETURN_COMPONENTS(Vec4, Float::from_bits(colors[i]));
}

template <Format Known>
TESSERA_INLINE Vec4 filter_site(const Lookup& lookup, const Register* reference, const Site& site) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    const std::byte* const texels = lookup.image.texels;
    const auto& index = site.footprint.index;
    if constexpr (has_four_bytes(format)) {
        return filter_bytes<Known>(texels, site);
    } else if constexpr (Known == Format::Rgba16Float) {
        if (site.interior) {
            return filter_half_floats(texels, site,
                                      [&](int k, int lane) { return size_t{index[k & 2].lane[lane]} + k % 2; });
        }
        return filter_half_floats(texels, site, [&](int k, int lane) { return size_t{index[k].lane[lane]}; });
    } else {
        static_assert(format.channel_count == 1);
        const auto words = read_corner_words<format.bytes>(texels, site);
        Vec4 corners;
        TESSERA_EACH_COMPONENT(k, 4) corners[k] = unscaled_channel(format, words[k], 0);
        if (reference != nullptr) compare_depths(lookup, reference, format, 4, corners);
        return {lerp_corners(corners, fraction_of(site.position.x), fraction_of(site.position.y)), 0, 0, 0};
    }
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

/// The offset is a power of two, so the fused sum rounds as the product of an exact sum would.
TESSERA_INLINE void finish_bytes(const FormatInfo& format, const Vec4& filtered, Vec4& color) {
    TESSERA_EACH_COMPONENT(c, 4) {
        const float scale = byte_scale(format, c);
        color[c] = fma(filtered[c], scale, byte_offset(format, c) * scale);
    }
}

TESSERA_INLINE void finish_bytes(const FormatInfo& format, const Vec4& filtered, const Vec4& next, const Int& lod,
                                 Vec4& color) {
    TESSERA_EACH_COMPONENT(c, 4) {
        const Float own = is_srgb(format, c) ? filtered[c] : filtered[c] + byte_offset(format, c);
        color[c] = fma(fraction_of(lod), next[c] - filtered[c], own) * byte_scale(format, c);
    }
}

template <Format Known, bool Linear>
TESSERA_INLINE Vec4 read_site(const Lookup& lookup, const Register* reference, const Site& site) {
    if constexpr (Linear) return filter_site<Known>(lookup, reference, site);
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    Vec4 texel(0.0F);
    read_known<Known>(format, lookup.image.texels, site.footprint.index[0], texel);
    if (reference != nullptr) compare_depths(lookup, reference, format, 1, texel);
    return texel;
}

template <Format Known, bool Linear, bool TwoLevels>
TESSERA_INLINE bool filter_packet(const Lookup& lookup, const Register* reference, const Reads& reads, Vec4& color) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    Vec4 next;
    if constexpr (TwoLevels) next = read_site<Known, Linear>(lookup, reference, reads.sites[1]);
    const Vec4 own = read_site<Known, Linear>(lookup, reference, reads.sites[0]);
    if constexpr (Linear && has_four_bytes(format)) {
        TwoLevels ? finish_bytes(format, own, next, reads.lod, color) : finish_bytes(format, own, color);
        return true;
    }
    return finish_color(format, reference != nullptr, TwoLevels ? between_levels(format, own, next, reads.lod) : own,
                        color);
}

/// Returns those of the packets that it has done.
template <Format Known, bool Linear, bool TwoLevels>
[[gnu::flatten, gnu::noinline]] PacketBits filter_alike(const Lookup& lookup, PacketBits packets, const Reads* reads,
                                                        Vec4* __restrict colors) {
    PacketBits done = packets;
    for (; packets != 0; packets &= packets - 1) {
        const auto p = size_t(std::countr_zero(packets));
        const Register* const reference =
            FixedCodec<Known>::info.depth ? lookup.request.reference_of(lookup.first_packet + p) : nullptr;
        Vec4 color;
        if (!filter_packet<Known, Linear, TwoLevels>(lookup, reference, reads[p], color)) done ^= 1U << p;
        store_color(color, colors + p);
    }
    return done;
}

/// A SiteFunction. It compares only for depth formats.
template <Format Known>
PacketBits filter_sites(const Lookup& lookup, const Filters& filters, const Reads* reads, Vec4* colors) {
    const auto run = [&](auto filter, PacketBits packets) {
        return packets != 0 ? filter(lookup, packets, reads, colors) : 0;
    };
    return run(filter_alike<Known, true, false>, filters.linear & ~filters.two_levels) |
           run(filter_alike<Known, true, true>, filters.linear & filters.two_levels) |
           run(filter_alike<Known, false, false>, filters.nearest & ~filters.two_levels) |
           run(filter_alike<Known, false, true>, filters.nearest & filters.two_levels);
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
