#include "rasterizer/sampling/footprint.hpp"

#include <tessera/simd/bytes.hpp>

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

/// What lies beyond an edge of a cube's face: the neighbour's number, and these flags for the edge that it joins with.
enum Seam : uint8_t { FaceBits = 7, IsColumn = 8, IsLast = 16, RunsBackwards = 32 };

/// By face, for its first and then its last column (axis 0) or row (axis 1).
constexpr std::array<uint8_t, 16> seams_across(int axis) {
    // Each face's s, t and outward direction, with 1, 2 and 3 for x, y and z.
    constexpr int frames[6][3]{{-3, -2, 1}, {3, -2, -1}, {1, 3, 2}, {1, -3, -2}, {1, -2, 3}, {-1, -2, -3}};
    std::array<uint8_t, 16> seams{};
    for (int edge = 0; edge < 12; ++edge) {
        const int* const own = frames[edge / 2];
        const int outward = edge % 2 == 0 ? -own[axis] : own[axis];
        const int face = outward > 0 ? 2 * outward - 2 : -2 * outward - 1;
        const bool column = frames[face][0] == own[2] || frames[face][0] == -own[2];
        const bool last = frames[face][column ? 0 : 1] == own[2];
        const bool backwards = frames[face][column ? 1 : 0] != own[1 - axis];
        seams[edge] = uint8_t(face | (column ? IsColumn : 0) | (last ? IsLast : 0) | (backwards ? RunsBackwards : 0));
    }
    return seams;
}

/// The line of texels that lies just beyond the nearer edge of each lane's face, along one axis.
struct Beyond {
    template <int Axis>
    TESSERA_INLINE static Beyond across(const Place& place, const LevelShape& shape, const Int& first) {
        static constexpr std::array<uint8_t, 16> seams = seams_across(Axis);
        const UInt seam = lookup_bytes(seams, UInt(place.face + place.face + 1 + (first >> 31)));
        const auto has = [&](Seam flag) { return Int(seam << (31 - std::countr_zero(unsigned{flag}))) >> 31; };
        const Int last = shape.width - 1, column = has(IsColumn), backwards = has(RunsBackwards);
        const Int fixed = last & has(IsLast), begin = last & backwards, swap = (fixed ^ begin) & column;
        const Int step = 1 + ((shape.pitch - 1) & column);
        return {shape.index(begin ^ swap, fixed ^ swap, place.slice - place.face + Int(seam & uint32_t{FaceBits})),
                (step ^ backwards) - backwards};
    }

    [[nodiscard]] TESSERA_INLINE Int index(const Int& along) const { return start + step * along; }

    Int start, step;
};

}  // namespace

/// A footprint is at most one texel beyond one edge along each axis.
void find_on_cube(const Place& place, const LevelShape& shape, const IVec2& first, const Bool& two_rows,
                  Footprint& footprint) {
    const std::array x{first.x, first.x + 1}, y{first.y, first.y + select(two_rows, Int(1), Int(0))};
    const auto within = [&](const Int& texel) { return clamp(texel, 0, shape.width - 1); };
    const std::array own_x{within(x[0]), within(x[1])}, own_y{within(y[0]), within(y[1])};
    const Beyond sideways = Beyond::across<0>(place, shape, first.x),
                 upright = Beyond::across<1>(place, shape, first.y);
    const std::array over_or_under{upright.index(own_x[0]), upright.index(own_x[1])};
    TESSERA_EACH_COMPONENT(row, 2) {
        const Int row_start = shape.index(0, own_y[row], place.slice), beside = sideways.index(own_y[row]);
        const Bool row_inside = y[row] == own_y[row];
        TESSERA_EACH_COMPONENT(column, 2) {
            const Bool column_inside = x[column] == own_x[column];
            select(row_inside, select(column_inside, row_start + own_x[column], beside), over_or_under[column])
                .store(&footprint.index[2 * row + column]);
            footprint.missing[2 * row + column] = (row_inside | column_inside).bits() ^ all_lanes;
        }
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
