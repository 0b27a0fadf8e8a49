#include "rasterizer/sampling/footprint.hpp"

#include "rasterizer/sampling/cube.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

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

}  // namespace

void find_on_cube(const Place& place, const LevelShape& shape, const IVec2& first, const Bool& two_rows,
                  Footprint& footprint) {
#pragma GCC unroll 1
    for (int k = 0; k < 4; ++k) {
        const Int x = first.x + k % 2, y = first.y + select(two_rows, Int(k / 2), Int(0));
        const LaneBits past_x = is_outside(x, shape.width).bits(), past_y = is_outside(y, shape.width).bits();
        const Int index =
            (past_x | past_y) == 0 ? shape.index(x, y, place.slice) : index_across_edge(place, shape, x, y);
        index.store(&footprint.index[k]);
        footprint.missing[k] = past_x & past_y;
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
