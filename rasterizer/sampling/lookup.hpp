// What the steps of one sampling call share. They follow "Image Operations" in the Vulkan specification: plan.hpp finds
// the place and the levels, taps.hpp or bilinear.hpp filters there, and sampler.cpp chooses between the two.
#pragma once

#include <tessera/core/format.hpp>
#include <tessera/core/sampling.hpp>
#include <tessera/simd/movement.hpp>
#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET::sampling {

/// As on GPUs, positions between texels and between levels are rounded to this many bits. So a coordinate that misses a
/// texel's centre by a rounding error still reads that texel alone, and 8-bit codes filter without any rounding.
inline constexpr int fraction_bits = 8;
inline constexpr int fraction_steps = 1 << fraction_bits;

TESSERA_INLINE Float fraction_of(const Int& fixed) {
    return Float(fixed & (fraction_steps - 1)) * (1.0F / fraction_steps);
}

TESSERA_INLINE bool has_fraction(const Int& fixed) { return any((fixed & (fraction_steps - 1)) > 0); }

/// Unlike mix(), this is exact when `a` equals `b`.
TESSERA_INLINE Float lerp(const Float& a, const Float& b, const Float& t) { return fma(t, b - a, a); }

/// What a shader hands over is read and written as if unaligned: unoptimised, GCC can misalign a temporary.
TESSERA_INLINE void store_color(const Vec4& color, void* to) {
    TESSERA_EACH_COMPONENT(c, 4) color[c].store(static_cast<Register*>(to) + c);
}

/// Gives the format's channels, unscaled (see decode.hpp), of the texels at `index`.
using ReadFunction = void (*)(const FormatInfo& format, const std::byte* texels, const Register& index, Vec4& color);

struct Lookup;
struct Reads;

/// One bit for each of some packets.
using PacketBits = uint32_t;

/// How some packets are filtered. Those in neither of the first two sets have no sites.
struct Filters {
    PacketBits nearest, linear, two_levels;
};

/// Filters packets at their sites, to the bits that the general taps would give. Returns those that it has done.
using SiteFunction = PacketBits (*)(const Lookup& lookup, const Filters& filters, const Reads* reads, Vec4* colors);

struct Lookup {
    const SampledImage& image;
    const SamplerState& sampler;
    const SampleRequest& request;
    const FormatInfo& format;  ///< Of the view's aspect.
    ReadFunction read;
    SiteFunction filter_sites;                  ///< Null for lines, volumes and formats without code of their own.
    ViewDimension dimension = image.dimension;  ///< A copy, so that hot code can make it a constant.
    bool may_have_offset = true;                ///< Likewise.
    size_t first_packet = 0;                    ///< Which of the request's packets a SiteFunction starts with.

    [[nodiscard]] bool is_cube() const {
        return dimension == ViewDimension::Cube || dimension == ViewDimension::CubeArray;
    }
    [[nodiscard]] bool is_flat() const { return dimension == ViewDimension::D2; }
    [[nodiscard]] bool is_volume() const { return dimension == ViewDimension::D3; }
    [[nodiscard]] bool is_line() const { return dimension == ViewDimension::D1; }
    [[nodiscard]] int coordinate_count() const {
        if (is_line()) return 1;
        return is_cube() || is_volume() ? 3 : 2;
    }
    [[nodiscard]] int offset(int axis) const {
        return !may_have_offset || is_cube() || axis >= coordinate_count() ? 0 : request.offset[axis];
    }
    /// How many channels of a filtered colour mean something.
    [[nodiscard]] int channel_count() const { return request.reference != nullptr ? 1 : format.channel_count; }
};

/// A point in the image, the same for all levels.
struct Place {
    Vec3 at;    ///< Normalised, and brought near 0..1 by reduce(). Only volumes have a z.
    Int slice;  ///< The layer, or six times the layer plus the face.
    Int face;   ///< For cubes only.
};

}  // namespace tessera::inline TESSERA_TARGET::sampling
