// From normalised coordinates to texel indices: level sizes and address modes.
#pragma once

#include <algorithm>

#include "rasterizer/sampling/lookup.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// A finite coordinate that names the same texels, and is small enough for fixed point. NaN gives a lowest value.
TESSERA_INLINE Float reduce(const Float& coordinate, AddressMode mode) {
    // No offset leads back into the image from here, and 2^8 times 2^14 texels times 2^8 steps fits an Int.
    constexpr float far_outside = 256;
    if (mode == AddressMode::Repeat) return max(coordinate - floor(coordinate), 0.0F);
    if (mode == AddressMode::MirrorRepeat) return max(coordinate - 2.0F * floor(coordinate * 0.5F), 0.0F);
    return clamp(coordinate, -far_outside, far_outside);
}

/// In fixed point: the whole part is the first of the two texels that a linear filter reads, and the fraction is the
/// weight of the second.
TESSERA_INLINE Int linear_position(const Float& reduced, const Float& size_in_steps) {
    return round_in_range(fma(reduced, size_in_steps, -0.5F * fraction_steps));
}

/// Not yet wrapped, unless the mode is Repeat: there a 1 comes only from rounding up in reduce().
TESSERA_INLINE Int nearest_texel(const Float& reduced, const Int& size, AddressMode mode) {
    const Int texel = truncate_in_range(floor(reduced * Float(size)));
    return mode == AddressMode::Repeat ? min(texel, size - 1) : texel;
}

/// The remainder that is not negative, for |texel| below 2^20. Aiming at the texel's middle absorbs the rounding.
TESSERA_INLINE Int modulo(const Int& texel, const Int& period) {
    return texel - period * truncate_in_range(floor((Float(texel) + 0.5F) / Float(period)));
}

/// A texel in 0..size-1. For ClampToBorder it is the nearest one, and is_outside() says whether to replace it.
TESSERA_INLINE Int wrap(const Int& texel, const Int& size, AddressMode mode) {
    switch (mode) {
        case AddressMode::Repeat: return modulo(texel, size);
        case AddressMode::MirrorRepeat: {
            const Int phase = modulo(texel, size + size);
            return min(phase, size + size - 1 - phase);
        }
        case AddressMode::MirrorClampToEdge: return min(max(texel, ~texel), size - 1);
        default: return clamp(texel, 0, size - 1);
    }
}

TESSERA_INLINE Bool is_outside(const Int& texel, const Int& size) { return UInt(texel) >= UInt(size); }

TESSERA_INLINE Int clamped_layer(const Lookup& lookup, uint32_t layers) {
    return lookup.request.layer == nullptr ? Int(0) : clamp(Int::load(lookup.request.layer), 0, layers - 1);
}

TESSERA_INLINE Int size_at(uint32_t size, const Int& level) { return max(Int(size) >> level, 1); }

/// The layout of each lane's level.
struct LevelShape {
    Int width, height, pitch, start;
    Vec2 steps;  ///< The width and the height in fixed point.
    Int slice_pitch;

    TESSERA_INLINE LevelShape(const SampledImage& image, int level) : LevelShape(image.facts[level]) {}
    TESSERA_INLINE explicit LevelShape(const LevelFacts& facts)
        : width(facts.width),
          height(facts.height),
          pitch(facts.pitch),
          start(facts.start),
          steps(facts.width_in_steps, facts.height_in_steps),
          slice_pitch(facts.slice_pitch) {}
    TESSERA_INLINE LevelShape(const SampledImage& image, const Int& level)
        : width(size_at(image.width, level)),
          height(size_at(image.height, level)),
          pitch(width + (image.row_pitch - image.width)),
          start(lookup(image.level_start, UInt(level))),
          steps(Float(width << fraction_bits), Float(height << fraction_bits)),
          slice_pitch(height * pitch) {}

    [[nodiscard]] TESSERA_INLINE Int index(const Int& x, const Int& y, const Int& slice) const {
        return start + x + (slice * height + y) * pitch;
    }
    [[nodiscard]] TESSERA_INLINE Int row_start(const Lookup& lookup, const Place& place, const Int& y) const {
        return lookup.is_flat() ? start + y * pitch : index(0, y, place.slice);
    }
};

}  // namespace tessera::inline TESSERA_TARGET::sampling
