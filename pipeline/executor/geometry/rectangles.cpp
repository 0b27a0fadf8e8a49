// Sprites, glyphs, panels and full-screen passes are upright rectangles drawn as two triangles. As one primitive they
// need no edge functions, and the blocks on their diagonal are shaded once.
//
// The first triangle stands for both: its bounding box is the rectangle, and its planes are the second's too. Coverage
// and depth stay exactly the same; a varying in the second half may differ by its rounding. Which triangles are paired
// follows from the draws alone, and not from how threads share them out.
#include <algorithm>
#include <tessera/simd/vector.hpp>

#include "pipeline/executor/geometry/screen_stages.hpp"
#include "rasterizer/primitive_math.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// One vertex of each of 16 triangles.
struct Corner {
    UInt vertex;
    Int x, y;
};

TESSERA_INLINE Corner select(const Bool& where, const Corner& a, const Corner& b) {
    return {select(where, a.vertex, b.vertex), select(where, a.x, b.x), select(where, a.y, b.y)};
}

/// Triangles that may have a level and an upright side, turned so that the corner between those comes first.
struct RightTriangles {
    Corner corner, next, last;
    UInt depth, inverse_w;
    Bool level;  ///< All three vertices have that depth and w.

    /// Of every other primitive from `first` on.
    TESSERA_INLINE RightTriangles(const Primitive* first, const VertexRecord* positions) : level(true) {
        const auto vertices = load_records([=](int lane) { return first + 2 * lane; });
        std::array<Corner, 3> own;
        TESSERA_EACH_COMPONENT(k, 3) {
            const auto words = load_records([=](int lane) { return positions + first[2 * lane].vertex[k]; });
            own[k] = {vertices[k], Int(words[0]), Int(words[1])};
            if (k == 0) depth = words[2], inverse_w = words[3];
            level &= (words[2] == depth) & (words[3] == inverse_w);
        }
        // The side opposite the right angle is the one that is neither level nor upright.
        const auto slants = [&](int a, int b) { return (own[a].x != own[b].x) & (own[a].y != own[b].y); };
        const Bool at_first = slants(1, 2), at_second = slants(2, 0);
        const auto turned = [&](int k) {
            return select(at_first, own[k], select(at_second, own[(k + 1) % 3], own[(k + 2) % 3]));
        };
        corner = turned(0), next = turned(1), last = turned(2);
    }

    [[nodiscard]] TESSERA_INLINE Bool starts_along_x() const { return (next.y == corner.y) & (last.x == corner.x); }
    [[nodiscard]] TESSERA_INLINE Bool starts_along_y() const { return (next.x == corner.x) & (last.y == corner.y); }
};

class RectangleFinder {
public:
    RectangleFinder(const Program& program, const Mesh& mesh, OutcodeSummary outcodes, const GeometryScratch& scratch)
        : program_(program), mesh_(mesh), scratch_(scratch), some_clipped_((outcodes.any & outcode::not_plain) != 0) {}

    /// Which of 16 pairs of triangles form rectangles.
    [[nodiscard]] TESSERA_INLINE LaneBits find(const Primitive* pairs) const {
        const RightTriangles a(pairs, scratch_.positions.data());
        if (!any(a.level & (a.starts_along_x() | a.starts_along_y()))) return 0;
        const RightTriangles b(pairs + 1, scratch_.positions.data());
        const auto coincide = [](const Corner& p, const Corner& q) { return (p.x == q.x) & (p.y == q.y); };
        Bool found = ((a.starts_along_x() & b.starts_along_x()) | (a.starts_along_y() & b.starts_along_y())) &
                     coincide(a.next, b.last) & coincide(a.last, b.next);
        found &= a.level & b.level & (a.depth == b.depth) & (a.inverse_w == b.inverse_w);
        if (!any(found)) return 0;

        if (some_clipped_) found &= !(is_clipped(a) | is_clipped(b));
        UInt faults = out_of_plane({a.corner.vertex, a.next.vertex, a.last.vertex, b.corner.vertex}, found);
        // Without indices, each triangle has its own copy of the vertices that they share.
        if (any(found & ((a.next.vertex != b.last.vertex) | (a.last.vertex != b.next.vertex)))) {
            faults |= differences(a.next.vertex, b.last.vertex) | differences(a.last.vertex, b.next.vertex);
        }
        return (found & (faults == 0)).bits();
    }

private:
    [[nodiscard]] TESSERA_INLINE Bool is_clipped(const RightTriangles& triangles) const {
        const auto codes = [&](const Corner& of) { return gather<4>(scratch_.outcodes.data(), spill(of.vertex).lane); };
        return ((codes(triangles.corner) | codes(triangles.next) | codes(triangles.last)) & outcode::not_plain) != 0;
    }

    /// Joins the bits of test(words, is_flat) for every varying's component, whose words Mesh::first_word() indexes.
    TESSERA_INLINE UInt for_each_varying(auto test) const {
        UInt faults = 0;
        for (size_t g = 0; g < program_.varying_sources.size(); ++g) {
            const bool flat = program_.fragment.varyings[g].interpolation == Interpolation::Flat;
            for (const int output : program_.varying_sources[g]) {
                if (output >= 0) faults |= test(reinterpret_cast<const uint32_t*>(&mesh_.vertices[output]), flat);
            }
        }
        return faults;
    }

    [[nodiscard]] TESSERA_INLINE UInt differences(const UInt& a, const UInt& b) const {
        const Register of_a = spill(mesh_.first_word(a)), of_b = spill(mesh_.first_word(b));
        return for_each_varying([&](const uint32_t* words, bool /*flat*/) {
            return gather<4>(words, of_a.lane) ^ gather<4>(words, of_b.lane);
        });
    }

    /// Zero if each varying changes along one side at most, and a flat one along none. The last vertex lies opposite
    /// the first.
    [[nodiscard]] TESSERA_INLINE UInt out_of_plane(const std::array<UInt, 4>& vertices, const Bool& wanted) const {
        const auto test = [](const UInt& a, const UInt& b, const UInt& c, const UInt& d, bool flat) {
            const UInt one_way = (a ^ b) | (c ^ d), other_way = (a ^ c) | (b ^ d);
            return flat ? one_way | other_way : min(one_way, other_way);
        };
        // A rectangle's vertices are most often one quad of a packet, with the first opposite the third or the fourth.
        const UInt next = vertices[0] ^ vertices[1], last = vertices[0] ^ vertices[2],
                   opposite = vertices[0] ^ vertices[3];
        const auto fill_quads = [&](uint32_t step) {
            return all((!wanted) | ((opposite == step) & (min(next, last) == 1) & (max(next, last) == 5 - step)));
        };
        if (const bool in_rows = fill_quads(3); in_rows || fill_quads(2)) {
            const Register quads = spill(mesh_.first_word(vertices[0] & ~3U));
            return for_each_varying([&](const uint32_t* words, bool flat) {
                const auto own = load_records([&](int lane) { return words + quads.lane[lane]; });
                return in_rows ? test(own[0], own[1], own[2], own[3], flat)
                               : test(own[0], own[1], own[3], own[2], flat);
            });
        }
        std::array<Register, 4> places;
        Bool in_order = true;  // As a geometry shader leaves them.
        TESSERA_EACH_COMPONENT(k, 4) {
            spill(mesh_.first_word(vertices[k]), places[k]);
            in_order &= UInt::load(&places[k]) == UInt::lane_index() + places[k].lane[0];
        }
        return for_each_varying([&, whole = all(in_order)](const uint32_t* words, bool flat) {
            const auto read = [&](int k) {
                return whole ? UInt::load(words + places[k].lane[0]) : gather<4>(words, places[k].lane);
            };
            return test(read(0), read(1), read(2), read(3), flat);
        });
    }

    const Program& program_;
    const Mesh& mesh_;
    const GeometryScratch& scratch_;
    bool some_clipped_;
};

}  // namespace

bool may_hold_rectangles(std::span<const Primitive> triangles, const VertexRecord* positions) {
    const auto differ = [=](uint32_t a, uint32_t b, int word) {
        return positions[a].word[word] != positions[b].word[word];
    };
#pragma GCC unroll 4
    for (size_t i = 1; i < triangles.size(); i += 2) {
        const uint32_t a = triangles[i - 1].vertex[0], b = triangles[i - 1].vertex[1], c = triangles[i - 1].vertex[2];
        if (differ(a, b, 2) || differ(a, c, 2)) continue;
        const auto has_side = [&](int axis) {
            return !differ(a, b, axis) || !differ(b, c, axis) || !differ(c, a, axis);
        };
        if (has_side(0) && has_side(1)) return true;
    }
    return false;
}

[[gnu::flatten]] void join_rectangles(const Program& program, const Mesh& mesh, OutcodeSummary outcodes,
                                      GeometryScratch& scratch) {
    constexpr ptrdiff_t at_once = 2 * lane_count;
    const size_t count = scratch.primitives.size();
    if (!may_hold_rectangles(scratch.primitives.span(), scratch.positions.data())) return;

    std::fill_n(scratch.primitives.room_for(at_once), at_once, Primitive{});
    const RectangleFinder finder(program, mesh, outcodes, scratch);
    Primitive *in = scratch.primitives.data(), *out = in, *const end = scratch.primitives.data() + count;
    while (end - in >= 2) {
        const size_t pairs = std::min(end - in, at_once) / 2;
        const LaneBits found = finder.find(in);
        if (found == 0 && out == in) {
            out = in += 2 * pairs;
            continue;
        }
        for (size_t lane = 0; lane < pairs; ++lane, in += 2) {
            const uint32_t joined = (found >> lane) & 1, origin = in[0].origin | (joined * rectangle_bit);
            out[0] = in[0], out[1] = in[1];
            out[0].origin = origin;
            out += 2 - joined;
        }
    }
    scratch.primitives.end_at(std::copy(in, end, out));
}

}  // namespace tessera::inline TESSERA_TARGET
