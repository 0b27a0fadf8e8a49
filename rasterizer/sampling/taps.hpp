// Filtering of one level, for every format, dimension and mode. bilinear.hpp has shortcuts that give the same bits.
#pragma once

#include "rasterizer/sampling/lookup.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// The ReadFunction for all formats.
void read_any(const FormatInfo& format, const std::byte* texels, const Register& index, Vec4& color);

/// Moves the first `channels` of `color` towards `other` by a weight below 1. The result is lerp() wherever that is
/// finite; but infinities survive, and what has no weight has no effect.
void blend(Vec4& color, const Vec4& other, const Float& weight, int channels);

/// Filters one level around a place, linearly in the lanes of `linear`. Gives the lookup's channels, unscaled.
void tap_any(const Lookup& lookup, const Place& place, const Int& level, LaneBits linear, Vec4& color);

/// The unscaled (or compared) texels that a linear tap at level 0 reads, in the order of Footprint's corners.
void read_gathered(const Lookup& lookup, const Place& place, std::array<Vec4, 4>& corners);

}  // namespace tessera::inline TESSERA_TARGET::sampling
