#include "pipeline/executor/geometry/tessellator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tessera/core/limits.hpp>
#include <tessera/simd/register.hpp>

namespace tessera::executor {

namespace {

constexpr int most_segments = limits::tessellation_level;

/// NaN gives the lowest level.
float usable_level(float level, Spacing spacing) {
    const float lowest = spacing == Spacing::FractionalEven ? 2 : 1;
    const float highest = spacing == Spacing::FractionalOdd ? most_segments - 1 : most_segments;
    const float clamped = level > lowest ? std::min(level, highest) : lowest;
    return spacing == Spacing::Equal ? std::ceil(clamped) : clamped;
}

/// Unless the whole patch is undivided, an inner level of 1 counts as slightly more.
float above_one(float inner_level, Spacing spacing) {
    return usable_level(std::max(inner_level, 1 + 0x1p-13F), spacing);
}

size_t outer_level_count(Domain domain) {
    if (domain == Domain::Isolines) return 2;
    return domain == Domain::Triangles ? 3 : 4;
}

}  // namespace

/// The points that divide 0..unit. With fractional spacing they slide from the division with two segments fewer, as
/// two short segments grow, one in each half.
class Tessellator::Subdivision {
public:
    Subdivision(float level, Spacing spacing) : segments_(int(std::ceil(level))) {
        const bool odd = spacing == Spacing::FractionalOdd;
        if (spacing != Spacing::Equal && (segments_ % 2 == 1) != odd) ++segments_;
        const double grown = 1 - (double(segments_) - level) / 2;
        // Where the short segment lies is left open. This choice, Direct3D's, halves the others in turn.
        const auto pairs = unsigned(std::max(segments_ - 2, 0) / 2);
        const int split = pairs == 0 ? 0 : int(pairs - std::bit_floor(pairs)) * 2 + 1;
        for (int p = 0; p <= segments_ / 2; ++p) {
            const double finer = double(p) / segments_;
            const double coarser = grown == 1 ? finer : double(p > split ? p - 1 : p) / (segments_ - 2);
            points_[p] = (int32_t((coarser + (finer - coarser) * grown) * (2 * unit)) + 1) / 2;
            points_[segments_ - p] = unit - points_[p];
        }
    }

    [[nodiscard]] int segments() const { return segments_; }
    int32_t operator[](int point) const { return points_[point]; }

private:
    int segments_;
    std::array<int32_t, most_segments + 1> points_;
};

struct Tessellator::Side {
    int segments = 0;
    std::array<uint32_t, most_segments + 1> points;
};

inline uint32_t Tessellator::add_point(int32_t u, int32_t v) {
    u_.push_back(u);
    v_.push_back(v);
    return uint32_t(u_.size() - 1);
}

/// Takes its corners counter-clockwise.
inline void Tessellator::add_triangle(uint32_t a, uint32_t b, uint32_t c) {
    if (state_.winding == FrontFace::Cw) std::swap(b, c);
    corners_.append(a, b, c);
}

/// Likewise. The diagonal joins `a` and `c`.
void Tessellator::add_cell(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_triangle(a, b, c);
    add_triangle(a, c, d);
}

/// Divides the line between two corners of the domain.
Tessellator::Side Tessellator::add_edge(uint32_t from, uint32_t to, float level) {
    const Subdivision steps(level, state_.spacing);
    const int32_t du = (u_[to] - u_[from]) / unit, dv = (v_[to] - v_[from]) / unit;
    Side side;
    side.segments = steps.segments();
    side.points[0] = from;
    for (int p = 1; p < side.segments; ++p) {
        side.points[p] = add_point(u_[from] + du * steps[p], v_[from] + dv * steps[p]);
    }
    side.points[side.segments] = to;
    return side;
}

/// Fills the band between two parallel sides that run counter-clockwise, with the pattern that GPUs take from Direct3D.
/// Each half of a side has places for segments, which come into use in the order that halves the others in turn.
/// Walking both sides by place gives mirrored halves, and triangles that do not flip while a fractional level slides.
void Tessellator::stitch(const Side& outer, const Side& inner) {
    int i = 0, j = 0;
    const auto step_outer = [&](bool wanted) {
        if (!wanted) return;
        add_triangle(outer.points[i], outer.points[i + 1], inner.points[j]);
        ++i;
    };
    const auto step_inner = [&](bool wanted) {
        if (!wanted) return;
        add_triangle(outer.points[i], inner.points[j + 1], inner.points[j]);
        ++j;
    };
    // The inner side lacks the segment at each end, which is the first to come into use.
    const int outer_half = outer.segments / 2, inner_half = inner.segments / 2 + 1;
    const unsigned places = std::bit_ceil(unsigned(std::max(outer_half, inner_half)));
    const auto rank = [=](unsigned place) { return int((places + place) >> (std::countr_zero(place) + 1)); };

    step_outer(outer_half > 0);
    for (unsigned place = 1; place < places; ++place) {
        step_inner(rank(place) < inner_half);
        step_outer(rank(place) < outer_half);
    }
    step_inner(inner.segments % 2 == 1);
    step_outer(outer.segments % 2 == 1);
    for (unsigned place = places - 1; place > 0; --place) {
        step_outer(rank(place) < outer_half);
        step_inner(rank(place) < inner_half);
    }
    step_outer(outer_half > 0);
}

/// Its sides are parallel to v = 0, w = 0 and u = 0. Each point lies on the perpendicular through the point of the
/// same number on the domain's edge.
std::array<Tessellator::Side, 3> Tessellator::add_triangle_ring(const Subdivision& steps, int ring) {
    const int segments = steps.segments() - 2 * ring;
    // Rounding up could take a corner past its neighbour, and turn a triangle over.
    const int32_t half_inset = steps[ring] / 3, inset = 2 * half_inset;
    std::array<Side, 3> sides;
    const uint32_t first = segments == 0 ? add_point(unit / 3, unit / 3) : uint32_t(u_.size());
    for (int k = 0; k < 3; ++k) {
        sides[k].segments = segments;
        for (int p = 0; p < segments; ++p) {
            const int32_t along = p == 0 ? inset : steps[ring + p] - half_inset, rest = unit - inset - along;
            const std::array<int32_t, 3> us{along, rest, inset}, vs{inset, along, rest};
            sides[k].points[p] = add_point(us[k], vs[k]);
        }
        sides[k].points[segments] = first + (k + 1) % 3 * segments;
    }
    return sides;
}

void Tessellator::make_triangles() {
    const uint32_t origin = add_point(0, 0), right = add_point(unit, 0), top = add_point(0, unit);
    if (std::max({levels_[0], levels_[1], levels_[2], levels_[4]}) == 1) return add_triangle(right, top, origin);

    std::array<Side, 3> outer{add_edge(origin, right, levels_[1]), add_edge(right, top, levels_[2]),
                              add_edge(top, origin, levels_[0])};
    const Subdivision steps(above_one(levels_[4], state_.spacing), state_.spacing);
    for (int ring = 1; 2 * ring <= steps.segments(); ++ring) {
        const std::array<Side, 3> inner = add_triangle_ring(steps, ring);
        for (int k = 0; k < 3; ++k) stitch(outer[k], inner[k]);
        outer = inner;
    }
    if (outer[0].segments == 1) add_triangle(outer[0].points[0], outer[1].points[0], outer[2].points[0]);
}

/// The inner points of a quad, row by row, and the cells between them.
void Tessellator::add_grid(const Subdivision& across, const Subdivision& up) {
    const int columns = across.segments() - 1, rows = up.segments() - 1;
    const size_t first = u_.size(), end = first + size_t(columns) * rows;
    int32_t *u = u_.resize(end) + first, *v = v_.resize(end) + first;
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) *u++ = across[x + 1], *v++ = up[y + 1];
    }

    // A cell's triangles, counted from its last point, for each of the two diagonals.
    const uint32_t left = -1, below = -columns, both = below + left;
    const auto cell = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
        return state_.winding == FrontFace::Cw ? std::array{a, c, b, a, d, c} : std::array{a, b, c, a, c, d};
    };
    const std::array rising = cell(both, below, 0, left), falling = cell(below, 0, left, both);
    uint32_t* out = corners_.room_for(size_t{6} * columns * rows);
    for (int y = 1; y < rows; ++y) {
        for (int x = 1; x < columns; ++x) {
            // Diagonals point at the centre, as they would if the grid were stitched ring by ring.
            const std::array corners = 2 * y != rows && (2 * x - columns) * (2 * y - rows) >= 0 ? rising : falling;
#pragma GCC unroll 6
            for (const uint32_t corner : corners) *out++ = corner + uint32_t(first + y * columns + x);
        }
    }
    corners_.end_at(out);
}

void Tessellator::make_quads() {
    const std::array corner{add_point(0, 0), add_point(unit, 0), add_point(unit, unit), add_point(0, unit)};
    if (std::ranges::max(levels_) == 1) return add_cell(corner[1], corner[2], corner[3], corner[0]);
    const Subdivision across(above_one(levels_[4], state_.spacing), state_.spacing),
        up(above_one(levels_[5], state_.spacing), state_.spacing);
    const int columns = across.segments() - 1, rows = up.segments() - 1;
    const auto first = uint32_t(u_.size());
    add_grid(across, up);
    // The grid's border, counter-clockwise from its first point.
    const std::array<int, 4> steps{1, columns, -1, -columns};
    uint32_t point = first;
    for (int k = 0; k < 4; ++k) {
        Side inner;
        inner.segments = (k % 2 == 0 ? columns : rows) - 1;
        for (int p = 0; p <= inner.segments; ++p) inner.points[p] = point + p * steps[k];
        point = inner.points[inner.segments];
        stitch(add_edge(corner[k], corner[(k + 1) % 4], levels_[(k + 1) % 4]), inner);
    }
}

void Tessellator::make_isolines() {
    const Subdivision lines(levels_[0], Spacing::Equal), steps(levels_[1], state_.spacing);
    for (int line = 0; line < lines.segments(); ++line) {
        for (int p = 0; p <= steps.segments(); ++p) {
            const uint32_t point = add_point(steps[p], lines[line]);
            if (p > 0) corners_.append(point - 1, point);
        }
    }
}

bool Tessellator::tessellate(const TessellationState& state, const PatchLevels& levels) {
    if (!std::all_of(levels.begin(), levels.begin() + outer_level_count(state.domain),
                     [](float level) { return level > 0; })) {
        return false;
    }
    PatchLevels usable;
    std::ranges::transform(levels, usable.begin(), [&](float level) { return usable_level(level, state.spacing); });
    if (state.domain == Domain::Isolines) usable[0] = usable_level(levels[0], Spacing::Equal);
    if (usable == levels_ && state == state_) return true;

    state_ = state;
    levels_ = usable;
    u_.set_size(0);
    v_.set_size(0);
    corners_.set_size(0);
    switch (state.domain) {
        case Domain::Triangles: make_triangles(); break;
        case Domain::Quads: make_quads(); break;
        case Domain::Isolines: make_isolines(); break;
    }
    if (state.point_mode) {
        uint32_t* const points = corners_.resize(u_.size());
        std::iota(points, points + u_.size(), 0);
    }
    corners_.room_for(lane_count);
    return true;
}

}  // namespace tessera::executor
