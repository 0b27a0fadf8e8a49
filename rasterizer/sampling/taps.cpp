#include "rasterizer/sampling/taps.hpp"

#include "rasterizer/sampling/decode.hpp"
#include "rasterizer/sampling/footprint.hpp"
#include "rasterizer/sampling/read.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

using Corners = std::array<Vec4, 4>;

[[gnu::noinline]] void decode_any(const FormatInfo& format, const TexelWords& words, Vec4& color) {
#pragma GCC unroll 1
    for (int c = 0; c < format.channel_count; ++c) color[c] = unscaled_channel(format, words, c);
}

/// Passing the border colour through the format gives it the format's channels and scale.
void replace_with_border(const Lookup& lookup, LaneBits lanes, Vec4& color) {
    const Float one = missing_channel(lookup.format.scalar_type(), 3), zero = 0.0F;
    const BorderColor name = lookup.sampler.border;
    Vec4 border(name == BorderColor::OpaqueWhite ? one : zero);
    border.w = name == BorderColor::TransparentBlack ? zero : one;
    decode_any(lookup.format, AnyCodec{lookup.format}.pack(border), border);
    for (int c = 0; c < lookup.format.channel_count; ++c) {
        color[c] = select(Bool::from_bits(lanes), border[c], color[c]);
    }
}

/// "Texel Input Operations": read, convert, replace the border and compare.
[[gnu::noinline]] void read_texel(const Lookup& lookup, const Register& index, LaneBits in_border, Vec4& color) {
    lookup.read(lookup.format, lookup.image.texels, index, color);
    if (in_border != 0) replace_with_border(lookup, in_border, color);
    if (lookup.request.reference != nullptr) compare_depths(lookup, lookup.request.reference, lookup.format, 1, color);
}

/// Only three texels meet at a corner of a cube, and their mean stands in for the fourth. Integers keep one of them.
void fill_cube_corners(const Lookup& lookup, const Footprint& footprint, Corners& corners) {
    if (lookup.format.scalar_type() != ScalarType::Float) return;
    const int channels = lookup.channel_count();
    for (int k = 0; k < 4; ++k) {
        if (footprint.missing[k] == 0) continue;
        Vec4 mean = corners[k ^ 1];
        blend(mean, corners[k ^ 2], 0.5F, channels);
        blend(mean, corners[k ^ 3], 1.0F / 3, channels);
        const Bool missing = Bool::from_bits(footprint.missing[k]);
        for (int c = 0; c < channels; ++c) corners[k][c] = select(missing, mean[c], corners[k][c]);
    }
}

/// `in_border` has the lanes whose whole slice lies outside a volume.
void read_corners(const Lookup& lookup, const Place& place, const Int& level, const IVec2& first, LaneBits in_border,
                  Corners& corners) {
    Footprint footprint;
    find_footprint(lookup, place, LevelShape(lookup.image, level), first, true, footprint);
    for (int k = 0; k < 4; ++k) {
        read_texel(lookup, footprint.index[k], lookup.is_cube() ? 0 : footprint.missing[k] | in_border, corners[k]);
    }
    if (lookup.is_cube()) fill_cube_corners(lookup, footprint, corners);
}

/// One axis of a level.
struct Axis {
    Int size;
    AddressMode mode;

    TESSERA_INLINE Axis(const Lookup& lookup, int axis, const Int& level) {
        const SampledImage& image = lookup.image;
        const SamplerState& sampler = lookup.sampler;
        size = size_at(std::array{image.width, image.height, image.slices}[axis], level);
        mode = lookup.is_cube() ? AddressMode::ClampToEdge
                                : std::array{sampler.address_u, sampler.address_v, sampler.address_w}[axis];
    }
};

/// The first texel along each axis, not yet wrapped, and the weight of the one after it.
struct Position {
    IVec3 first;
    Vec3 weight;
};

void find_position(const Lookup& lookup, const Place& place, const Int& level, LaneBits linear, Position& position) {
    for (int i = 0; i < (lookup.is_volume() ? 3 : 2); ++i) {
        const Axis axis(lookup, i, level);
        Int fixed = linear_position(place.at[i], Float(axis.size << fraction_bits));
        if (linear != all_lanes) {
            Int nearest = nearest_texel(place.at[i], axis.size, axis.mode);
            // A face's far edge is in its last texel, not in the neighbour.
            if (lookup.is_cube()) nearest = min(nearest, axis.size - 1);
            fixed = select(Bool::from_bits(linear), fixed, nearest << fraction_bits);
        }
        position.first[i] = (fixed >> fraction_bits) + lookup.offset(i);
        position.weight[i] = fraction_of(fixed);
    }
}

void tap_nearest(const Lookup& lookup, const Place& place, const Int& level, const Position& position, Vec4& color) {
    IVec3 texel(0, 0, place.slice);
    LaneBits in_border = 0;
    for (int i = 0; i < (lookup.is_volume() ? 3 : 2); ++i) {
        const Axis axis(lookup, i, level);
        texel[i] = wrap(position.first[i], axis.size, axis.mode);
        in_border |= lanes_in_border(position.first[i], axis.size, axis.mode);
    }
    read_texel(lookup, spill(LevelShape(lookup.image, level).index(texel.x, texel.y, texel.z)), in_border, color);
}

void tap_slice(const Lookup& lookup, const Place& place, const Int& level, const Position& position, LaneBits in_border,
               Vec4& color) {
    Corners corners;
    read_corners(lookup, place, level, position.first.xy(), in_border, corners);
    const int channels = lookup.channel_count();
    blend(corners[0], corners[1], position.weight.x, channels);
    blend(corners[2], corners[3], position.weight.x, channels);
    blend(corners[0], corners[2], position.weight.y, channels);
    for (int c = 0; c < channels; ++c) color[c] = corners[0][c];
}

void tap_volume(const Lookup& lookup, Place place, const Int& level, const Position& position, Vec4& color) {
    const Axis depth(lookup, 2, level);
    Vec4 farther;
    for (int k = 0; k < 2; ++k) {
        const Int z = position.first.z + k;
        place.slice = wrap(z, depth.size, depth.mode);
        tap_slice(lookup, place, level, position, lanes_in_border(z, depth.size, depth.mode), k == 0 ? color : farther);
    }
    blend(color, farther, position.weight.z, lookup.channel_count());
}

}  // namespace

void read_any(const FormatInfo& format, const std::byte* texels, const Register& index, Vec4& color) {
    decode_any(format, read_words(format.bytes, texels, index), color);
}

[[gnu::noinline]] void blend(Vec4& color, const Vec4& other, const Float& weight, int channels) {
    for (int c = 0; c < channels; ++c) {
        const Float a = color[c], b = other[c], mixed = lerp(a, b, weight);
        const Bool finite = is_finite(mixed);
        color[c] = mixed;
        if (!all(finite)) color[c] = select(finite, mixed, select(weight > 0.0F, a * (1.0F - weight) + b * weight, a));
    }
}

void tap_any(const Lookup& lookup, const Place& place, const Int& level, LaneBits linear, Vec4& color) {
    Position position;
    find_position(lookup, place, level, linear, position);
    if (linear == 0) {
        tap_nearest(lookup, place, level, position, color);
    } else if (lookup.is_volume()) {
        tap_volume(lookup, place, level, position, color);
    } else {
        tap_slice(lookup, place, level, position, 0, color);
    }
}

void read_gathered(const Lookup& lookup, const Place& place, Corners& corners) {
    Position position;
    find_position(lookup, place, 0, all_lanes, position);
    read_corners(lookup, place, 0, position.first.xy(), 0, corners);
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
