// What the steps of one sampling call share. They follow "Image Operations" in the Vulkan specification: plan.hpp finds
// the place and the levels, a tap filters one level there, and sampler.cpp combines the taps.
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

/// Unlike mix(), this is exact when `a` equals `b`.
TESSERA_INLINE Float lerp(const Float& a, const Float& b, const Float& t) { return fma(t, b - a, a); }

/// Gives the format's channels, unscaled (see decode.hpp), of the texels at `index`.
using ReadFunction = void (*)(const FormatInfo& format, const std::byte* texels, const Register& index, Vec4& color);

struct Lookup {
    const SampledImage& image;
    const SamplerState& sampler;
    const SampleRequest& request;
    const FormatInfo& format;  ///< Of the view's aspect.
    ReadFunction read;

    [[nodiscard]] bool is_cube() const {
        return image.dimension == ViewDimension::Cube || image.dimension == ViewDimension::CubeArray;
    }
    [[nodiscard]] bool is_volume() const { return image.dimension == ViewDimension::D3; }
    [[nodiscard]] bool is_line() const { return image.dimension == ViewDimension::D1; }
    [[nodiscard]] int coordinate_count() const {
        if (is_line()) return 1;
        return is_cube() || is_volume() ? 3 : 2;
    }
    [[nodiscard]] int offset(int axis) const {
        return is_cube() || axis >= coordinate_count() ? 0 : request.offset[axis];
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

/// Filters one level around a place. The result is unscaled, and only channel_count() channels are written.
using TapFunction = void (*)(const Lookup& lookup, const Place& place, const Int& level, Vec4& color);

}  // namespace tessera::inline TESSERA_TARGET::sampling
