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

/// `first` is the first corner's texel, with the request's offset added and not yet wrapped.
void find_footprint(const Lookup& lookup, const Place& place, const Int& level, const IVec2& first,
                    Footprint& footprint);

TESSERA_INLINE LaneBits lanes_in_border(const Int& texel, const Int& size, AddressMode mode) {
    return mode == AddressMode::ClampToBorder ? is_outside(texel, size).bits() : 0;
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
