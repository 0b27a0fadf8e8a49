// Sprites, glyphs, panels and full-screen passes are upright rectangles drawn as two triangles. As one primitive they
// need no edge functions, and the blocks on their diagonal are shaded once.
//
// The first triangle stands for both: its bounding box is the rectangle, and its planes are the second's too. Coverage
// and depth stay exactly the same; a varying in the second half may differ by its rounding. Which triangles are paired
// follows from the draws alone, and not from how threads share them out.
#include <algorithm>
#include <optional>
#include <tessera/simd/vector.hpp>

#include "pipeline/executor/geometry/screen_stages.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A triangle with a level and an upright side.
struct RightTriangle {
    uint32_t corner, along_x, along_y;
    bool turned;  ///< Its vertices run from the corner along y first.
};

TESSERA_INLINE std::optional<RightTriangle> as_right_triangle(const raster::Primitive& triangle,
                                                              const raster::VertexRecord* positions) {
    TESSERA_EACH_COMPONENT(k, 3) {
        const uint32_t corner = triangle.vertex[k], next = triangle.vertex[(k + 1) % 3],
                       last = triangle.vertex[(k + 2) % 3];
        const auto share = [&](uint32_t vertex, int axis) {
            return positions[vertex].word[axis] == positions[corner].word[axis];
        };
        if (share(next, 1) && share(last, 0)) return RightTriangle{corner, next, last, false};
        if (share(next, 0) && share(last, 1)) return RightTriangle{corner, last, next, true};
    }
    return std::nullopt;
}

class RectangleFinder {
public:
    RectangleFinder(const Program& program, const Mesh& mesh, const GeometryScratch& scratch)
        : program_(program), mesh_(mesh), positions_(scratch.positions.data()), outcodes_(scratch.outcodes.data()) {}

    /// This rules out nearly every triangle of a solid mesh.
    [[nodiscard]] TESSERA_INLINE bool may_start(const raster::Primitive& first) const {
        return depth_and_w(first.vertex[0]) == depth_and_w(first.vertex[1]) &&
               depth_and_w(first.vertex[0]) == depth_and_w(first.vertex[2]);
    }

    [[nodiscard]] TESSERA_INLINE bool join(const raster::Primitive& first, const raster::Primitive& second) const {
        const std::optional<RightTriangle> a = as_right_triangle(first, positions_);
        const std::optional<RightTriangle> b = as_right_triangle(second, positions_);
        if (!a || !b || a->turned != b->turned || depth_and_w(b->corner) != depth_and_w(a->corner)) return false;
        const uint32_t outside =
            outcodes_[a->corner] | outcodes_[a->along_x] | outcodes_[a->along_y] | outcodes_[b->corner];
        return (outside & (outcode::needs_clipper | outcode::cull_distances)) == 0 &&
               are_alike(a->along_x, b->along_y) && are_alike(a->along_y, b->along_x) &&
               varyings_lie_in_planes(*a, b->corner);
    }

private:
    [[nodiscard]] TESSERA_INLINE uint64_t depth_and_w(uint32_t vertex) const {
        return positions_[vertex].word[2] | uint64_t{positions_[vertex].word[3]} << 32;
    }

    /// Whether test(output, is_flat) holds for every varying's component.
    TESSERA_INLINE bool each_varying(auto test) const {
        for (size_t g = 0; g < program_.varying_sources.size(); ++g) {
            const bool flat = program_.fragment.varyings[g].interpolation == Interpolation::Flat;
            TESSERA_EACH_COMPONENT(c, 4) {
                const int output = program_.varying_sources[g][c];
                if (output >= 0 && !test(size_t(output) * lane_count, flat)) return false;
            }
        }
        return true;
    }

    /// Without indices, each triangle has its own copy of the vertices that they share.
    [[nodiscard]] TESSERA_INLINE bool are_alike(uint32_t a, uint32_t b) const {
        if (a == b) return true;
        const uint32_t *of_a = &mesh_.word(a, 0), *of_b = &mesh_.word(b, 0);
        return std::ranges::equal(positions_[a].word, positions_[b].word) && outcodes_[a] == outcodes_[b] &&
               each_varying([&](size_t at, bool /*flat*/) { return of_a[at] == of_b[at]; });
    }

    /// Each changes along one side at most, and a flat one along none.
    [[nodiscard]] TESSERA_INLINE bool varyings_lie_in_planes(const RightTriangle& triangle, uint32_t opposite) const {
        const uint32_t *a = &mesh_.word(triangle.corner, 0), *b = &mesh_.word(triangle.along_x, 0),
                       *c = &mesh_.word(triangle.along_y, 0), *d = &mesh_.word(opposite, 0);
        return each_varying([&](size_t at, bool flat) {
            const uint32_t along_x = (a[at] ^ b[at]) | (c[at] ^ d[at]), along_y = (a[at] ^ c[at]) | (b[at] ^ d[at]);
            return (flat ? along_x | along_y : std::min(along_x, along_y)) == 0;
        });
    }

    const Program& program_;
    const Mesh& mesh_;
    const raster::VertexRecord* positions_;
    const uint32_t* outcodes_;
};

}  // namespace

[[gnu::flatten]] void join_rectangles(const Program& program, const Mesh& mesh, GeometryScratch& scratch) {
    const RectangleFinder finder(program, mesh, scratch);
    raster::Primitive *in = scratch.primitives.data(), *const end = in + scratch.primitives.size();
    while (end - in >= 2 && !finder.may_start(in[0])) in += 2;
    raster::Primitive* out = in;
    for (; end - in >= 2; in += 2) {
        const bool joined = finder.may_start(in[0]) && finder.join(in[0], in[1]);
        *out++ = in[0];
        if (joined) {
            out[-1].origin |= raster::rectangle_bit;
        } else {
            *out++ = in[1];
        }
    }
    scratch.primitives.end_at(std::copy(in, end, out));
}

}  // namespace tessera::inline TESSERA_TARGET
