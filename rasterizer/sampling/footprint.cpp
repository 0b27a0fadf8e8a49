#include "rasterizer/sampling/footprint.hpp"

#include "rasterizer/sampling/cube.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

/// Two neighbouring texels along one axis.
struct WrappedPair {
    std::array<Int, 2> texel;
    std::array<LaneBits, 2> in_border;
};

TESSERA_INLINE WrappedPair wrap_pair(const Int& first, const Int& size, AddressMode mode, int offset) {
    const Int second = first + 1;
    if (mode == AddressMode::Repeat && offset == 0) {
        // A reduced coordinate is at most one texel outside.
        return {{first + (size & (first >> 31)), select(second == size, 0, second)}, {}};
    }
    return {{wrap(first, size, mode), wrap(second, size, mode)},
            {lanes_in_border(first, size, mode), lanes_in_border(second, size, mode)}};
}

TESSERA_INLINE void find_wrapped(const Lookup& lookup, const Place& place, const LevelShape& shape, const IVec2& first,
                                 Footprint& footprint) {
    const WrappedPair x = wrap_pair(first.x, shape.width, lookup.sampler.address_u, lookup.offset(0));
    const WrappedPair y = wrap_pair(first.y, shape.height, lookup.sampler.address_v, lookup.offset(1));
    TESSERA_EACH_COMPONENT(k, 4) {
        (shape.index(0, y.texel[k / 2], place.slice) + x.texel[k % 2]).store(&footprint.index[k]);
        footprint.missing[k] = x.in_border[k % 2] | y.in_border[k / 2];
    }
}

/// The index of a texel that may lie one beyond its face's edge. Counted in half texels from the cube's centre, such a
/// texel is farther out along the neighbour's axis than along its own face's, so face selection finds the neighbour.
TESSERA_INLINE Int index_across_edge(const Place& place, const LevelShape& shape, const Int& x, const Int& y) {
    const Int last = shape.width - 1;
    const Vec3 point = CubeFace(place.face).from_face({Float(x + x - last), Float(y + y - last), Float(shape.width)});
    const CubeFace neighbour(point);
    const Vec3 local = neighbour.to_face(point);
    const auto texel = [&](const Float& halves) { return clamp((truncate_in_range(halves) + last) >> 1, 0, last); };
    return shape.index(texel(local.x), texel(local.y), place.slice - place.face + neighbour.number());
}

TESSERA_INLINE void find_on_cube(const Place& place, const LevelShape& shape, const IVec2& first,
                                 Footprint& footprint) {
#pragma GCC unroll 1
    for (int k = 0; k < 4; ++k) {
        const Int x = first.x + k % 2, y = first.y + k / 2;
        const LaneBits past_x = is_outside(x, shape.width).bits(), past_y = is_outside(y, shape.width).bits();
        const Int index =
            (past_x | past_y) == 0 ? shape.index(x, y, place.slice) : index_across_edge(place, shape, x, y);
        index.store(&footprint.index[k]);
        footprint.missing[k] = past_x & past_y;
    }
}

}  // namespace

void find_footprint(const Lookup& lookup, const Place& place, const Int& level, const IVec2& first,
                    Footprint& footprint) {
    const LevelShape shape(lookup.image, level);
    if (lookup.is_cube()) return find_on_cube(place, shape, first, footprint);
    find_wrapped(lookup, place, shape, first, footprint);
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
