// The 2x2 texels that a bilinear filter reads, wherever they lie: wrapped, in the border or on other faces of a cube.
#pragma once

#include "rasterizer/sampling/addressing.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// Corner k is k % 2 texels to the right of the first and k / 2 below it.
struct Footprint {
    std::array<Register, 4> index;  ///< Always of a texel in the view.
    /// The lanes where no such texel exists, because it is in the border or beyond a corner of the cube.
    std::array<LaneBits, 4> missing;

    [[nodiscard]] bool is_complete() const { return (missing[0] | missing[1] | missing[2] | missing[3]) == 0; }
};

TESSERA_INLINE LaneBits lanes_in_border(const Int& texel, const Int& size, AddressMode mode) {
    return mode == AddressMode::ClampToBorder ? is_outside(texel, size).bits() : 0;
}

/// Two neighbouring texels along one axis.
struct WrappedPair {
    std::array<Int, 2> texel;
    std::array<LaneBits, 2> in_border;
};

TESSERA_INLINE WrappedPair wrap_pair(const Int& first, const Int& second, const Int& size, AddressMode mode,
                                     int offset) {
    if (mode == AddressMode::Repeat && offset == 0) {
        // A reduced coordinate is at most one texel outside.
        const auto raised = [&](const Int& texel) { return texel + (size & (texel >> 31)); };
        return {{raised(first), select(second == size, 0, raised(second))}, {}};
    }
    return {{wrap(first, size, mode), wrap(second, size, mode)},
            {lanes_in_border(first, size, mode), lanes_in_border(second, size, mode)}};
}

TESSERA_INLINE void find_wrapped(const Lookup& lookup, const Place& place, const LevelShape& shape, const IVec2& first,
                                 const Bool& two_rows, Footprint& footprint) {
    const WrappedPair x = wrap_pair(first.x, first.x + 1, shape.width, lookup.sampler.address_u, lookup.offset(0));
    const WrappedPair y = wrap_pair(first.y, first.y + select(two_rows, Int(1), Int(0)), shape.height,
                                    lookup.sampler.address_v, lookup.offset(1));
    TESSERA_EACH_COMPONENT(k, 4) {
        (shape.row_start(lookup, place, y.texel[k / 2]) + x.texel[k % 2]).store(&footprint.index[k]);
        footprint.missing[k] = x.in_border[k % 2] | y.in_border[k / 2];
    }
}

void find_on_cube(const Place& place, const LevelShape& shape, const IVec2& first, const Bool& two_rows,
                  Footprint& footprint);

/// `first` is the first corner's texel, with the request's offset added and not yet wrapped. Lanes outside `two_rows`
/// get their upper row twice.
TESSERA_INLINE void find_footprint(const Lookup& lookup, const Place& place, const LevelShape& shape,
                                   const IVec2& first, const Bool& two_rows, Footprint& footprint) {
    if (lookup.is_cube()) {
        find_on_cube(place, shape, first, two_rows, footprint);
    } else {
        find_wrapped(lookup, place, shape, first, two_rows, footprint);
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
